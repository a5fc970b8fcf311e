extends "res://tests/support/tabletop_test.gd"
## Tabletop from the title screen, with real input.

const SAVE = "user://characters/slot-character/save.json"


func test_a_wizard_is_built_levelled_played_and_restored_after_a_restart():
	await _start()
	await _press(["%Next", "%Next"])
	await _type("Ysolde")
	await _next("Elf")
	await _next("wiz")
	await _next("acol")
	await _press(["%Next", "Standard array", "Intelligence"])
	await _type("15")
	await _settle()
	assert_eq([_screen.sheet.summary().level, _screen.sheet.value("int")], [1, 16])
	for level in 4:
		await _press(["Level up", "Wizard", "%Dialog/%Close"])
		if level == 3:
			await _press(["%Tab3", "Spellbook"])
			await _choose("fireb")
			await _press(["Prepare: Fireball"])
		await _settle()
	assert_eq(_screen.sheet.summary().spell_slots.slice(0, 4), [4, 3, 2, 0])

	watch_signals(_screen.sheet)
	await _press(["%Tab8", "%Next"])
	assert_true(_screen.get_node("%Tab0").button_pressed, "Play leads to Core")
	await _press(["%Tab3", "Burning Hands", "At level 3"])
	assert_eq(get_signal_parameters(_screen.sheet, "rolled")[0].expression, "5d6[fire]")
	await _press(["Cast: Fireball"])
	assert_true(Tabletop.button(_screen, "Cast: Fireball").disabled)

	var most = _screen.sheet.summary().max_hp
	await _press(["%Tab0", "%HealthPanel/%Health"])
	await _type(str(most + 3))
	assert_eq(_screen.sheet.hit_points(), 0)
	await _press(["Stabilize", "%Rest", "Long rest"])
	assert_eq(_screen.sheet.hit_points(), most)
	await _press(["%HealthPanel/%Health"])
	await _type("4")

	_game.free()
	await _start()
	await _press(["Ysolde"])
	assert_eq([_screen.sheet.summary().level, _screen.sheet.hit_points()], [5, most - 4])
	await _press(["%Versions", "Before a level-up"])
	assert_eq(_screen.sheet.summary().level, 4)
	await _press(["%Versions", "Before going back"])
	assert_eq([_screen.sheet.summary().level, _screen.sheet.hit_points()], [5, most - 4])


func test_a_change_saves_itself_whoever_made_it_and_a_failure_to_save_is_shown():
	await _start()
	await _press(["%Next", "%Next"])
	await _type("Ysolde")
	assert_true(await _is_saved_soon("Ysolde"))
	_screen.sheet.send({"write": {"name": "Brann"}})
	assert_true(await _is_saved_soon("Brann"))
	_screen.sheet.send({"write": {"name": "Oda"}})
	get_tree().notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	assert_string_contains(FileAccess.get_file_as_string(SAVE), "Oda")

	DirAccess.remove_absolute("user://characters/lock")
	DirAccess.make_dir_absolute("user://characters/lock")
	await _press(["%Dice", "%Tray/%Die5"])
	while not _screen.get_node("%Dialog").visible:
		await wait_frames(1)
	assert_string_contains(
		_screen.get_node("%Dialog/%Text").text, "characters could not be written"
	)
	DirAccess.remove_absolute("user://characters/lock")


func test_rolling_the_scores_again_asks_first_and_a_script_that_does_so_leaves_a_version():
	await _stage("tabletop_build")
	var before = _screen.sheet.summary()
	await _press(["Roll them"])
	assert_string_contains(_screen.get_node("%Dialog/%Text").text, "Your six scores")
	await input.press_key(KEY_ENTER)
	assert_eq([_screen.sheet.summary(), _screen.get_node("%Dialog").visible], [before, false])
	_screen.sheet.send({"build": {"use_scores": "point_buy"}})
	assert_ne(_screen.sheet.summary(), before)
	await _press(["%Versions", "Before something was removed"])
	assert_eq(_screen.sheet.summary(), before)


func test_each_device_rolls_opens_and_backs_out():
	for device in Player.Device.values():
		await _stage("tabletop_core")
		var player = Player.new(input, device)
		watch_signals(_screen.sheet)
		await player.press(_screen.get_node("%Tab1"))
		await player.press(Tabletop.button(_screen, "Roll: Arcana"))
		assert_eq(get_signal_parameters(_screen.sheet, "rolled")[0].expression, "1d20 + 6")
		await player.press(_screen.get_node("%Tab0"))
		await player.press(_screen.get_node("%HealthPanel/%Health"))
		for called in ["One more", "One more", "Heal"]:
			await player.press(Tabletop.button(_screen, called))
		assert_eq(_screen.sheet.hit_points(), 20)
		await player.press(_screen.get_node("%Rest"))
		await input.press_pad(JOY_BUTTON_B)
		assert_false(_screen.get_node("%Dialog").visible)
		assert_true(_screen.get_node("%HealthPanel").visible)
		_screen.free()


func test_stepping_a_number_too_large_to_hold_starts_again():
	await _stage("tabletop_hit_points")
	await input.type_text("9".repeat(20))
	var field = get_viewport().gui_get_focus_owner()
	await _press(["One more"])
	assert_eq(field.text, "1")


func test_the_spell_list_scrolls_on_a_constant_number_of_nodes():
	await _stage("tabletop_spellbook")
	var nodes = Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	var names = {}
	await Player.new(input, Player.Device.GAMEPAD).move_focus_to(Tabletop.button(_screen, "Alarm"))
	for _step in 70:
		await input.press_pad(JOY_BUTTON_DPAD_DOWN)
		names[get_viewport().gui_get_focus_owner().accessibility_name] = true
	assert_eq(names.size(), 70)
	assert_eq(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), nodes)
	assert_lt(_screen.get_node("%Picker/%Canvas").get_child_count(), 30)


