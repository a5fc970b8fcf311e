extends "res://tests/support/campaign_test.gd"
## From the title screen: seeds, locks, the end of a run, the hall, and the next run.

const Files = preload("res://tests/support/files.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")

const HALL_FILE = "user://hall/slot-hall/save.json"

var _hall := HallStore.open("user://hall")
var _saves := SaveStore.open("user://saves")


func before_each():
	Session.settings.hints = false
	_forget()


func after_each():
	_forget()


func test_a_lost_run_opens_a_ship_and_its_seed_is_sailed_again_with_each_kind_of_input():
	for device in Player.Device.values():
		_forget()
		await _open()
		await _load(_lost_run())
		await _press(["Close"])
		await _read_notices()
		assert_eq(_pilot.notices, ["A deed is done: On File", "The hall keeps this run"])

		var player = Player.new(input, device)
		await _use(player, _pilot.node("Hall"))
		await _use(player, _pilot.node("List0").get_child(0))
		assert_eq(_pilot.node("PageTitle").text, _hall.read().runs[0].title)
		assert_eq(_pilot.node("People").get_child(0).get_node("%Name").text, "Maren")
		await _use(player, _pilot.node("SailAgain"))
		assert_eq(_pilot.node("SkySeed").text, "8675309")
		await _use(player, Stages.row_of(_screen(), "The Courier"))
		await _use(player, _pilot.node("Onward"))
		await _press(["Random", "Enter", "Skip"])
		assert_eq(Session.state.world_seed, 8675309)
		Session.state = null
		assert_string_contains(_saved_text(), '"ship": "courier"')
		_game.free()


func test_a_finished_save_is_kept_once_and_a_scenario_never():
	await _open()
	var state = _lost_run()
	for _time in 2:
		await _load(state)
		await _press(["Close"])
		await _read_notices()
	assert_eq(_pilot.notices.size(), 2)
	await _load(_lose(NewGame.from_scenario({"seed": 5}, null).state))
	await _press(["Close"])
	await _read_notices()
	assert_eq([_hall.read().runs.size(), _pilot.notices.size()], [1, 2])


func test_a_locked_choice_names_its_deed_and_a_script_may_still_take_it():
	await _open()
	await _press(["NewGame"])
	var barge = Stages.row_of(_screen(), "The Ore Barge")
	assert_string_contains(barge.tooltip_text, "Landlord")
	assert_string_contains(barge.get_node("%Note").text, "three worlds")
	await _pilot.press(barge)
	assert_eq(_screen().ship_id, "cutter")
	assert_true(Samples.new_campaign("Maren").send({"set_ship": "barge"}).ok)


func test_a_seed_from_the_keypad_is_the_first_roll_and_the_sky_whoever_leads():
	await _open()
	await _press(["NewGame"])
	var fresh = _screen().world_seed
	await _press(["NewSeed"])
	assert_ne(_screen().world_seed, fresh)
	await Player.new(input, Player.Device.GAMEPAD).fill_in(_pilot.node("SkySeed"), "4242")
	await wait_frames(4)
	await _choose(["The Debtor"])
	await _press(["Onward", "Back"])
	assert_true(Stages.row_of(_screen(), "The Debtor").button_pressed)
	await _press(["Onward"])
	assert_eq(_screen().draft.character_seed, 4242)
	await _press(["Random", "Enter"])
	assert_ne(Session.state.sheet.character_seed, 4242)
	assert_eq(Session.state.world_seed, 4242)


func test_a_bad_seed_is_named_and_todays_is_the_date():
	await _open()
	await _press(["NewGame", "SkySeed"])
	await input.type_text("12x")
	assert_eq(_pilot.node("SeedNote").text, "The seed must be a whole number.")
	assert_true(_pilot.node("Onward").disabled)
	var before = Time.get_date_string_from_system(true)
	await _press(["TodaysSeed"])
	var dates = [before, Time.get_date_string_from_system(true)]
	assert_has(dates.map(func(date): return date.replace("-", "")), _pilot.node("SkySeed").text)
	assert_false(_pilot.node("Onward").disabled)


func test_the_codex_fills_in_a_run_that_is_never_finished():
	await _open()
	await _press(["NewGame", "Onward", "Random", "Enter", "Skip"])
	Session.state.send({"fight": {"foes": ["levy"], "danger": 1}})
	assert_false("foe:levy" in _hall.read().met, "a command writes nothing")
	Session.state.fleet_position = Vector2.ZERO
	await wait_seconds(1.0)
	await _press(["Menu"])
	await _pilot.press(_pilot.overlay("Pause/%Leave"))
	await _press(["Hall", "Tab2"])
	assert_string_contains(_pilot.node("Shelf0").text, "1 of ")
	assert_true(_pilot.node("List2").get_child(1).disabled)
	await _pilot.press(_pilot.node("List2").get_child(0))
	assert_string_contains(_pilot.node("PageTitle").text, "Levy")
	await input.press_key(KEY_ESCAPE)
	assert_true(_pilot.node("List2").get_child(0).has_focus())
	await input.press_key(KEY_ESCAPE)
	assert_eq(_screen().get_class(), "TitleScreen")


func test_a_damaged_hall_says_so_and_still_shows_its_runs():
	assert_true(_hall.record(_lost_run()).ok)
	Files.write(HALL_FILE, "{")
	await _open()
	await _press(["Hall"])
	assert_string_contains(_pilot.node("Problem").text, "damaged")
	assert_eq(_pilot.node("List0").get_child_count(), 1)


func test_a_newer_hall_is_left_alone_and_the_player_is_told():
	var newer = '{"kind": "starmarch-hall", "format_version": 2, "data": {}}'
	Files.write(HALL_FILE, newer)
	await _open()
	await _load(_lost_run())
	await _press(["Close"])
	await _read_notices()
	assert_has(_pilot.notices, "About your save")
	assert_eq(FileAccess.get_file_as_string(HALL_FILE), newer)


func _forget():
	Session.state = null
	["user://saves", "user://hall"].map(Files.remove_all)


func _open():
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	_pilot = Pilot.new(input, _game, false)


func _screen():
	return _game.get_child(-1)


func _use(player, control):
	await player.press(control)
	await wait_frames(4)


func _read_notices():
	for _moment in 4:
		await _pilot.wait(0.4)


func _load(state):
	_saves.save("a", state)
	await _press(["Load"])
	await _pilot.press(_pilot.node("Cards").get_child(0))
	await _press(["Load"])


func _saved_text():
	var slot = _saves.slots().filter(func(each): return each != "a")[0]
	_saves.export_to(slot, "user://saves/copy.json")
	return FileAccess.get_file_as_string("user://saves/copy.json")


func _lost_run():
	return _lose(Samples.new_campaign("Maren"))


## Idles until the campaign ends, slipping out of any battle or story.
func _lose(state):
	for _day in 200:
		if not state.saga.fate:
			state.send({"wait": {"hours": 24}})
		state.fleet_position += Vector2(3, 0) * WorldGen.CHUNK_SIZE
		if state.saga.fate:
			break
	assert_ne(state.saga.fate, "")
	return state
