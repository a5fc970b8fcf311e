@tool
extends "../entry_page.gd"
## Shows a hand-laid world, and can start it again from a generated one.

const Pieces := preload("../layout/pieces.gd")
const WorldScene := preload("world_scene.gd")

## What a new layout leaves as it was.
const KEPT_FIELDS: Array[String] = ["id", "name", "blurb", "planet", "danger"]

var _id: String = ""

@onready var _planets: OptionButton = %Planet


func _ready() -> void:
	if workspace:
		_planets.item_selected.connect(
			func(row: int) -> void: _put("Change the planet", "planet", _planets.get_item_text(row))
		)
		%Danger.value_changed.connect(
			func(level: float) -> void: _put("Change the danger", "danger", int(level))
		)
		%Generate.pressed.connect(_generate)


func show_entry(kind: String, id: String) -> void:
	_id = id
	var entry: Dictionary = workspace.entry(kind, id)
	var planets: Array = workspace.ids("planets")
	_planets.clear()
	for planet: String in planets:
		_planets.add_item(planet)
	_planets.select(planets.find(entry.get("planet")))
	%Danger.set_value_no_signal(Pieces.number(entry.get("danger", 1)))
	%Preview.show_entry(workspace.workshop, entry)
	%Picture.fit()


func scenario() -> Dictionary:
	return WorldScene.landing_on(workspace.full_id("worlds", _id))


func _put(action: String, field: String, value: Variant) -> void:
	workspace.put(action, "worlds", _id, {"/" + field: value})


func _generate() -> void:
	var world: Dictionary = WorldPreview.generate(
		workspace.workshop, _planets.text, int(%Sites.value), randi()
	)
	var fields: Dictionary = {}
	for field: String in world:
		if field not in KEPT_FIELDS:
			fields["/" + field] = world[field]
	workspace.put("Generate a layout", "worlds", _id, fields)