func test_the_tray_rolls_names_a_mistake_docks_anywhere_and_keeps_a_log():
	await _stage("tabletop_core")
	watch_signals(_screen.sheet)
	await _press(["%Advantage", "%Tab1", "Roll: Stealth", "%Dice"])
	assert_eq(get_signal_parameters(_screen.sheet, "rolled")[0].expression, "2d20kh1 + 3")
	await input.click(_screen.get_node("%Tray/%Expression"))
	await _type("2d6 +* 1")
	assert_string_contains(_screen.get_node("%News").text, "character 6")
	var sides = []
	for _side in 4:
		await _press(["%Tray/%Dock"])
		var place = _screen.get_node("%Tray").get_global_rect().get_center() - _screen.size / 2
		sides.append(Vector2i((place / 140).clampf(-1, 1)))
	assert_eq(sides, [Vector2i.LEFT, Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN])
	await _press(["%Last/%Main"])
	assert_true(_screen.get_node("%Picker").is_ancestor_of(Tabletop.button(_screen, "2d6 + 3")))


func test_items_complete_as_they_are_typed_and_a_refusal_keeps_what_was_typed():
	await _stage("tabletop_inventory")
	await _press(["Buy or add"])
	await _choose("arrows")
	await _press(["Buy or add"])
	await _type("[b]Torch (3)")
	assert_eq(Tabletop.button(_screen, "Arrow").owner.get_node("%Value").text, "× 20")
	await _press(["[b]Torch (3)", "Edit"])
	await input.press_key(KEY_BACKSPACE)
	await _press(["Save"])
	assert_string_contains(_screen.get_node("%Dialog/%News").text, "needs a name")
	assert_true(_screen.get_node("%Dialog").visible)


func test_a_portrait_keeps_its_shape_and_a_wrong_file_is_named():
	await _stage("tabletop_background")
	Image.create_empty(2000, 500, false, Image.FORMAT_RGB8).save_jpg("user://wide.jpg")
	await _press(["Portrait"])
	_screen.get_node("%Pictures").hide()
	_screen.get_node("%Pictures").file_selected.emit("user://wide.jpg")
	var portrait = _screen.get_node("%Portrait")
	assert_eq(
		[portrait.texture.get_size(), portrait.stretch_mode],
		[Vector2(512, 128), TextureRect.STRETCH_KEEP_ASPECT_CENTERED]
	)
	_screen.get_node("%Pictures").file_selected.emit("res://project.godot")
	assert_string_contains(_screen.get_node("%News").text, '"project.godot" is not a PNG')


func test_a_source_is_switched_on_for_one_character():
	Files.write(
		"user://sources/ours/source.json",
		'{"id": "ours", "name": "Our Table", "ruleset": "tabletop"}'
	)
	Files.write("user://sources/ours/items.json", '[{"id": "spork", "name": "Spork"}]')
	await _stage("tabletop_build")
	await _press(["Sources", "Our Table", "%Picker/%Close", "%Tab4", "Buy or add"])
	await input.type_text("spor")
	assert_not_null(Tabletop.button(_screen, "Spork"))


## Takes the first match in a picker, and leaves it.
func _choose(text):
	await _type(text)
	if _screen.get_node("%Picker").visible:
		await _press(["%Picker/%Close"])


func _next(text):
	await _press(["%Next"])
	await _type(text)


## Follows Next, taking the first option that is open each time.
func _settle():
	for _pick in 60:
		if not _screen.get_node("%Picker").visible:
			if not _screen.get_node("%Next").visible or _screen.get_node("%Next").text == "Play":
				return
			await _press(["%Next"])
		await wait_frames(3)
		var rows = _screen.get_node("%Picker/%Canvas").get_children().filter(
			func(row): return row.visible
		)
		var options = rows.map(func(row): return row.get_node("%Main"))
		await input.click(
			options.filter(func(box): return not box.disabled and not box.button_pressed)[0]
		)
	fail_test("the decisions never ended")


## The disk goes by the clock, which game time runs ahead of.
func _is_saved_soon(text):
	for _tenth in 50:
		await wait_seconds(0.1)
		OS.delay_msec(10)
	return text in FileAccess.get_file_as_string(SAVE)


func test_a_note_that_is_being_written_is_not_dropped_without_a_word():
	await _stage("tabletop_note")
	var dialog = _screen.get_node("%Dialog")
	var prose = dialog.find_children("*", "TextEdit", true, false).filter(
		func(field): return field.is_visible_in_tree()
	)[0]
	await input.click(prose)
	await input.type_text("And a boat.")
	await _press(["%Dialog/%Close"])
	await wait_frames(3)
	assert_true(dialog.visible)
	assert_string_contains(prose.text, "And a boat.")
	assert_string_contains(dialog.get_node("%News").text, "has not been saved")
	await _press(["%Dialog/%Close"])
	await wait_frames(3)
	assert_false(dialog.visible)


func test_enter_picks_from_what_was_typed_in_the_same_frame():
	await _stage("tabletop_inventory")
	await _press(["Buy or add"])
	var filter = _screen.get_node("%Picker/%Filter")
	filter.text = "Greataxe"
	filter.text_submitted.emit(filter.text)
	await _press(["%Picker/%Close"])
	assert_ne(Tabletop.button(_screen, "Greataxe"), null)
