extends "res://tests/support/campaign_test.gd"
## Routes, rests, hunters, paths, sites and ports, in the real main scene.

const Files = preload("res://tests/support/files.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")

var _state: GameState


func before_each():
	Session.settings.hints = false


func after_each():
	Files.remove_all("user://saves")
	Session.state = null


func test_a_destination_shows_its_routes_and_one_is_sailed_by_each_kind_of_input():
	for device in Player.Device.values():
		await _start(Samples.new_campaign("Maren"))
		var player = Player.new(input, device)
		var home = Samples.nearby_planets(_state)[0]
		var before = _state.digest()
		if device == Player.Device.KEYBOARD:
			await _tab_to(_pilot.node("Course"))
		await player.press(_pilot.node("Course"))
		await _pilot.choose(_pilot.row(home.name), player.press)
		await wait_seconds(1.0)
		assert_eq(_pilot.node("MenuSheet/%Title").text, home.name)
		assert_string_contains(_pilot.rows()[0].get_node("%Cost").text, "supplies")
		assert_eq(_state.digest(), before)
		await _pilot.choose(_pilot.rows()[0], player.press)
		await _pilot.wait_for_stillness()
		assert_lt(_state.fleet_position.distance_to(home.position), 5.0)
		assert_eq([_pilot.rows(), _pilot.node("Land").disabled], [[], false])
		_game.free()


func test_time_stands_still_while_the_player_does_nothing():
	await _start(Samples.realm())
	for button in ["Course", "MenuSheet/%Back", "Land"]:
		await _press([button])
		var before = [_state.digest(), _state.actors]
		await wait_seconds(5.0)
		assert_eq([_state.digest(), _state.actors], before, button)


func test_a_menu_stops_a_ship_that_is_under_way_and_cancel_lets_it_sail_on():
	await _start(Samples.new_campaign("Maren"))
	await _pilot.point_at(Vector2(60, 310))
	await _pilot.choose(_pilot.rows()[0])
	await _press(["Ship"])
	var stopped = _state.fleet_position
	await wait_seconds(2.0)
	assert_eq(_state.fleet_position, stopped)
	await input.press_key(KEY_ESCAPE)
	await wait_seconds(0.5)
	assert_false(_pilot.overlay("Pause").visible)
	assert_ne(_state.fleet_position, stopped)


func test_r_previews_a_rest_and_spends_nothing_until_one_is_chosen():
	await _start(Samples.realm())
	var before = _state.digest()
	for key in [KEY_R, KEY_R, KEY_ESCAPE, KEY_R]:
		await input.press_key(key)
		await wait_seconds(0.5)
	assert_eq(_state.digest(), before)
	var ore = _state.ore
	var promised = _pilot.row("Sleep").get_node("%Detail").text
	await _pilot.choose(_pilot.row("Sleep"))
	assert_gt(_state.ore, ore)
	assert_string_contains(promised.to_lower(), "ore +%d" % (_state.ore - ore))
	await _pilot.see_off_stories()
	assert_eq(_pilot.rows(), [])


func test_a_company_that_waits_sees_a_hunter_come_before_it_boards():
	await _start(Samples.new_campaign("Maren"))
	while not _hunters() and _state.day < 30:
		await _pilot.rest("Wait for dawn")
	var gaps = []
	for _hour in 200:
		if _pilot.is_in_battle():
			break
		var hunter = _hunters()[0]
		assert_eq(hunter.keys(), ["id", "kind", "position"])
		gaps.append(hunter.position.distance_to(_state.fleet_position))
		await _pilot.rest("Wait an hour")
	assert_true(_pilot.is_in_battle())
	assert_gt(gaps.size(), 3)
	assert_gt(gaps[0], WorldGen.CHUNK_SIZE)
	assert_lt(gaps[-1], gaps[-2])


