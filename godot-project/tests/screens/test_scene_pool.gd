extends GdextTest
## The game shows the same controls again and again, and none may keep a trace of its last showing.

const Files = preload("res://tests/support/files.gd")
const Monkey = preload("res://tests/soak/monkey.gd")
const Samples = preload("res://tools/samples.gd")

const COMPARED = [
	"text",
	"tooltip_text",
	"accessibility_name",
	"theme_type_variation",
	"disabled",
	"button_pressed",
	"toggle_mode",
	"modulate",
	"scale",
	"size",
	"global_position",
	"focus_behavior_recursive",
]
## The sample that is loaded, and the buttons that lead to the screen.
const ROUTES = [
	["realm", "Continue"],
	["realm", "Continue Land"],
	["realm", "Continue Camp"],
	["veteran", "Continue Company"],
	["battle", "Continue"],
	["event", "Continue"],
	["victory", "Continue"],
	["realm", "Load"],
	["realm", "Mods"],
	["realm", "Settings"],
	["realm", "NewGame"],
	["realm", "Hall"],
	["realm", "Tabletop"],
]

var _game: Game


func before_each():
	Session.settings.hints = false
	Session.settings.reduced_motion = true
	Samples.install_mods()


func after_each():
	_tidy()
	Session.settings.reduced_motion = false
	Files.remove_all("user://sources")


func test_a_screen_that_a_monkey_has_used_comes_back_as_a_new_one_would_be():
	var fresh = []
	for route in ROUTES:
		await _start_afresh()
		fresh.append(await _visit(route))
	await _start_afresh()
	var monkey = Monkey.new(input, get_window(), 1)
	for place in ROUTES.size():
		await _visit(ROUTES[place])
		_game.get_window().size = Vector2i(720, 1280)
		var screen = _game.get_child(-1)
		Monkey.keep_from_files(screen)
		for _input_given in 60:
			if _game.get_child(-1) == screen:
				await monkey.act()
		input.release_all()
		_game.get_window().size = DEFAULT_WINDOW
		var again = await _visit(ROUTES[place])
		var changed = again.filter(func(line): return line not in fresh[place])
		var lost = fresh[place].filter(func(line): return line not in again)
		assert_eq(changed.slice(0, 3), lost.slice(0, 3), str(ROUTES[place]))
		assert_eq(again.size(), fresh[place].size(), str(ROUTES[place]))


func test_going_round_again_makes_only_a_root_for_each_screen_and_no_connection_twice():
	await _start_afresh()
	var made = {}
	var count = func(node): made[node.get_instance_id()] = node is Control
	get_tree().node_added.connect(count)
	var controls = []
	for _lap in 2:
		for route in ROUTES:
			await _visit(route)
			for button in _game.get_child(-1).find_children("*", "Button", true, false):
				assert_lte(button.pressed.get_connections().size(), 2, button.name)
		controls.append(made.values().count(true))
	get_tree().node_added.disconnect(count)
	assert_gt(controls[0], 1000)
	assert_lt(controls[1] - controls[0], 6 * ROUTES.size())


func test_a_screen_that_is_left_under_a_finger_logs_no_error_when_that_lifts():
	await _start_afresh()
	var title = _game.get_child(-1)
	var place = title.get_node("%Credits").get_global_rect().get_center()
	await input.hold_finger(place, true)
	title.get_node("%Settings").pressed.emit()
	await wait_frames(2)
	await input.hold_finger(place, false)
	assert_eq(Array(error_log.take_all()), [])
	assert_true(_game.get_child(-1) is SettingsScreen)


func test_the_hud_fills_the_window_again_after_camp_in_open_sky():
	await _start_afresh()
	get_window().size = Vector2i(1280, 720)
	_tidy()
	var state = Samples.new_campaign("Maren")
	state.fleet_position += Vector2(150, -400)
	SaveStore.open("user://saves").save("a", state)
	for button in ["Settings", "Close", "Continue", "Camp", "Close"]:
		await input.click(_game.get_child(-1).get_node("%" + button))
		await wait_frames(4)
	assert_eq(_game.get_child(-1).get_node("%Hud").get_global_rect(), Rect2(0, 0, 1280, 720))


func _start_afresh():
	if _game:
		_game.free()
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate())


## Returns a line for each control in view.
func _visit(route):
	_game.get_node("%Pause/%Leave").pressed.emit()
	await wait_frames(2)
	_tidy()
	SaveStore.open("user://saves").save("a", _sample(route[0]))
	for button in ("Settings Close " + route[1]).split(" "):
		_game.get_child(-1).get_node("%" + button).pressed.emit()
		await wait_frames(2)
	# Each new game is offered a seed of its own, so the same one is typed over it.
	if _game.get_child(-1) is OutsetScreen:
		var field = _game.get_child(-1).get_node("%SkySeed")
		field.text = "4242"
		field.text_changed.emit(field.text)
	await input.move_mouse(Vector2.ZERO)
	await wait_frames(12)
	var controls = _game.get_child(-1).find_children("*", "Control", true, false)
	return controls.filter(func(control): return control.is_visible_in_tree()).map(_describe)


func _describe(control):
	var values = str(COMPARED.map(control.get), control.has_focus())
	return RegEx.create_from_string("\\d\\d:\\d\\d").sub(values, "", true)


func _sample(called):
	if called == "event":
		return Samples.at_an_event()
	if called == "victory":
		return Samples.after_a_victory()
	var state = Samples.realm() if called == "realm" else Samples.veteran()
	if called == "battle":
		state.send({"fight": {"foes": ["bog_troll", "levy"], "danger": 3}})
	return state


func _tidy():
	Session.state = null
	for folder in ["saves", "hall", "characters", "exchange"]:
		Files.remove_all("user://" + folder)
	DirAccess.remove_absolute("user://tabletop.json")
	Session.settings.reset_keys()
	var usual = {
		"sources": [],
		"style": ThemeBuilder.style_ids()[0],
		"text_size": 100,
		"music_volume": 75,
		"effects_volume": 75,
		"ambience_volume": 50,
		"battle_menu": "radial",
		"battle_speed": 100,
		"reduced_motion": true,
		"hints": false,
		"fullscreen": false,
	}
	for setting in usual:
		Session.settings.set(setting, usual[setting])
