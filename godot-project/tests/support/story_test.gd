extends "res://tests/support/campaign_test.gd"
## What the tests of stories share. Their events are a mod's, so tuning the game's changes nothing.

const Files = preload("res://tests/support/files.gd")
const LayoutCheck = preload("res://tests/support/layout_check.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Shown = preload("res://tests/support/shown.gd")

const MOD = "user://sources/trial/"


func before_each():
	Session.settings.hints = false


func after_each():
	Session.state = null
	Session.settings.battle_menu = "radial"
	["user://sources", "user://saves"].map(Files.remove_all)


## A campaign that stands at the first of `events`, with a stranger in each of its roles.
func _at(events: Array, traits := []) -> GameState:
	var files = {
		"source.json": {"id": "trial", "name": "Trial", "blurb": "A test.", "ruleset": "campaign"},
		"saga/events.json": events,
		"people/traits.json": traits,
	}
	for file in files:
		Files.write(MOD + file, JSON.stringify(files[file]))
	var world = ContentDB.new()
	assert_eq(world.load_with_sources(["trial"]), [])
	var begun = NewGame.from_scenario({"event": "trial:" + events[0].id}, world)
	assert_eq(begun.errors, [])
	return begun.state


func _event(id: String, choices: Array, more := {}) -> Dictionary:
	var plain = {"name": id.capitalize(), "blurb": "It happens.", "emblem": "boat"}
	return more.merged(plain).merged({"id": id, "choices": choices})


func _choice(label: String, brings: Array, more := {}) -> Dictionary:
	return more.merged({"label": label, "outcome": {"text": "{name} did it.", "brings": brings}})


## Continues the campaign in the real main scene.
func _play(state: GameState, size := Vector2i(1280, 720)) -> void:
	if is_instance_valid(_game):
		_game.free()
	Session.state = null
	Files.remove_all("user://saves")
	SaveStore.open("user://saves").save("a", state)
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate(), size)
	_pilot = Pilot.new(input, _game, false)
	await _press(["Continue"])
	await _pilot.wait(0.5)


func _screen_class() -> String:
	return _game.get_child(-1).get_class()


func _text(path: String) -> String:
	return _pilot.node(path).text


## The pictures of the faces that are drawn under a node.
func _faces(under: Node) -> Array:
	var views = under.find_children("*", "FaceView", true, false)
	var drawn = views.filter(func(view): return view.is_visible_in_tree() and view.texture)
	return drawn.map(func(view): return view.texture)
