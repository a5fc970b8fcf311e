@tool
extends Control
## Describes a scenario, for the game to start in or for the bot to play many times.

const Workspace := preload("workspace.gd")

const BAR: PackedScene = preload("Bar.tscn")
const ANY: String = "-"
const FOES: Array[String] = ["Foe0", "Foe1", "Foe2", "Foe3"]
const KINDS: Dictionary[String, String] = {
	"Race": "races", "Calling": "callings", "Planet": "planets", "Event": "events", "Item": "items"
}

var _workspace: Workspace
var _run: BalanceRun


func _ready() -> void:
	set_process(false)
	%Play.pressed.connect(func() -> void: _workspace.play(_scenario()))
	%Simulate.pressed.connect(_simulate)


func _process(_delta: float) -> void:
	var progress: Dictionary = _run.progress()
	%Progress.ratio = float(progress.done) / progress.total
	%Status.text = (
		progress.error if progress.error else "Played %d of %d." % [progress.done, progress.total]
	)
	for index: int in progress.callings.size():
		var bar: Node = %Chart.get_child(index)
		var tally: Dictionary = progress.callings.values()[index]
		bar.get_node("%Title").text = tally.name
		bar.get_node("%Rate").value = float(tally.won) / maxi(tally.played, 1)
		bar.get_node("%Count").text = "%d of %d" % [tally.won, tally.played]
	if progress.error or progress.done == progress.total:
		_stop()


func set_up(workspace: Workspace) -> void:
	_workspace = workspace
	workspace.changed.connect(_list_choices)
	visibility_changed.connect(_list_choices)


func _list_choices() -> void:
	if not is_visible_in_tree():
		return
	var workshop: ContentWorkshop = _workspace.workshop
	for picker: String in KINDS:
		_offer(picker, workshop.ids(KINDS[picker]))
	var foes: Array = workshop.ids("foes")
	for picker: String in FOES:
		_offer(picker, foes)


func _offer(picker: String, ids: Array) -> void:
	var button: OptionButton = get_node("%" + picker)
	var chosen: String = button.text
	button.clear()
	for id: String in [ANY] + ids:
		button.add_item(id)
	button.select(ids.find(chosen) + 1)


func _chosen(pickers: Array) -> Array:
	var ids: Array = pickers.map(func(picker: String) -> String: return get_node("%" + picker).text)
	return ids.filter(func(id: String) -> bool: return id != ANY)


func _scenario() -> Dictionary:
	var scenario: Dictionary = {"foes": _chosen(FOES), "items": _chosen(["Item"])}
	for picker: String in ["Race", "Calling", "Planet", "Event"]:
		for id: String in _chosen([picker]):
			scenario[picker.to_lower()] = id
	for number: String in ["Ore", "Danger", "Seed"]:
		scenario[number.to_lower()] = int(get_node("%" + number).value)
	return _workspace.with_open_mod(scenario)


func _simulate() -> void:
	if _run:
		_stop()
		return
	_run = BalanceRun.start(_workspace.workshop, _scenario(), int(%Seeds.value))
	for bar: Node in %Chart.get_children():
		bar.free()
	for _calling: String in _run.progress().callings:
		%Chart.add_child(BAR.instantiate())
	%Simulate.text = "Stop"
	%Chart.show()
	set_process(true)


func _stop() -> void:
	_run = null
	%Simulate.text = "Simulate"
	set_process(false)
