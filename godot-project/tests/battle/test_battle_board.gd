extends GdextTest

const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

## Where a hedge mage begins.
const START = {"lane": 1, "rank": 1}

var _screen
var _state


func after_each():
	Session.state = null
	Session.settings.battle_speed = 100
	Session.settings.reduced_motion = false


func test_a_script_sees_cells_and_threats_and_can_step_and_play_a_turn():
	_state = Samples.new_campaign("Maren")
	_state.send({"fight": {"foes": ["levy"], "danger": 1}})
	assert_eq(_state.battle.party[0].cell, START)
	assert_eq(_state.battle.foes[0].cell, {"lane": 1, "rank": 0})
	assert_has(_state.battle.foes[0].threatens, START)
	assert_true(_state.send({"battle": {"step": {"lane": 1, "rank": 0}}}).ok)
	assert_eq(_state.battle.party[0].cell, {"lane": 1, "rank": 0})
	var off_the_board = _state.send({"battle": {"step": {"lane": 3, "rank": 0}}})
	assert_string_contains(off_the_board.errors[0], "0, 1 or 2")
	var before = _state.digest()
	assert_true(_state.send({"battle": "auto"}).ok)
	assert_ne(_state.digest(), before)


func test_each_device_steps_and_strikes_on_the_board_at_each_size():
	for size in Stages.SIZES:
		for device in Player.Device.values():
			await _fight(["bog_troll", "levy"], size)
			var player = Player.new(input, device)
			await player.press(_ours(1, 2))
			await wait_frames(4)
			assert_eq(_state.battle.party[0].cell, {"lane": 1, "rank": 2}, str([size, device]))
			await wait_seconds(0.3)
			var target = _cell_of(_state.battle.foes[1])
			await player.press(target)
			if device == Player.Device.TOUCH:
				await wait_frames(4)
				assert_string_contains(_node("Preview").text, "Levy: ")
				await player.press(target)
			await wait_frames(4)
			assert_string_contains(_node("Message").text, "tackles Levy")
			_screen.free()


func test_the_steering_keys_step_and_cancel_takes_the_step_back_before_it_pauses():
	await _fight(["levy"])
	watch_signals(_screen)
	await input.press_key(KEY_W)
	assert_eq(_state.battle.party[0].cell, {"lane": 0, "rank": 1})
	await input.press_key(KEY_ESCAPE)
	assert_eq(_state.battle.party[0].cell, START)
	assert_signal_emit_count(_screen, "pause_requested", 0)
	await input.press_key(KEY_ESCAPE)
	assert_signal_emit_count(_screen, "pause_requested", 1)


func test_a_step_that_is_too_far_says_why():
	await _fight(["levy"])
	await input.click(_ours(0, 0))
	await wait_frames(2)
	assert_eq(_state.battle.party[0].cell, START)
	assert_string_contains(_node("Hint").text, "a cell beside")


func test_a_foe_is_pressed_by_its_body_and_not_only_by_its_cell():
	await _fight(["bog_troll"])
	var cell = _cell_of(_state.battle.foes[0]).get_global_rect()
	await input.click_at(cell.get_center() + Vector2.UP * 1.2 * cell.size.y)
	assert_string_contains(_node("Message").text, "tackles Bog Troll")


func test_pointing_previews_a_step_and_changes_nothing():
	await _fight(["levy"])
	var before = _state.digest()
	assert_string_contains(_ours(1, 1).accessibility_name, "harm lands before your next turn")
	await input.hover(_ours(0, 1))
	await wait_frames(2)
	assert_string_contains(_node("Aftermath").text, "Levy hits Maren for")
	await input.hover(_ours(1, 2))
	await wait_frames(2)
	assert_eq(_node("Preview").text, "Then no blow lands before your next turn.")
	assert_false(_node("Aftermath").visible, "good news is not set as a warning")
	assert_eq(_state.digest(), before)


func test_no_sheet_covers_the_board_or_the_preview():
	for size in Stages.SIZES:
		for stage in ["battle_powers", "battle_targets", "battle_goods"]:
			get_window().size = size
			_screen = await Stages.put_on(stage, self)
			await wait_frames(10)
			var sheet = _screen.find_child("Choices").find_child("Window").get_global_rect()
			for uncovered in [_node("Board"), _screen.find_child("MessageBox")]:
				assert_false(sheet.intersects(uncovered.get_global_rect()), str([stage, size]))
			_screen.free()


