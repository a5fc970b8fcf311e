extends GdextTest
## From the title to a producing extractor, in the real main scene.

const Pilot = preload("res://tests/support/pilot.gd")
const Player = preload("res://tests/support/player.gd")

var _pilot: Pilot
var _player: Player


func before_each():
	Session.settings.hints = false


func after_each():
	Session.state = null
	Session.settings.battle_menu = "radial"


func test_by_mouse_with_the_retro_list_and_each_hint_once():
	Session.settings.battle_menu = "retro"
	Session.settings.hints = true
	await _play_by_pointer(false, Vector2i(1920, 1080))
	for hint in ["On the ground", "Nothing moves until you do", "A world of your own"]:
		assert_eq(_pilot.notices.count(hint), 1, hint)


func test_by_touch_in_portrait():
	await _play_by_pointer(true, Vector2i(720, 1280))


func test_by_keyboard():
	_player = Player.new(input, Player.Device.KEYBOARD)
	var hold = func(way):
		for axis in [[way.x, KEY_LEFT, KEY_D], [way.y, KEY_W, KEY_DOWN]]:
			await input.hold_key(axis[1], axis[0] < -0.35)
			await input.hold_key(axis[2], axis[0] > 0.35)
	await _play_by_steering(hold, input.press_key, [KEY_ENTER, KEY_L, KEY_B, KEY_R])


func test_by_gamepad():
	_player = Player.new(input, Player.Device.GAMEPAD)
	var tilt = func(way):
		await input.tilt_stick(JOY_AXIS_LEFT_X, way.x)
		await input.tilt_stick(JOY_AXIS_LEFT_Y, way.y)
	var buttons = [JOY_BUTTON_A, JOY_BUTTON_Y, JOY_BUTTON_X, JOY_BUTTON_BACK]
	await _play_by_steering(tilt, input.press_pad, buttons)


func _play_by_pointer(by_touch, size):
	await _start(by_touch, size)
	await _pilot.take_the_first_world()
	assert_true(Session.state.is_planet_conquered("chunk:0:0"))
	assert_gt(_pilot.battles, 1)
	assert_has(_pilot.stories, "The spoils")
	var mined = Session.state.ore
	var cost = _pilot.node("BuildController").build_info("extractor").cost
	await _pilot.build_the_first_structure()
	assert_eq(Session.state.ore, mined - cost)
	_pilot.story_ore = 0
	await _pilot.wait_a_day()
	await wait_seconds(0.5)
	_assert_producing(mined - cost)


## `buttons` are accept, land, build and rest.
func _play_by_steering(steer, press, buttons):
	await _start(false, Vector2i(1280, 720))
	var planet = Pilot.nearest(_pilot.node("Planets").get_children(), _pilot.node("Fleet"))
	for _step in 500:
		if not _pilot.node("Land").disabled:
			break
		await steer.call(_pilot.node("Fleet").global_position.direction_to(planet.global_position))
		await wait_frames(2)
	await steer.call(Vector2.ZERO)
	await press.call(buttons[0])
	await wait_seconds(1.0)
	await _pilot.see_off_stories(_player.press)
	var ground = _pilot.node("Terrain").position
	await steer.call(Vector2.RIGHT)
	await wait_seconds(0.5)
	await steer.call(Vector2.ZERO)
	await wait_seconds(2.0)
	assert_ne(_pilot.node("Terrain").position, ground)
	await _pilot.work_the_ground(_press_on_the_map)
	assert_true(_pilot.node("Banner").visible)
	assert_eq(_pilot.node("Points").text, "3 of 3")
	await press.call(buttons[1])
	await _pilot.see_off_stories(_player.press)
	for button in [buttons[2], buttons[0], buttons[0]]:
		await press.call(button)
	var left = Session.state.ore
	_pilot.story_ore = 0
	for _sleep in 3:
		await press.call(buttons[3])
		await _pilot.choose(_pilot.row("Sleep"), _player.press)
		await wait_seconds(0.5)
		await _pilot.see_off_stories(_player.press)
	await wait_seconds(0.5)
	_assert_producing(left)


## The arrows steer while no menu is open, so there the keyboard moves the focus with Tab.
func _press_on_the_map(control):
	if _player.device == Player.Device.KEYBOARD and control.name == "Places":
		for _step in 20:
			if not control.has_focus():
				await input.press_key(KEY_TAB)
	await _player.press(control)


func _start(by_touch, size):
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate(), size)
	_pilot = Pilot.new(input, game, by_touch)
	await _pilot.set_out()


func _assert_producing(ore_before):
	assert_true(Session.state.has_extractor_at("chunk:0:0"))
	# A story may have brought someone aboard, who is paid.
	var wages = _pilot.node("Ledger").get_node("Stores").tooltip_text.split("Wages: ")
	var income = Session.state.extractors[0].ore_per_day
	income -= wages[1].to_int() if wages.size() > 1 else 0
	assert_eq(Session.state.ore, ore_before + income + _pilot.story_ore)
	assert_eq(_pilot.node("Ledger/%Ore").text, str(Session.state.ore))
