extends GdextTest

const Stages = preload("res://tools/stages.gd")

var _screen: CharacterCreation


func test_it_opens_on_the_first_race_and_calling():
	await _open()
	assert_true(_node("Race0").button_pressed and _node("Calling0").button_pressed)
	assert_eq(_texts(["Nameplate", "Lineage"]), ["Nameless", "Human · Sellsword"])
	assert_eq(_texts(["Count", "Points"]), ["0 of 2 chosen", "points left: 3"])
	assert_eq(_node("Error").text, _screen.draft.errors(_screen.origin, _screen.world)[0])
	assert_true(_node("Enter").disabled)
	assert_ne(_screen.draft.character_seed, 0)
	assert_eq(_screen.size, Vector2(1920, 1080))
	assert_null(_screen.find_child("Ab5", true, false))


func test_every_race_and_calling_builds_the_scores_that_were_shown():
	for race in 4:
		for calling in 7:
			await _open()
			_screen.draft.character_seed = race * 7 + calling
			await _click(["Race%d" % race, "Calling%d" % calling])
			await _click(range(6).map(func(index): return "Pool%d" % index))
			await _click(["Bonus%d" % (7 if calling < 4 else 3), "Ab%d/%%Plus" % race, "Ab4/%Plus"])
			await _click(["SuggestName", "Enter"])

			var shown = range(5).map(func(index): return int(_node("Ab%d/%%Value" % index).text))
			var creation = get_signal_parameters(_screen, "creation_confirmed")[0]
			var sheet = NewGame.construct(_screen.origin, _screen.world, creation).state.sheet
			assert_eq(sheet.attributes.values(), shown)
			assert_eq(
				[sheet.race_id, sheet.calling_id], [Races.ids()[race], Callings.ids()[calling]]
			)
			_screen.free()


func test_it_confirms_once_and_only_when_legal():
	await _open()
	await _click(["Enter"])
	_node("Enter").pressed.emit()
	assert_signal_not_emitted(_screen, "creation_confirmed")
	await _click(["Random", "Enter", "Enter"])
	assert_signal_emit_count(_screen, "creation_confirmed", 1)


func test_the_chosen_card_stays_chosen_when_pressed_again():
	await _open()
	await _click(["Race2", "Race2"])
	var pressed = range(4).map(func(index): return _node("Race%d" % index).button_pressed)
	assert_eq(pressed, [false, false, true, false])


func test_what_the_draft_would_refuse_is_disabled_and_says_why():
	await _open()
	_screen.draft.character_seed = 4242
	await _click(["Race1", "Ab0/%Plus", "Ab0/%Plus", "Ab0/%Plus"])
	assert_eq(_texts(["Ab0/%Value", "Ab0/%Rolled"]), ["11", "rolled 8 +3"])
	var before = _screen.draft.to_creation()
	for case in [["Pool3", "granted"], ["Ab1/%Plus", "only 3 points"], ["Ab1/%Minus", "nothing"]]:
		assert_true(_node(case[0]).disabled)
		await input.click(_node(case[0]))
		await input.tap(_node(case[0]))
		await input.press_key(KEY_ENTER)
		await input.press_pad(JOY_BUTTON_A)
		assert_string_contains(_node("Hint").text, case[1])
	assert_eq(_screen.draft.to_creation(), before)


func test_hover_focus_and_a_held_finger_all_explain():
	await _open()
	_screen.draft.character_seed = 4242
	await input.hover(_node("Race1"))
	assert_string_contains(_node("Hint").text, "Gain Perception, Nightsight.")
	await input.press_pad(JOY_BUTTON_DPAD_DOWN)
	await input.press_pad(JOY_BUTTON_DPAD_DOWN)
	assert_string_contains(_node("Hint").text, "Your talent is")
	await input.hold_finger(await input.reveal(_node("Ab1/%Value")), true)
	assert_string_contains(_node("Hint").text, "Dexterity 17: rolled ")


func test_a_name_shows_as_typed():
	await _open()
	await _click(["NameEdit"])
	await input.type_text("[b]%s {0}")
	assert_eq(_texts(["NameEdit", "Nameplate"]), ["[b]%s {0}", "[b]%s {0}"])
	assert_false(_node("Nameplate").can_auto_translate())


func test_typing_starts_in_a_field_reached_by_the_arrows():
	await _open()
	_node("SuggestName").grab_focus()
	await input.press_key(KEY_LEFT)
	await input.type_text("Kay")
	assert_eq(_screen.draft.name, "Kay")


func test_a_typed_seed_rolls_and_a_bad_one_is_named():
	await _open()
	await _click(["SeedEdit"])
	await input.type_text("4242")
	assert_eq(_node("Ab1/%Value").text, "17")
	await input.type_text("x")
	assert_eq(_node("Error").text, "The seed must be a whole number.")
	await _click(["Race0"])
	assert_eq(_node("SeedEdit").text, "4242")
	await _click(["Reroll"])
	assert_eq(_node("SeedEdit").text, str(_screen.draft.character_seed))
	assert_ne(_screen.draft.character_seed, 4242)


func test_an_origin_fixes_the_callings_offered():
	await _open({"build_constraints": {"allowed_callings": ["bloodsworn", "trapper"]}})
	assert_eq(_screen.draft.calling_id, "trapper")
	assert_false(_node("Calling2").visible)
	await _click(["Calling1"])
	assert_eq(_screen.draft.calling_id, "bloodsworn")


func test_an_origin_with_no_calling_says_so():
	await _open({"build_constraints": {"allowed_callings": []}})
	await _click(["Random", "Enter"])
	assert_string_contains(_node("Error").text, "allows no calling")
	assert_signal_not_emitted(_screen, "creation_confirmed")


func test_cancel_closes_the_keypad_and_then_leads_back():
	await _open()
	await _click(["SpellName"])
	await input.press_pad(JOY_BUTTON_B)
	assert_false(_screen.has_node("Keypad"))
	assert_true(_node("SpellName").has_focus())
	await input.press_key(KEY_ESCAPE)
	assert_signal_not_emitted(_screen, "back_requested")
	await input.press_key(KEY_ESCAPE)
	assert_signal_emitted(_screen, "back_requested")


func test_a_swipe_scrolls_without_choosing():
	await _open({}, Vector2i(720, 1280))
	assert_eq(_node("Scroll").scroll_vertical, 0)
	var start = _node("Race3").get_global_rect().get_center()
	await input.swipe(start, start + Vector2(0, -100))
	assert_gt(_node("Scroll").scroll_vertical, 80)
	assert_eq(_screen.draft.race_id, "human")


func test_it_follows_a_resize_there_and_back():
	await _open()
	var bay = _node("Columns").get_child(0)
	get_window().size = Vector2i(720, 1280)
	await wait_frames(6)
	assert_eq(bay.size.x, 720)
	get_window().size = Vector2i(1920, 1080)
	await wait_frames(6)
	assert_eq(bay.size, Vector2(660, 1080))


func test_a_missing_node_is_named():
	_screen = load(Stages.CREATION).instantiate()
	_node("Enter").free()
	await mount(_screen)
	assert_engine_error("needs a Button with the unique name %Enter")


func _open(origin = {}, size = DEFAULT_WINDOW):
	_screen = load(Stages.CREATION).instantiate()
	_screen.origin = origin
	watch_signals(_screen)
	await mount(_screen, size)


func _node(path):
	return _screen.get_node("%" + path)


func _texts(paths):
	return paths.map(func(path): return _node(path).text)


func _click(paths):
	for path in paths:
		if _node(path).is_visible_in_tree():
			await input.click(_node(path))