func test_auto_plays_until_it_is_stopped():
	await _fight(["shieldbearer", "shieldbearer"])
	await input.click(_node("Auto"))
	await wait_frames(3)
	var after_one_turn = _state.digest()
	await wait_until(func(): return _state.digest() != after_one_turn, 20)
	assert_eq(_node("Auto").text, "Stop")
	await input.press_key(KEY_ESCAPE)
	var stopped = _state.digest()
	await wait_seconds(8)
	assert_eq([_state.digest(), _node("Auto").text], [stopped, "Auto"])


func test_a_faster_battle_speed_shortens_the_playback():
	var frames = []
	var settings = await mount(load(Stages.SETTINGS).instantiate())
	for speed in ["Speed0", "Speed2"]:
		settings.show()
		await wait_frames(10)
		await input.click(settings.get_node("%" + speed))
		settings.hide()
		await _fight(["levy"])
		await input.click(_node("RadialMenu/%Entry0"))
		await wait_frames(2)
		frames.append(0)
		while _node("RadialMenu").modulate.a < 1.0:
			await wait_frames(1)
			frames[-1] += 1
		_screen.free()
	assert_eq(Session.settings.battle_speed, 300)
	assert_lt(2 * frames[1], frames[0])


func test_a_blow_shakes_the_board_unless_motion_is_reduced():
	for is_reduced in [false, true]:
		Session.settings.reduced_motion = is_reduced
		await _fight(["levy"])
		await input.click(_node("RadialMenu/%Entry0"))
		var farthest = 0.0
		for _frame in 180:
			await wait_frames(1)
			farthest = maxf(farthest, _node("Board/%Scenery").position.length())
		assert_eq(farthest == 0.0, is_reduced)
		_screen.free()


func test_a_fight_that_can_not_be_lost_offers_to_resolve_with_its_cost():
	_state = Samples.veteran()
	for _night in 3:
		Samples.order(_state, {"rest": "long"})
		Samples.see_off_events(_state)
	_state.send({"fight": {"foes": ["levy"], "danger": 1}})
	_state.fleet_position = _state.fleet_position
	_state.send({"fight": {"foes": ["puffcap"], "danger": 1}})
	await _open(Vector2i(1280, 720))
	assert_string_contains(_node("Resolve").text, "Resolve: ")
	await input.click(_node("Resolve"))
	await wait_frames(4)
	assert_eq([_state.battle.verdict, _node("Ending").visible], ["victory", true])


func test_the_formation_and_the_techniques_are_chosen_in_camp():
	_state = Samples.new_campaign("Maren")
	var camp = load(Stages.CAMP).instantiate()
	camp.state = _state
	await mount(camp, Vector2i(1920, 1080))
	await input.click(camp.get_node("%Tab7"))
	for row in ["Back, far lane: Empty", "Witchfire"]:
		await wait_frames(4)
		await input.click(Stages.row_of(camp, row))
		await wait_frames(4)
		await input.click(camp.get_node("%Detail/%Action0"))
	_state.send({"fight": {"foes": ["levy"], "danger": 1}})
	assert_eq(_state.battle.party[0].cell, {"lane": 0, "rank": 2})
	var witchfire = {"use": {"action": {"technique": "witchfire"}, "target": 1}}
	assert_string_contains(_state.send({"battle": witchfire}).errors[0], "did not bring")


func _fight(foes, size = Vector2i(1280, 720)):
	_state = Samples.new_campaign("Maren")
	_state.send({"fight": {"foes": foes, "danger": 1}})
	await _open(size)


func _open(size):
	get_window().size = size
	_screen = autofree(load(Stages.BATTLE).instantiate())
	_screen.state = _state
	add_child(_screen)
	await wait_frames(20)


func _ours(lane, rank):
	return _node("Board/%%Cell%d" % (6 * lane + 2 - rank))


func _cell_of(foe):
	return _node("Board/%%Cell%d" % (6 * foe.cell.lane + 3 + foe.cell.rank))


func _node(path):
	return _screen.get_node("%" + path)
