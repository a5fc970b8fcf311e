extends GdextTest
## A designer's script runs on any node, and the node goes on doing what it did.

const DesignerScript = preload("res://tests/support/designer_script.gd")
const Files = preload("res://tests/support/files.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

const GAME = "res://scenes/game/Game.tscn"
## One of each screen, in a state that doesn't depend on the clock.
const STAGES = (
	"title_credits settings creation_keypad opening_last_page sky_build_menu surface hall_deeds"
	+ " event_answered offer_perks ending saves mods battle_powers character_gear camp_recipe"
	+ " outset_with_deeds pause notice tabletop_new"
)

var _scripts = DesignerScript.new()


func before_each():
	Session.settings.hints = false
	Session.settings.reduced_motion = true


func after_each():
	if get_tree().node_added.is_connected(_scripts.attach_if_authored):
		get_tree().node_added.disconnect(_scripts.attach_if_authored)
	Session.state = null
	Session.settings.reduced_motion = false
	for folder in ["saves", "sources", "hall", "characters"]:
		Files.remove_all("user://" + folder)


func test_every_rust_node_class_runs_all_of_a_scripts_callbacks():
	var classes = Array(ClassDB.get_inheriters_from_class("Node")).filter(
		DesignerScript.is_rust_class
	)
	assert_gt(classes.size(), 50)
	for node_class in classes:
		var node = ClassDB.instantiate(node_class)
		_scripts.attach(node)
		var calls = node.calls
		add_child(node)
		await wait_frames(3)
		# A screen without its scene says which nodes it lacks.
		for error in error_log.take_all():
			assert_string_contains(error, " needs a ")
		var frames = calls.get("_process", 0)
		await wait_frames(3)
		assert_eq(calls.get("_process", 0) - frames, 3, node_class)
		await _send_input_to(node)
		node.free()
		for callback in DesignerScript.callbacks_of(node_class):
			assert_has(calls, callback.get_slice("(", 0), node_class)
		assert_eq(calls.get("_ready"), 1, node_class)


func test_every_screen_shows_the_same_with_a_script_on_each_of_its_nodes():
	for stage in STAGES.split(" "):
		var plain = await _look_at(stage)
		get_tree().node_added.connect(_scripts.attach_if_authored)
		var scripted = await _look_at(stage)
		get_tree().node_added.disconnect(_scripts.attach_if_authored)
		assert_gt(plain.size(), 3, stage)
		assert_eq(scripted.filter(func(line): return line not in plain), [], stage)
		assert_eq(scripted.size(), plain.size(), stage)


func test_a_game_with_scripts_everywhere_answers_the_mouse_and_the_keys():
	get_tree().node_added.connect(_scripts.attach_if_authored)
	SaveStore.open("user://saves").save("a", Samples.realm())
	var game = await mount(load(GAME).instantiate())
	await input.click(game.get_child(-1).get_node("%NewGame"))
	assert_true(game.get_child(-1) is OutsetScreen)
	await input.press_key(KEY_ESCAPE)
	await input.click(game.get_child(-1).get_node("%Continue"))
	var start = Session.state.fleet_position
	await input.hold_key(KEY_D, true)
	await wait_seconds(0.5)
	input.release_all()
	assert_gt(Session.state.fleet_position.x, start.x)
	await input.press_key(KEY_ESCAPE)
	assert_true(game.get_node("%Pause").visible)
	await input.press_key(KEY_ESCAPE)
	assert_false(game.get_node("%Pause").visible)


func test_a_scripts_own_switches_do_not_stop_the_screen():
	var sky = load(Stages.SKY).instantiate()
	_scripts.attach(sky)
	await mount(sky)
	watch_signals(sky)
	sky.set_process(false)
	sky.set_process_unhandled_input(false)
	await input.press_key(KEY_ESCAPE)
	assert_signal_emitted(sky, "pause_requested")
	sky.state.send({"fight": {"foes": ["levy"], "danger": 1}})
	await wait_frames(2)
	assert_signal_emitted(sky, "interrupted")


func test_a_scripts_ready_comes_after_the_screen_is_filled_in():
	var script = GDScript.new()
	script.source_code = "extends OpeningScreen\nfunc _ready():\n\t%Nameplate.text += ' the Bold'\n"
	script.reload()
	var opening = load(Stages.OPENING).instantiate()
	opening.set_script(script)
	opening.state = Samples.new_campaign("Maren")
	await mount(opening)
	assert_eq(opening.get_node("%Nameplate").text, "Maren the Bold")


func test_a_screen_with_a_script_starts_afresh_each_time_that_it_is_shown():
	var game = await mount(load(GAME).instantiate())
	for path in [".", "%Mods"]:
		# This stands for a script in the scene file.
		var attach = func(node):
			if node is TitleScreen and node.get_node(path).get_script() == null:
				_scripts.attach(node.get_node(path))
		get_tree().node_added.connect(attach)
		for _visit in 3:
			await input.click(game.get_child(-1).get_node("%Settings"))
			await input.press_key(KEY_ESCAPE)
			await wait_frames(2)
			var calls = game.get_child(-1).get_node(path).calls
			assert_eq([calls._init, calls.get("_ready"), calls.get("_exit_tree")], [1, 1, null], path)
		get_tree().node_added.disconnect(attach)


func _look_at(stage):
	var screen = await Stages.put_on(stage, self)
	await wait_frames(8)
	var lines = []
	for control in screen.find_children("*", "Control", true, false):
		if control.is_visible_in_tree():
			lines.append(str([control.get("text"), control.get_global_rect(), control.has_focus()]))
	screen.free()
	Files.remove_all("user://characters")
	return lines


## A sheet, while it shows, keeps keys from going any further.
func _send_input_to(node):
	if node is Control:
		node.focus_mode = Control.FOCUS_ALL
		node.grab_focus()
		await input.press_key(KEY_F9)
		node.hide()
	await input.press_key(KEY_F9)
