extends GdextTest
## Mods in the real main scene.

const Files = preload("res://tests/support/files.gd")
const LayoutCheck = preload("res://tests/support/layout_check.gd")
const Pilot = preload("res://tests/support/pilot.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

const SCENARIO = """extends SceneTree
func _initialize():
	await process_frame
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	await process_frame
	var state = root.get_node("Session").state
	if state:
		print(game.get_child(-1).get_class(), " ", state.battle.foes[0].name)
		quit()
"""

var _game: Game
var _pilot: Pilot


func before_each():
	Session.settings.hints = false
	Session.state = null
	["user://saves", "user://sources"].map(Files.remove_all)
	Samples.install_mods()


func after_each():
	Session.state = null
	Session.settings.sources = []
	Session.settings.style = "parchment"
	Files.remove_all("user://sources")


func test_a_mod_is_switched_on_with_each_device_and_a_bad_one_says_why():
	await _open(["Mods"])
	var bad = Stages.row_of(_game, "[b]Half Done {name} · set aside")
	assert_true(bad.disabled)
	assert_string_contains(
		bad.tooltip_text, "broken/battle/foes.json:2: levy.thret: unknown field `thret`"
	)
	for device in Player.Device.values():
		await Player.new(input, device).press(
			Stages.row_of(_game, "The Salt Road · " + ["off", "on"][device % 2])
		)
		assert_eq(Session.settings.sources, [["salt_road"], []][device % 2])


func test_a_mods_style_is_on_offer_only_while_it_is_on():
	Session.settings.sources = ["salt_road"]
	await _open(["Settings"])
	await input.click(Stages.row_of(_game, "Brine"))
	assert_eq(_game.get_theme_color("paper", "Style").to_html(false), "e6ecea")
	Session.settings.sources = []
	assert_eq(Session.settings.style, "parchment")


func test_a_campaign_keeps_its_mods_opens_without_one_and_is_whole_when_it_returns():
	Session.settings.sources = ["salt_road", "broken"]
	await _open(["NewGame"])
	assert_string_contains(await _notice(), "was set aside. broken/battle/foes.json:1")
	await _press(["Onward", "Random", "Enter", "Skip"])
	Session.settings.sources = []
	assert_eq(Session.state.sources, ["salt_road"])
	assert_true(Session.state.send({"fight": {"foes": ["salt_road:salt_runner"], "danger": 1}}).ok)
	await wait_seconds(0.2)
	await _leave()
	var store = SaveStore.open("user://saves")
	var digest = store.load(store.slots()[0]).state.digest()

	Files.remove_all("user://sources")
	assert_string_contains(store.load(store.slots()[0]).errors[0], "The Salt Road")
	await _press(["Continue"])
	assert_string_contains(await _notice(), "The Salt Road")
	await _leave()
	Samples.install_mods()
	await _press(["Continue"])
	assert_eq([Session.state.digest(), Session.state.battle.foes[0].name], [digest, "Salt Runner"])


func test_a_mod_is_switched_on_part_way_through_a_campaign():
	await _open(["NewGame", "Onward", "Random", "Enter", "Skip", "Menu"])
	await input.click(_pilot.overlay("Pause/%Mods"))
	await input.click(Stages.row_of(_game, "The Salt Road · off"))
	await _press(["Close", "Build"])
	assert_eq([Session.state.sources, Session.settings.sources], [["salt_road"], []])
	assert_true(
		_game.find_children("*", "Label", true, false).any(
			func(label): return label.text == "Salt Pan"
		)
	)


func test_a_longer_build_menu_is_laid_out_when_first_opened():
	Session.settings.sources = ["salt_road"]
	await _open(["NewGame", "Onward", "Random", "Enter", "Skip", "Build"])
	await wait_frames(8)
	assert_eq(LayoutCheck.problems(_game.find_children("*", "SkyMap", true, false)[0]), [])


func test_the_game_starts_in_a_scenario_or_says_why_not():
	Files.write("user://scenario.gd", SCENARIO)
	var start = func(scenario):
		return Files.run_godot(
			"res://",
			[
				"--script",
				"user://scenario.gd",
				"--",
				"--scenario=" + JSON.stringify(scenario).c_escape()
			]
		)
	assert_string_contains(
		start.call({"sources": ["salt_road"], "foes": ["salt_road:salt_runner"]}).output,
		"BattleScreen Salt Runner"
	)
	var refused = start.call({"foes": ["levi"]})
	assert_eq(refused.code, 2)
	assert_string_contains(refused.output, "the nearest is `levy`")


func test_every_screen_works_with_all_its_named_nodes_moved():
	for path in Files.below("res://scenes", "*.tscn"):
		var screen = load(path).instantiate()
		if screen is Control and screen.anchor_right == 1.0 and not screen is Game:
			var named = screen.find_children("*").filter(
				func(node):
					return node.unique_name_in_owner and node.owner == screen and node is Control
			)
			var shelf = Control.new()
			screen.add_child(shelf)
			for node in named:
				node.reparent(shelf, false)
			var before = _texts(screen)
			await mount(screen, Vector2i(1920, 1080))
			await wait_frames(3)
			if screen.get("state"):
				assert_ne(_texts(screen), before, path)
		screen.free()


func _texts(screen):
	return screen.find_children("*", "Label", true, false).map(func(label): return label.text)


func _open(buttons):
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate(), Vector2i(1280, 720))
	_pilot = Pilot.new(input, _game, false)
	await _press(buttons)


func _press(buttons):
	for button in buttons:
		await input.click(_pilot.node(button))


func _notice():
	await wait_until(_pilot.overlay("Notice").is_visible, 8.0)
	var text = _pilot.overlay("Notice/%Body").text
	await input.press_key(KEY_ENTER)
	return text


func _leave():
	await wait_seconds(4.0)
	await _press(["Menu"])
	await input.click(_pilot.overlay("Pause/%Leave"))
