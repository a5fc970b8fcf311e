extends GdextTest
## From the title to the end of the opening, in the real main scene, by each kind of input alone.

const Player = preload("res://tests/support/player.gd")

var _game: Game


func after_each():
	Session.state = null


func test_by_mouse():
	await _play(Player.Device.MOUSE, Vector2i(1920, 1080))


func test_by_touch():
	await _play(Player.Device.TOUCH, Vector2i(720, 1280))


func test_by_keyboard():
	await _play(Player.Device.KEYBOARD, Vector2i(1280, 720))


func test_by_gamepad():
	await _play(Player.Device.GAMEPAD, Vector2i(1920, 1080))


func test_a_window_outside_the_designed_sizes_is_scaled():
	await _start(Vector2i(3840, 2160))
	assert_eq(_game.size, Vector2(1920, 1080))
	get_window().size = Vector2i(360, 640)
	await wait_frames(2)
	assert_eq(_game.size, Vector2(720, 1280))
	await input.tap(_node("Credits"))
	assert_true(_node("CreditsSheet").visible)


func test_reduced_motion_shows_a_page_at_once():
	for is_reduced in [true, false]:
		ProjectSettings.set_setting("starmarch/accessibility/reduced_motion", is_reduced)
		var opening = await mount(load("res://scenes/opening/Opening.tscn").instantiate())
		assert_eq(opening.get_node("%Narration").visible_ratio == 1.0, is_reduced)


func _play(device, size):
	var player = Player.new(input, device)
	await _start(size)
	var steps = "NewGame Onward Race2 Calling4 Pool0 Pool3 Ab4/%Plus SpellName"
	for path in steps.split(" "):
		await player.press(_node(path))
		await wait_frames(3)
	await wait_frames(3)
	for key in ["%Keys/KeyO", "%Keys/KeyD", "%Keys/KeyX", "%Erase", "%Keys/KeyO", "%Done"]:
		await player.press(_game.get_child(-1).get_node("Keypad/" + key))
	var shown = range(5).map(func(index): return _node("Ab%d/%%Value" % index).text)
	await player.press(_node("Enter"))
	await wait_frames(3)

	assert_eq(_node("Nameplate").text, "Odo")
	assert_eq(_node("Lineage").text, "Dwarf · Hedge Mage")
	assert_eq(range(5).map(func(index): return _node("Score%d/%%Value" % index).text), shown)
	assert_eq(Session.state.sheet.attributes.values().map(str), shown)
	await player.press(_node("Next"))
	assert_string_contains(_node("Narration").text, "the name Odo three times")
	await player.press(_node("Next"))
	await player.press(_node("Next"))
	assert_true(_game.get_child(-1) is SkyMap)


func _start(size):
	_game = await mount(
		load(ProjectSettings.get_setting("application/run/main_scene")).instantiate(), size
	)


func _node(path):
	return _game.get_child(-1).get_node("%" + path)
