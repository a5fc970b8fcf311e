extends "res://tests/support/campaign_test.gd"
## A campaign over several sittings, in the real main scene: pause, saves, events and the ending.

const Files = preload("res://tests/support/files.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")

const CONTINUE_AND_QUIT = """extends SceneTree
func _initialize():
	await process_frame
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	game.get_child(-1).get_node("%Continue").pressed.emit()
	root.get_node("Session").state.ore = 55
	quit()
"""

var _store := SaveStore.open("user://saves")


func before_each():
	Session.settings.hints = false
	Session.state = null
	["user://saves", "user://exchange"].map(Files.remove_all)


func after_each():
	Session.state = null


func test_an_origin_and_a_difficulty_are_chosen_and_the_campaign_continues_after_leaving():
	await _open()
	assert_false(_pilot.node("Continue").visible)
	await _press(["NewGame"])
	await _choose(["The Heretic", "No Quarter"])
	await _press(["Onward", "Random", "Enter", "Skip"])
	assert_eq(Session.state.saga.difficulty, "hard")
	assert_gt(Session.state.saga.clues, 0)
	assert_string_contains(_pilot.node("Quest/%Objective").text, "land there")
	await input.hold_key(KEY_A, true)
	await wait_seconds(0.5)
	await input.press_key(KEY_ESCAPE)
	await input.hold_key(KEY_A, false)
	var paused = Session.state.digest()
	await wait_seconds(0.5)
	assert_eq(Session.state.digest(), paused)
	await input.press_pad(JOY_BUTTON_B)
	await wait_seconds(1.5)
	await _press(["Menu"])
	var left = Session.state.digest()
	await Player.new(input, Player.Device.GAMEPAD).press(_pilot.overlay("Pause/%Leave"))
	assert_null(Session.state)
	await _press(["Continue"])
	await wait_seconds(0.5)
	assert_eq(Session.state.digest(), left, "the ship had stopped, and is as it was left")


func test_landing_a_battle_building_and_a_rest_each_save_without_being_asked():
	await _continue(Samples.realm())
	var steps = [
		["land"],
		["take_off", {"build": {"structure": "beacon"}}],
		[{"order": {"rest": "short"}}],
		[
			{"fight": {"foes": ["levy"], "danger": 1}},
			{"battle": {"bribe": "full"}},
			{"battle": "leave"}
		],
	]
	Samples.conquer(Session.state, Samples.nearby_planets(Session.state)[4])
	Session.state.fleet_position = Samples.nearby_planets(Session.state)[4].position
	await wait_frames(2)
	_game.free()
	for commands in steps:
		for command in commands:
			assert_eq(Session.state.send(command).errors, [])
			if Session.state.saga.event:
				Samples.see_off_events(Session.state)
		for _try in 200:
			await wait_frames(1)
			OS.delay_msec(10)
			if _store.load("a").state.digest() == Session.state.digest():
				break
		assert_eq(_store.load("a").state.digest(), Session.state.digest(), str(commands))


func test_quitting_saves():
	_store.save("a", Samples.new_campaign("Maren"))
	var scratch = DirAccess.create_temp("quit")
	var script = scratch.get_current_dir().path_join("quit.gd")
	Files.write(script, CONTINUE_AND_QUIT)
	assert_false("ERROR" in Files.run_godot("res://", ["--script", script]).output)
	assert_eq(_store.load("a").state.ore, 55)


func test_autoplay_names_a_bad_seed():
	var run = Files.run_godot("res://", ["--", "--autoplay", "soon"])
	assert_eq(run.code, 2)
	assert_string_contains(run.output, "--autoplay needs a seed")


func test_the_player_is_told_of_a_damaged_save_and_of_a_newer_one():
	_store.save("a", Samples.new_campaign("Maren"))
	var path = "user://saves/slot-a/save.json"
	var version = RegEx.create_from_string('"format_version": \\d+')
	var newer = version.sub(FileAccess.get_file_as_string(path), '"format_version": 99')
	Files.write(path, newer)
	await _open()
	await _press(["Continue"])
	assert_string_contains(_pilot.node("News").text, "newer version of the game (format 99")
	assert_eq(FileAccess.get_file_as_string(path), newer)
	Files.write(path, newer.left(500))
	await _press(["Load"])
	await _pilot.wait(1.0)
	assert_eq([_pilot.notices, Session.state.sheet.name], [["A save was damaged"], "Maren"])


