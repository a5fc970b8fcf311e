extends "res://tests/support/campaign_test.gd"
## A campaign against other windows, kills, checkpoints and a failing disk, in the real main scene.

const Files = preload("res://tests/support/files.gd")
const Samples = preload("res://tools/samples.gd")

const SAVE = "user://saves/slot-a/save.json"
## Plays a little, cannot save, and closes the window twice.
const QUIT_TWICE = """extends SceneTree
func _initialize():
	await process_frame
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	game.get_child(-1).get_node("%Continue").pressed.emit()
	DirAccess.remove_absolute("user://saves/lock")
	DirAccess.make_dir_absolute("user://saves/lock")
	root.get_node("Session").state.ore = 55
	root.close_requested.emit()
	await create_timer(1).timeout
	print("still here: ", game.get_node("%Notice/%Body").text)
	root.close_requested.emit()
	await create_timer(5).timeout
	print("never left")
	quit()
"""

var _store: SaveStore


func before_each():
	Session.settings.hints = false
	Session.state = null
	["user://saves", "user://exchange"].map(Files.remove_all)
	_store = SaveStore.open("user://saves")
	_store.save("a", Samples.realm())


func after_each():
	Session.state = null


func test_a_window_that_only_idles_leaves_another_windows_progress_alone():
	await _start(["Continue"])
	_play_elsewhere(111)
	await _pilot.wait(12.0)
	await _leave()
	assert_eq(_ore_by_slot(), {"a": 111})


func test_when_two_windows_play_both_are_kept_and_the_player_is_told():
	await _start(["Continue"])
	_play_elsewhere(111)
	Session.state.ore = 222
	await _wait_for(func(): return _pilot.overlay("Notice").visible)
	assert_string_contains(_pilot.overlay("Notice/%Body").text, 'yours is now "a 2"')
	assert_eq(_ore_by_slot(), {"a": 111, "a 2": 222})


func test_a_scripts_save_keeps_what_was_saved_there_since_it_last_looked():
	var mine = _store.load("a").state
	_play_elsewhere(111)
	mine.ore = 222
	var saved = _store.save("a", mine)
	assert_true(saved.ok)
	assert_string_contains(saved.errors[0], 'kept as "a 2"')
	assert_eq(_ore_by_slot(), {"a": 222, "a 2": 111})


func test_sailing_alone_is_on_the_disk_within_ten_seconds():
	await _start(["Continue"])
	Session.state.send({"steer": {"toward": {"x": 30000, "y": 30000}}})
	await wait_seconds(1.0)
	Session.state.send({"steer": "hold"})
	await wait_seconds(1.0)
	var digest = Session.state.digest()
	for _tenth in 80:
		await wait_seconds(0.1)
		OS.delay_msec(10)
	assert_eq(_store.load("a").state.digest(), digest)


func test_losing_the_focus_or_being_paused_saves_at_once():
	await _start(["Continue"])
	for what in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]:
		Session.state.ore = what
		get_tree().notification(what)
		assert_eq(_ore_by_slot(), {"a": what})


func test_a_checkpoint_stays_as_it_was_saved_and_changes_nothing_for_continue():
	await _start(["Continue"])
	Session.state.ore = 1
	await _press(["Menu"])
	await input.click(_pilot.overlay("Pause/%Saves"))
	await _name("before boss")
	await _press(["Close"])
	await _leave()
	assert_eq(_pilot.node("Continue").tooltip_text, "a")

	await _press(["Load"])
	await _choose(["before boss"])
	await _press(["Load"])
	await _pilot.wait(1.0)
	assert_eq(_pilot.notices, ["About your save"])
	Session.state.ore = 2
	await _leave()
	assert_eq(_ore_by_slot(), {"a": 1, "before boss": 1, "Maren": 2})
	assert_eq(_pilot.node("Continue").tooltip_text, "Maren")


func test_continue_passes_over_a_duplicate_and_a_finished_run():
	_store.save("b", Samples.realm())
	_store.duplicate("a", "copy")
	_store.save("ended", Samples.caught())
	await _start([])
	assert_eq(_pilot.node("Continue").tooltip_text, "b")