func test_camp_gives_way_to_the_battle_when_a_hunter_boards_during_a_craft():
	var state = Samples.new_campaign("Maren")
	state.ore = 2000
	var is_near = func(ship): return ship.position.distance_to(state.fleet_position) < 320.0
	for _hour in 720:
		if not _hunters(state).any(is_near):
			state.send({"wait": {"hours": 1}})
	await _start(state)
	await _press(["Camp", "Tab1"])
	await _choose(["Nailed Boots"])
	await _press(["Detail/%Action0"])
	assert_true(_pilot.is_in_battle())


func test_a_tap_on_the_surface_walks_a_path_and_then_time_stops():
	await _land()
	var goal = Vector2(110, 90)
	var before = _state.digest()
	await input.tap_at(_pilot.node("Terrain").to_global(goal))
	await _pilot.wait_for_stillness()
	await wait_seconds(3.0)
	assert_ne(_state.digest(), before)
	# The camera looks at the leader.
	assert_lt((-_pilot.node("Terrain").position).distance_to(goal), 20.0)


func test_a_site_offers_its_ways_and_is_taken_by_one_that_is_not_force():
	await _land()
	var planet = _state.planet_capture.keys()[0]
	for place in 2:
		await _press(["Places"])
		var site = _pilot.rows()[place].accessibility_name
		await _pilot.walk_by(_pilot.rows()[place])
		assert_eq(_pilot.node("MenuSheet/%Title").text, site)
		assert_gt(_pilot.rows().size(), 1)
		assert_string_contains(_pilot.rows()[0].get_node("%Detail").text, "A battle against")
		var sure = _pilot.rows().filter(
			func(row): return not row.disabled and "sure to work" in row.get_node("%Detail").text
		)
		if sure:
			assert_eq(_state.captured_point_count(planet), 0)
			await _pilot.choose(sure[0])
			break
		await _press(["MenuSheet/%Back"])
	assert_eq([_state.captured_point_count(planet), _state.battle], [1, {}])
	assert_true(_pilot.node("Banner").visible)
	assert_string_contains(_pilot.node("Points").text, "1 of ")


func test_a_module_is_bought_and_fitted_at_a_port():
	await _start(Samples.realm())
	await _press(["Camp", "Tab4"])
	var offer = _rows_under("For sale here")[0]
	var module = offer.accessibility_name
	var ore = _state.ore - offer.get_node("%Value").text.get_slice(" ", 0).to_int()
	assert_lt(ore, _state.ore)
	assert_eq(_rows_under("Fitted"), [])
	await _pilot.press(offer)
	await _press(["Detail/%Action0"])
	assert_eq(_state.ore, ore)
	var fitted = _rows_under("Fitted")
	assert_eq(fitted.map(func(row): return row.accessibility_name), [module])
	assert_eq(fitted[0].get_node("%Value").text, "Maren")
	await _press(["Close", "Ship"])
	assert_not_null(_pilot.row(module))


func _start(state):
	Files.remove_all("user://saves")
	SaveStore.open("user://saves").save("Voyage", state)
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate(), Vector2i(1280, 720))
	_pilot = Pilot.new(input, _game, false)
	await _press(["Continue"])
	await _pilot.wait(1.0)
	_state = Session.state


## The origin is one that the content lacks, so its story does not break in at the first site.
func _land():
	var draft = CreationDraft.new()
	draft.character_seed = 8675309
	Samples.finish(draft, "Maren")
	var state = NewGame.construct({"id": "nobody"}, null, draft.to_creation()).state
	state.ore = 2000
	state.fleet_position = Samples.nearby_planets(state)[0].position
	await _start(state)
	await _press(["Land"])
	await _pilot.wait(2.0)


## The arrows steer, so the keyboard moves the focus with Tab.
func _tab_to(control):
	for _step in 30:
		if not control.has_focus():
			await input.press_key(KEY_TAB)


func _hunters(state = _state):
	return state.actors.filter(func(ship): return ship.kind == "hunter")


func _rows_under(heading):
	return _pilot.node("Scroll").find_children("*", "CardButton", true, false).filter(
		func(row):
			var section = row.get_parent().owner
			return row.is_visible_in_tree() and section.get_node("%Title").text == heading
	)
