extends "res://tests/support/story_test.gd"
## What a victory brings: rewards, perks, marks and ties, and the joint moves of those ties.

const TECHNIQUES = ["rally", "cleave", "riposte", "snare"]


func test_a_victory_leads_to_the_rewards_and_then_to_the_perks():
	for device in [Player.Device.MOUSE, Player.Device.GAMEPAD]:
		var state = Samples.scenario({"day": 4, "perks": 1, "foes": ["levy", "camp_hound"]})
		while state.send({"battle": "auto"}).ok:
			pass
		await _play(state)
		var player = Player.new(input, device)
		await player.press(_pilot.node("Ending/%Continue"))
		await _pilot.wait(1.0)
		await _pilot.see_off_stories(player.press, ["EncounterScreen"])
		assert_eq([_screen_class(), _text("Title")], ["OfferScreen", "The spoils"])
		await _pilot.wait(0.6)
		await player.press(_pilot.node("Card1"))
		await _pilot.wait(0.6)
		assert_string_contains(_text("Title"), "has learned something")
		assert_eq(_faces(_game.get_child(-1)).size(), 1)
		var perk = _text("Card2/%Title")
		assert_does_not_have(_perks(), perk)
		await player.press(_pilot.node("Card2"))
		assert_has(_perks(), perk)
		await _pilot.see_off_stories(player.press)
		assert_eq(_screen_class(), "SkyMap")


func test_a_second_press_of_accept_takes_no_card_unseen():
	await _play(Samples.scenario({"perks": 2}))
	await _pilot.wait(0.6)
	for _press in 2:
		await input.press_key(KEY_ENTER)
	assert_eq(_perks().size(), 1)
	await _pilot.wait(0.6)
	await input.press_key(KEY_ENTER)
	assert_eq(_perks().size(), 2)


func test_a_mark_or_a_tie_shows_on_the_victory_card_with_a_face():
	await _play(Samples.after_a_deed())
	var deeds = _pilot.node("Ending/%Deeds").get_children()
	assert_gt(deeds.size(), 0)
	for deed in deeds:
		var called = deed.get_node("%Title").text.get_slice(": ", 1)
		assert_string_contains(str(Samples.marks_and_ties(Session.state)), called)
		assert_ne(deed.get_node("%Text").text, "")
		assert_gt(_faces(deed).size(), 0)


func test_joint_moves_follow_four_techniques_under_powers_and_say_why_they_are_disabled():
	for menu in [["radial", "RadialMenu"], ["retro", "RetroList"]]:
		for size in Stages.SIZES:
			Session.settings.battle_menu = menu[0]
			await _play(_in_battle_with_a_friend_and_a_rival(), size)
			await _press([menu[1] + "/%Entry1"])
			await _pilot.wait(0.3)
			var cards = _pilot.node("Choices/%Cards").get_children().filter(
				func(card): return card.visible
			)
			assert_eq(cards.size(), 6)
			assert_eq(LayoutCheck.problems(_game.get_child(-1)), [], "%s at %s" % [menu[0], size])
			var reasons = cards.slice(4).map(func(card): return card.get_node("%Reason"))
			assert_true(cards[4].disabled and cards[5].disabled)
			assert_true(reasons.all(func(reason): return reason.is_visible_in_tree()))
			var told = str(reasons.map(func(reason): return reason.text)).to_lower()
			assert_string_contains(told, "stand beside ")
			assert_string_contains(told, "stand away from ")
			await Player.new(input, Player.Device.GAMEPAD).move_focus_to(cards[5])
			await wait_frames(10)
			var frame = _pilot.node("Choices").find_child("Scroll").get_global_rect().grow(1.0)
			assert_true(frame.encloses(cards[5].get_global_rect()), "%s at %s" % [menu[0], size])


## It is the leader's turn. The friend stands too far off, and the rival too near.
func _in_battle_with_a_friend_and_a_rival():
	var drilled = {"id": "drilled", "name": "Drilled", "blurb": "Four moves.", "group": "acquired"}
	drilled.effects = TECHNIQUES.map(func(id): return {"op": "action", "to": id})
	var brings = [
		{"trait": "drilled"}, {"tie": ["back_to_back", "friend"]}, {"tie": ["bad_blood", "rival"]}
	]
	var roles = {"roles": [{"id": "friend"}, {"id": "rival"}]}
	var state = _at([_event("drill", [_choice("Drill", brings, {"by": "leader"})], roles)], [drilled])
	for command in [{"answer": 0}, "move_on"]:
		assert_eq(state.send(command).errors, [])
	var cells = [{"lane": 0, "rank": 2}, {"lane": 2, "rank": 0}, {"lane": 0, "rank": 1}]
	for person in 3:
		Samples.order(state, {"assign": {"person": person, "to": "party"}})
	for person in 3:
		Samples.order(state, {"set_formation": {"person": person, "cell": cells[person]}})
	state.send({"fight": {"foes": ["levy"], "danger": 1}})
	assert_eq(state.battle.party.map(func(fighter): return fighter.cell), cells)
	for _turn in 5:
		if state.battle.actor != state.battle.party[0].id:
			state.send({"battle": {"use": {"action": "defend"}}})
	return state


func _perks():
	var perks = []
	for sheet in Session.state.company:
		perks += sheet.view().perks.map(func(perk): return perk.label)
	return perks