func test_a_save_that_fails_is_reported_and_leaving_waits_to_be_asked_twice():
	await _continue(Samples.new_campaign("Maren"))
	var path = "user://saves/slot-a/save.json"
	DirAccess.remove_absolute(path)
	DirAccess.make_dir_absolute(path)
	Session.state.ore = 5
	for step in [[5, false], [6, false], [6, true]]:
		var is_gone = step[1]
		if Session.state.ore != step[0]:
			Session.state.ore = step[0]
		await _press(["Menu"])
		await input.click(_pilot.overlay("Pause/%Leave"))
		await _pilot.wait(1.0)
		assert_eq(Session.state == null, is_gone)
		assert_has(_pilot.notices, "The game was not saved")
	DirAccess.remove_absolute(path)


func test_a_campaign_is_copied_exported_imported_and_taken_back_through_its_history():
	await _continue(Samples.new_campaign("Maren"))
	Session.state.ore = 77
	await _press(["Menu"])
	await input.click(_pilot.overlay("Pause/%Saves"))
	await _press(["Save"])
	await _choose(["a"])
	await _press(["Export", "Duplicate", "Import"])
	await _choose(["a-1.json"])
	var slots = _store.slots()
	slots.sort()
	assert_eq(slots, ["a", "a 2", "a 3", "a-1"])
	assert_eq(slots.map(func(slot): return _store.load(slot).state.ore), [77, 77, 77, 77])
	await _choose(["a", "Autosave"])
	assert_eq([_game.get_child(-1).get_class(), Session.state.ore], ["SkyMap", 0])


func test_an_event_is_answered_by_each_kind_of_input():
	for device in Player.Device.values():
		await _continue(Samples.at_an_event())
		var player = Player.new(input, device)
		assert_false(_pilot.node("Outcome").visible)
		var open = range(4).map(func(index): return _pilot.node("Choice%d" % index))
		await player.press(
			open.filter(func(button): return button.visible and not button.disabled).back()
		)
		await wait_frames(4)
		assert_true(_pilot.node("Outcome").visible)
		await player.press(_pilot.node("Onward"))
		assert_eq(Session.state.saga.event, "")
		assert_has(["SkyMap", "BattleScreen"], _game.get_child(-1).get_class())
		_game.free()


func test_waiting_brings_raids_and_then_the_ending_and_its_chronicle():
	await _continue(Samples.realm("Maren", "normal"))
	var home = Session.state.fleet_position
	for _lot in 40:
		Samples.order(Session.state, "buy_supplies")
	# A hunter raids when it has lost the trail, so the company is home each dawn and away all day.
	for _day in 60:
		await _rest_unboarded("Wait for dawn", home, 0)
		for _sleep in 2:
			await _rest_unboarded("Sleep", home, 1)
	for _moment in 8:
		await _pilot.wait(0.5)
	assert_has(_pilot.notices, "A hunter sets out")
	assert_has(_pilot.notices, "A raid")
	assert_has(_titles_of_ending("caught"), _pilot.node("Tale/%Title").text)
	assert_gt(_pilot.node("Tale/%Chapters").get_child(0).get_node("%Passages").get_child_count(), 3)
	await _press(["Close"])
	assert_eq(
		[_game.get_child(-1).get_class(), _store.load("a").state.saga.fate],
		["TitleScreen", "caught"]
	)


## What the company has done on the way decides which telling of an ending is shown.
func _titles_of_ending(id):
	var all = JSON.parse_string(FileAccess.get_file_as_string("res://content/saga/endings.json"))
	var own = all.filter(func(each): return each.id == id or {"ending": id} in each.get("when", []))
	return own.map(func(each): return each.name)


## Rests at the first place, on a spiral out from `home`, where the preview warns of no boarding.
func _rest_unboarded(title, home, first_turn):
	for turn in range(first_turn, 10):
		if Session.state.saga.fate:
			return
		var offset = Vector2.from_angle(turn * 2.4) * turn * 3 * WorldGen.CHUNK_SIZE
		Session.state.fleet_position = home + offset
		await _press(["Rest"])
		if "boards you" not in _pilot.row(title).get_node("%Warning").text:
			await _pilot.choose(_pilot.row(title))
			await _pilot.wait(0.3)
			await _pilot.see_off_stories()
			return
		await _press(["MenuSheet/%Back"])


func _open():
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	_pilot = Pilot.new(input, _game, false)


func _continue(state):
	_store.save("a", state)
	await _open()
	await _press(["Continue"])
