@tool
extends GridContainer
## Edits a race's faces by slot: which ears, noses and so on its people can be born with.

signal edited(id: String, pointer: String, value: Variant)

const CheckMenu := preload("check_menu.gd")
const Workspace := preload("../workspace.gd")

const EVERY_BUILD: int = 0

var _id: String = ""
var _builds: Array = []
## The parts of each slot, by its name.
var _slots: Dictionary = {}
var _menus: Dictionary[String, CheckMenu] = {}

@onready var _build: OptionButton = %Build


func _ready() -> void:
	_build.item_selected.connect(_fill.unbind(1))


func show_entry(workspace: Workspace, id: String) -> void:
	var chosen: int = _build.selected if id == _id else EVERY_BUILD
	var builds: Variant = workspace.entry("races", id).get("faces")
	var slots: Variant = workspace.entry("faces", "").get("slots")
	_id = id
	_slots = slots if slots is Dictionary else {}
	# Builds that are malformed are left for the Fields page, which can show them as they are.
	visible = builds is Array and builds.all(_is_well_formed)
	_builds = builds if visible else []
	_build.clear()
	_build.add_item("Every build")
	for index: int in _builds.size():
		_build.add_item("Build %d" % (index + 1))
	_build.select(clampi(chosen, EVERY_BUILD, _builds.size()))
	_fill()


func _fill() -> void:
	for slot: String in _slots:
		var parts: Array = []
		for build: Dictionary in _chosen(_builds):
			for draw: Dictionary in build.draws:
				parts += draw.one_of
		var is_used: Callable = func(part: Variant) -> bool: return part in parts
		_menu(slot).show_ids(_slots[slot], _slots[slot].filter(is_used))


func _menu(slot: String) -> CheckMenu:
	if slot not in _menus:
		var label: Label = Label.new()
		label.text = slot.capitalize()
		add_child(label)
		_menus[slot] = CheckMenu.new()
		_menus[slot].name = slot.to_pascal_case()
		_menus[slot].accessibility_name = label.text
		_menus[slot].toggled_id.connect(_toggle.bind(slot))
		add_child(_menus[slot])
	return _menus[slot]


func _chosen(builds: Array) -> Array:
	return builds if _build.selected == EVERY_BUILD else [builds[_build.selected - 1]]


## A part joins the draw that has others of its slot, and a draw that is left empty goes.
func _toggle(part: String, is_picked: bool, slot: String) -> void:
	var builds: Array = _builds.duplicate(true)
	var is_of_the_slot: Callable = func(other: Variant) -> bool: return other in _slots[slot]
	for build: Dictionary in _chosen(builds):
		var draws: Array = build.draws
		var index: int = draws.find_custom(
			func(draw: Dictionary) -> bool: return draw.one_of.any(is_of_the_slot)
		)
		for draw: Dictionary in draws:
			draw.one_of = draw.one_of.filter(func(other: Variant) -> bool: return str(other) != part)
		if is_picked and index < 0:
			draws.append({"one_of": [part]})
		elif is_picked:
			draws[index].one_of.append(part)
		build.draws = draws.filter(func(draw: Dictionary) -> bool: return not draw.one_of.is_empty())
	edited.emit(_id, "/faces", builds)


func _is_well_formed(build: Variant) -> bool:
	var has_parts: Callable = func(draw: Variant) -> bool:
		return draw is Dictionary and draw.get("one_of") is Array
	return build is Dictionary and build.get("draws") is Array and build.draws.all(has_parts)
