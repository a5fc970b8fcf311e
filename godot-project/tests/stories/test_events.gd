extends "res://tests/support/story_test.gd"
## Story events, in the real main scene.

const MATE = {"roles": [{"id": "mate"}]}


func test_whoever_steps_forward_sets_the_chance_and_is_the_one_who_acts():
	var test = {"test": {"skill": "stealth", "difficulty": 1}, "failure": {"text": "{name} did not."}}
	var sequel = {"sequel": {"event": "gate", "after": 0}}
	var lesson = _choice("Practise", [{"train": ["stealth", 500]}, sequel], {"by": "leader"})
	var gate = _event("gate", [_choice("Creep by", [], test)], MATE)
	gate.occurs = "when_scheduled"
	for device in Player.Device.values():
		var state = _at([_event("lesson", [lesson], MATE), gate])
		state.send({"answer": 0})
		state.send("move_on")
		await _play(state)
		var player = Player.new(input, device)
		var rows = _pilot.node("Volunteers").get_children().filter(func(row): return row.visible)
		var names = rows.map(func(row): return row.accessibility_name)
		var terms = []
		for row in rows:
			await player.press(row)
			await wait_frames(2)
			terms.append(_text("Choice0/%Terms"))
			assert_eq(rows.filter(func(each): return each.button_pressed), [row])
		assert_eq(rows.size(), 3)
		assert_eq(terms[0], terms[1], "the leader is the best at it")
		assert_true(terms[1].begins_with(names[1]) and terms[2].begins_with(names[2]), str(terms))
		assert_gt(terms[1].to_int(), terms[2].to_int())
		await player.press(_pilot.node("Choice0"))
		await wait_frames(2)
		assert_true(_text("Outcome").begins_with(names[2] + " did"), _text("Outcome"))


func test_a_choice_shows_its_stakes_and_the_stage_shows_the_faces_of_the_cast():
	var test = {
		"test": {"skill": "stealth", "difficulty": 1},
		"failure": {"text": "No.", "brings": [{"fight": ["levy"]}]}
	}
	var choices = [_choice("Beg", [{"supplies": 3}]), _choice("Steal", [{"ore": 41}], test)]
	var cast = {"roles": [{"id": "first"}, {"id": "second"}], "speakers": ["tollman"]}
	await _play(_at([_event("gate", choices, cast)]))
	assert_eq(_text("Choice0/%Stakes"), "Supplies +3")
	assert_eq(_text("Choice1/%Stakes"), "If it works: Ore +41\nIf not: A fight: Levy")
	for place in 2:
		var person = Session.state.company[place + 1].name
		assert_true(person.begins_with(_text("Member%d/%%Name" % place)), person)
	assert_string_contains(_text("Outsider0/%Name"), "Tollman")
	var faces = _faces(_pilot.node("Backdrop").get_parent())
	assert_eq(faces.map(faces.count), [1, 1, 1], "three faces, and no two alike")
	var supplies = Session.state.supplies
	await _press(["Choice0"])
	assert_eq([_text("Brought"), Session.state.supplies], ["Supplies +3", supplies + 3])


func test_a_hidden_choice_does_not_shift_which_one_is_sent():
	var choices = [
		_choice("Hidden", [{"ore": 1}], {"when": [{"day": 50}]}),
		_choice("Second", [{"ore": 20}]),
		_choice("Third", [{"ore": 300}]),
	]
	for case in [["Choice0", "Second", 20], ["Choice1", "Third", 300]]:
		await _play(_at([_event("gate", choices)]))
		assert_eq([_text(case[0] + "/%Title"), _pilot.node("Choice2").visible], [case[1], false])
		var ore = Session.state.ore
		await _press([case[0]])
		assert_eq(Session.state.ore, ore + case[2])


func test_a_sequel_is_labelled_on_the_sky_map_and_begins_on_arrival():
	var waits = {"waits": {"event": "old_friend", "within": 90}}
	var sequel = _event("old_friend", [_choice("Wave", [])], {"occurs": "when_scheduled"})
	await _play(_at([_event("letter", [_choice("Agree", [waits])]), sequel]))
	await _press(["Choice0", "Onward"])
	await _pilot.wait(1.0)
	await _press(["Course"])
	var marked = _pilot.rows().filter(func(row): return "Old Friend" in str(Shown.texts(row)))
	assert_eq(marked.size(), 1, str(Shown.texts(_pilot.node("MenuSheet"))))
	for _leg in 6:
		await _pilot.choose(marked[0])
		await _pilot.choose(_pilot.rows()[0])
		await _pilot.wait_for_stillness()
		if Session.state.saga.event == "trial:old_friend":
			break
		await _pilot.see_off_stories()
		await _press(["Course"])
		marked = _pilot.rows().filter(func(row): return "Old Friend" in str(Shown.texts(row)))
	await _pilot.wait(1.0)
	assert_eq([_screen_class(), _text("Title")], ["EncounterScreen", "Old Friend"])