func test_a_slot_is_renamed_deleted_and_restored():
	await _start(["Load"])
	await _choose(["a"])
	await _name("The long way")
	await _press(["Delete"])
	assert_eq(_pilot.node("Title").text, "Delete The long way?")
	await _choose(["Delete it"])
	assert_eq([_store.slots(), _store.deleted_slots()], [[], ["The long way"]])
	await _choose(["Deleted games", "The long way"])
	assert_eq([_store.slots(), _store.deleted_slots()], [["The long way"], []])


func test_the_slot_in_play_can_be_renamed_but_not_deleted():
	await _start(["Continue", "Menu"])
	await input.click(_pilot.overlay("Pause/%Saves"))
	await _choose(["a"])
	assert_true(_pilot.node("Delete").disabled)
	await _name("b")
	await _press(["Close", "Close"])
	Session.state.ore = 5
	await _leave()
	assert_eq(_ore_by_slot(), {"b": 5})


func test_closing_the_window_with_nowhere_to_save_says_so_once_and_writes_a_copy():
	Files.write("user://quit_twice.gd", QUIT_TWICE)
	var said = Files.run_godot("res://", ["--script", "user://quit_twice.gd"]).output
	DirAccess.remove_absolute("user://saves/lock")
	assert_string_contains(said.get_slice("still here: ", 1), "rescued-a-1.json")
	assert_does_not_have(said, "never left")
	assert_true(_store.import_from("user://exchange/rescued-a-1.json", "b").ok)
	assert_eq(_store.load("b").state.ore, 55)


func test_no_failure_of_a_store_goes_unsaid():
	_store.save("a", Samples.realm())
	Files.write(SAVE, "{")
	for result in [_store.duplicate("a", "b"), _store.export_to("a", "user://exchange/a.json")]:
		assert_string_contains(result.errors[0], "newest good copy was used instead")
	Files.remove_all("user://saves/slot-a/history")
	Files.write("user://saves/slot-a/history", "in the way")
	assert_false(_store.snapshot("a", Samples.realm()).ok)
	var unreadable = SaveStore.open(SAVE)
	assert_eq(unreadable.slots(), [])
	assert_string_contains(unreadable.problem, "could not be read")


func test_saves_that_cannot_be_listed_are_not_shown_as_none():
	Files.remove_all("user://saves")
	Files.write("user://saves", "in the way")
	await _start(["Continue"])
	assert_string_contains(_pilot.node("News").text, "could not be read")
	DirAccess.remove_absolute("user://saves")


func test_enter_does_not_pause_again_after_pausing_and_resuming_with_the_mouse():
	await _start(["Continue"])
	var before = get_viewport().gui_get_focus_owner()
	await _press(["Menu"])
	await input.click(_pilot.overlay("Pause").first_focus)
	await wait_frames(4)
	assert_false(_pilot.overlay("Pause").visible)
	assert_eq(get_viewport().gui_get_focus_owner(), before)


func test_a_refused_command_is_explained_on_the_screen():
	var sky = load(Stages.SKY).instantiate()
	sky.state = Samples.caught()
	await mount(sky)
	var why = sky.state.send("land").errors[0]
	await input.hold_key(KEY_D, true)
	await wait_frames(2)
	assert_eq(sky.get_node("%Hint").text, why)
	await input.hold_key(KEY_D, false)
	await input.click_at(Vector2(500, 300))
	await wait_frames(2)
	var route = sky.get_node("%MenuSheet/%Rows").get_child(0)
	assert_eq([route.disabled, route.get_node("%Warning").text], [true, why])


func _start(buttons):
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	_pilot = Pilot.new(input, _game, false)
	await _press(buttons)


func _play_elsewhere(ore):
	var other = SaveStore.open("user://saves")
	var state = other.load("a").state
	state.ore = ore
	other.save("a", state)


func _ore_by_slot():
	var found = {}
	for slot in _store.slots():
		found[slot] = _store.load(slot).state.ore
	return found


## The disk goes by the clock, which game time runs ahead of.
func _wait_for(condition):
	while not condition.call():
		await wait_frames(1)


func _leave():
	await _press(["Menu"])
	await input.click(_pilot.overlay("Pause/%Leave"))
	await wait_frames(4)


func _name(text):
	await input.click(_pilot.node("SlotName"))
	_pilot.node("SlotName").select_all()
	await input.type_text(text)
	await input.press_key(KEY_ENTER)
