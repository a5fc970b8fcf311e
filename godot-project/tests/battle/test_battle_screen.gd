extends GdextTest

const LayoutCheck = preload("res://tests/support/layout_check.gd")
const Pilot = preload("res://tests/support/pilot.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

var _screen


func before_each():
	Session.settings.hints = false


func after_each():
	Session.state = null
	Session.settings.style = "parchment"
	Session.settings.reduced_motion = false


func test_cancel_and_back_leave_every_sheet_a_step_at_a_time_without_spending_the_turn():
	await _put_on("battle_crowded")
	var before = _screen.state.battle
	var backs = [
		input.press_key.bind(KEY_ESCAPE),
		input.press_pad.bind(JOY_BUTTON_B),
		input.tap.bind(_node("Choices/%Back"))
	]
	for back in backs:
		for route in [["Wide"], ["Entry1", "Hex"], ["Entry2", "Potions", "Red Draught"]]:
			await _click(_node("RadialMenu/%" + route[0]))
			var titles = [_node("Choices/%Title").text]
			for card in route.slice(1):
				await _click(Stages.row_of(_screen, card))
				assert_does_not_have(titles, _node("Choices/%Title").text)
				titles.push_front(_node("Choices/%Title").text)
			for title in titles:
				assert_eq([_node("Choices").visible, _node("Choices/%Title").text], [true, title])
				await back.call()
				await wait_frames(4)
			assert_false(_node("Choices").visible)
			assert_true(_node("RadialMenu/%" + route[0]).has_focus())
	await _click(_node("RadialMenu/%Entry3"))
	assert_eq(_node("RadialMenu/%Entry0/%Label").text, "Fight on")
	await backs[0].call()
	assert_eq(_node("RadialMenu/%Entry0/%Label").text, "Defend")
	assert_eq(_screen.state.battle, before)


func test_the_menu_under_an_open_sheet_does_nothing():
	await _put_on("battle_targets")
	var before = _screen.state.battle
	_node("RadialMenu/%Entry0").pressed.emit()
	await wait_frames(3)
	assert_eq(_screen.state.battle, before)


func test_a_card_that_can_not_be_used_says_why_and_never_fires():
	var state = Samples.veteran()
	Samples.order(state, {"set_techniques": {"person": 0, "techniques": ["unpick", "hex"]}})
	state.send({"fight": {"foes": ["shieldbearer", "shieldbearer"], "danger": 1}})
	var unpick = {"action": {"technique": "unpick"}, "target": state.battle.foes[0].id}
	state.send({"battle": {"use": unpick}})
	while state.battle.actor != 0:
		state.send({"battle": {"use": {"action": "defend"}}})
	await _open(state)
	await _click(_node("RadialMenu/%Entry1"))
	var card = Stages.row_of(_screen, "Unpick")
	assert_eq(card.get_node("%Reason").text, "Ready in 4 turns")
	var before = _screen.state.battle
	for device in Player.Device.values():
		await Player.new(input, device).press(card)
		assert_string_contains(_node("Choices/%Title").text, "powers")
	assert_eq(_screen.state.battle, before)


func test_a_foe_on_the_stage_can_be_clicked_as_the_target():
	await _put_on("battle_targets")
	var cell = _screen.state.battle.foes[3].cell
	await _click(_node("Board/%%Cell%d" % (6 * cell.lane + 3 + cell.rank)))
	assert_string_contains(_node("Message").text, "tackles Gloam")


func test_the_message_types_shows_more_and_is_skipped_without_giving_a_command():
	await _put_on("battle")
	await input.click(_node("RadialMenu/%Entry0"))
	var settled = _screen.state.battle
	await input.press_key(KEY_ENTER)
	assert_eq([_node("Message").visible_ratio, _node("More").visible], [1.0, true])
	var first = _node("Message").text
	await input.click_at(Vector2(900, 300))
	assert_ne(_node("Message").text, first)
	assert_lt(_node("Message").visible_ratio, 1.0)
	assert_false(_node("More").visible)
	await _sit_through()
	assert_eq(_screen.state.battle, settled)
	assert_string_contains(
		_node("Board/%Cell7").accessibility_name,
		"%d/%d" % [settled.party[0].health, settled.party[0].max_health]
	)


func test_pips_and_the_bar_follow_the_foes_and_the_card_counts_the_loot():
	await _put_on("battle")
	assert_eq([_pip(0), _pip(1), _node("Pip2").visible], ["PipStanding", "PipStanding", false])
	var state = _screen.state
	_burn(2)
	await wait_seconds(0.4)
	assert_eq([_pip(0), _pip(1)], ["PipStanding", "PipBeaten"])
	assert_between(_node("Progress").ratio, 0.2, 0.5)
	while not state.battle.verdict:
		state.send({"battle": "auto"})
	await wait_seconds(0.6)
	assert_eq([_node("Ending/%Title").text, _node("Ending/%Ore").text], ["Victory", str(state.ore)])
	assert_string_contains(_node("Ending/%Growth0").text, "arcana +")
	watch_signals(_screen)
	await _click(_node("Ending/%Continue"))
	assert_signal_emit_count(_screen, "finished", 1)
	assert_eq(state.battle, {})


func test_a_critical_clock_blinks_in_monochrome_styles_and_changes_shape_under_reduced_motion():
	var blinked = []
	for style in ThemeBuilder.style_ids():
		for is_reduced in [false, true]:
			Session.settings.style = style
			Session.settings.reduced_motion = is_reduced
			await _put_on_a_critical_clock()
			var dimmest = 1.0
			for _frame in 32:
				await wait_frames(1)
				dimmest = minf(dimmest, _node("Clock").modulate.a)
			var is_reshaped = _node("Clock/%Face").texture.resource_path.ends_with("alarm.svg")
			assert_eq(is_reshaped, dimmest == 1.0, style)
			if dimmest < 1.0:
				assert_almost_eq(dimmest, 0.25, 0.04)
				blinked.append([style, is_reduced])
			_screen.free()
	assert_eq(blinked, [["chalk", false], ["phosphor", false], ["pocket", false]])


func test_nothing_scrolls_at_full_size():
	for stage in Array(Stages.names()).filter(func(id): return id.begins_with("battle")):
		await _put_on(stage)
		assert_false(LayoutCheck.scrolls(_screen), stage)
		_screen.free()


func test_a_hunter_takes_the_sky_to_a_battle_and_back():
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	var pilot = Pilot.new(input, game, false)
	await pilot.set_out()
	# On the gentlest difficulty the campaign goes on, whoever wins.
	assert_true(Session.state.send({"set_difficulty": "gentle"}).ok)
	for _day in 60:
		if not pilot.is_in_battle():
			await pilot.rest("Wait for dawn")
	assert_string_contains(pilot.node("Title").text, "The Distraint")
	await pilot.fight()
	await pilot.see_off_stories()
	assert_true(game.get_child(-1).is_class("SkyMap"))


func _put_on(stage):
	get_window().size = Vector2i(1920, 1080)
	_screen = autofree(await Stages.put_on(stage, self))
	await wait_frames(20)


func _open(state):
	get_window().size = Vector2i(1920, 1080)
	_screen = autofree(load(Stages.BATTLE).instantiate())
	_screen.state = state
	add_child(_screen)
	await wait_frames(20)


func _put_on_a_critical_clock():
	var state = Samples.veteran()
	state.send({"fight": {"foes": ["camp_hound", "camp_hound", "camp_hound"], "danger": 1}})
	_screen = autofree(load(Stages.BATTLE).instantiate())
	_screen.state = state
	add_child(_screen)
	while not state.battle.verdict and int(_node("Clock/%Caption").text) > 10:
		state.send({"battle": {"use": {"action": "defend"}}})
		await wait_frames(2)
	assert_eq(_node("Clock/%Face").tone, "danger")


func _burn(foe):
	for _cast in 5:
		if _screen.state.battle.foes[foe - 1].is_out:
			return
		_screen.state.send(
			{"battle": {"use": {"action": {"technique": "witchfire"}, "target": foe}}}
		)


func _sit_through():
	await wait_until(func(): return _node("RadialMenu").modulate.a == 1.0, 30.0)
	await wait_seconds(0.3)


func _click(control):
	await input.click(control)
	await wait_frames(4)


func _pip(place):
	return str(_node("Pip%d" % place).theme_type_variation)


func _node(path):
	return _screen.get_node("%" + path)
