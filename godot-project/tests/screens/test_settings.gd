extends GdextTest

const Files = preload("res://tests/support/files.gd")
const LayoutCheck = preload("res://tests/support/layout_check.gd")
const Player = preload("res://tests/support/player.gd")
const Stages = preload("res://tools/stages.gd")

const FILE = "user://settings.json"
const PRINT_SETTINGS = """extends SceneTree
func _initialize():
	await process_frame
	var settings = root.get_node("Session").settings
	var paper = load("res://assets/theme/game_theme.tres").get_color("paper", "Style")
	print("~", settings.style, " ", paper.to_html(false), " ", settings.problem)
	quit()
"""


func after_each():
	Session.settings.style = "parchment"
	Session.settings.reduced_motion = false
	Session.settings.text_size = 100
	Session.settings.reset_keys()


func test_a_style_applies_at_once_by_each_kind_of_input_and_stays_on():
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate(), Vector2i(1280, 720))
	for device in Player.Device.values():
		var player = Player.new(input, device)
		var index = [9, 3, 0, 6][device]
		var wanted = ThemeBuilder.build(ThemeBuilder.style_ids()[index])
		await player.press(game.get_child(-1).get_node("%Settings"))
		await wait_frames(4)
		await player.press(game.get_child(-1).get_node("%Styles").get_child(index))
		await wait_frames(4)
		var close = game.get_child(-1).get_node("%Close")
		assert_eq(close.get_theme_font("font"), wanted.get_font("font", "PrimaryCTA"))
		await player.press(close)
		await wait_frames(4)
		assert_eq(
			game.get_child(-1).get_theme_color("ink", "Style"), wanted.get_color("ink", "Style")
		)


func test_the_choice_is_remembered_by_the_next_run():
	Session.settings.style = "plum"
	assert_string_contains(_next_run(), "~plum 280828")


func test_bad_stored_settings_are_named_and_the_game_starts():
	Files.write(FILE, '{"style": "velvet"}')
	assert_string_contains(_next_run(), '~parchment efe2c0 There is no style "velvet".')
	Files.write(FILE, '{"style": 3}')
	assert_string_contains(_next_run(), "~parchment efe2c0 Your settings could not be read.")


func test_reduced_motion_is_chosen_here():
	var screen = await mount(load(Stages.SETTINGS).instantiate())
	await input.click(screen.get_node("%ReducedMotion"))
	assert_false(screen.get_node("%FullMotion").button_pressed)
	var opening = await mount(load(Stages.OPENING).instantiate())
	assert_eq(opening.get_node("%Narration").visible_ratio, 1.0)


func test_the_battle_menu_is_chosen_here():
	var screen = await mount(load(Stages.SETTINGS).instantiate())
	for choice in [["Menu1", "%RetroList"], ["Menu0", "%RadialMenu"]]:
		await input.click(screen.get_node("%" + choice[0]))
		var battle = load(Stages.BATTLE).instantiate()
		add_child(battle)
		var shown = ["%RetroList", "%RadialMenu"].filter(
			func(path): return battle.get_node(path).visible
		)
		assert_eq(shown, [choice[1]])
		battle.free()
	Session.settings.battle_menu = "pie"
	assert_eq(Session.settings.battle_menu, "radial")
	assert_eq(Session.settings.problem, 'There is no battle menu "pie".')


func test_a_key_is_rebound_swapped_remembered_and_reset():
	var screen = await mount(load(Stages.SETTINGS).instantiate())
	var captions = func(): return [screen.get_node("%Key6").text, screen.get_node("%Key7").text]
	for key in [KEY_B, KEY_ESCAPE, KEY_ENTER]:
		await input.click(screen.get_node("%Key6"))
		assert_eq(captions.call()[0], "Land: press a key")
		await input.press_key(key)
		assert_eq(captions.call(), ["Land: B", "Build: L"])
	assert_string_contains(screen.get_node("%Problem").text, "can't be used")
	assert_eq(ContentDB.load_json(FILE).keys, {"build": "L", "land": "B"})
	var sky = await Stages.put_on("sky", self)
	await input.press_key(KEY_L)
	assert_true(sky.get_node("%BuildMenu").visible)
	sky.free()
	await input.click(screen.get_node("%ResetKeys"))
	assert_eq(captions.call(), ["Land: L", "Build: B"])


func test_volumes_reach_their_buses_and_a_press_makes_a_sound():
	var screen = await mount(load(Stages.SETTINGS).instantiate())
	for choice in [
		["Effects0", 0.0], ["Ambience4", 1.0], ["Effects3", 0.5625], ["Ambience2", 0.25]
	]:
		await input.click(screen.get_node("%" + choice[0]))
		var bus = AudioServer.get_bus_index(choice[0].left(-1))
		assert_almost_eq(AudioServer.get_bus_volume_linear(bus), choice[1], 0.001)
	var sound = Session.get_node("Sound/%Voice0").stream
	var samples = range(0, sound.data.size(), 2).map(
		func(at): return absi(sound.data.decode_s16(at))
	)
	assert_eq(sound.resource_name, "Press")
	assert_between(samples.max(), 2000, 30000)


func test_larger_text_applies_at_once_and_still_fits():
	var screen = await mount(load(Stages.SETTINGS).instantiate())
	var before = screen.get_node("%Hint").get_theme_font_size("font_size")
	await input.click(screen.get_node("%TextSize2"))
	assert_eq(screen.get_node("%Hint").get_theme_font_size("font_size"), before * 120 / 100)
	screen.free()
	for stage in [
		"title",
		"settings",
		"creation",
		"sky_over_a_planet",
		"surface",
		"battle_crowded",
		"camp",
		"event"
	]:
		for size in Stages.SIZES:
			get_window().size = size
			screen = await Stages.put_on(stage, self)
			await wait_frames(16)
			assert_eq(LayoutCheck.problems(screen), [], "%s, %s" % [stage, size])
			screen.free()


func test_the_main_screens_are_sound_in_every_style():
	var stages = "title settings creation_scrolled character_veteran sky_over_a_planet surface"
	stages += " battle_crowded battle_confirm battle_confirm_retro battle_powers battle_victory"
	stages += " outset event"
	for stage in stages.split(" "):
		for size in Stages.SIZES:
			get_window().size = size
			var screen = autofree(await Stages.put_on(stage, self))
			for style in ThemeBuilder.style_ids():
				Session.settings.style = style
				await wait_frames(16)
				assert_eq(LayoutCheck.problems(screen), [], "%s, %s, %s" % [style, stage, size])
			screen.free()


func _next_run():
	var scratch = DirAccess.create_temp("settings")
	var script = scratch.get_current_dir().path_join("print.gd")
	Files.write(script, PRINT_SETTINGS)
	return Files.run_godot("res://", ["--script", script]).output
