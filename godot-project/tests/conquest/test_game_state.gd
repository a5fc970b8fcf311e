extends GdextTest

var _state: GameState


func before_each():
	_state = GameState.new()
	watch_signals(_state)


func test_a_fresh_state_has_no_conquered_planet():
	assert_eq([_state.planet_capture, _state.extractors, _state.ore], [{}, [], 0])
	assert_eq([_state.capture_state("a"), _state.captured_point_count("a")], [{}, 0])
	assert_false(_state.is_planet_conquered("chunk:0:0") or _state.is_point_captured("a", 0))
	assert_false(_state.has_extractor_at("chunk:0:0"))


func test_three_points_conquer_with_one_signal():
	_state.register_capture_points("a", 3)
	for index in [0, 2, 2, -1, 3]:
		_state.mark_point_captured("a", index)
	assert_eq(_state.capture_state("a"), {"captured": [true, false, true], "conquered": false})
	assert_signal_not_emitted(_state, "planet_conquered")
	for index in [1, 1, 0]:
		_state.mark_point_captured("a", index)
	assert_true(_state.is_planet_conquered("a"))
	assert_signal_emit_count(_state, "planet_conquered", 1)
	assert_signal_emitted_with_parameters(_state, "planet_conquered", ["a"])


func test_registering_again_keeps_progress_and_a_bad_total_creates_nothing():
	_state.register_capture_points("a", 2)
	_state.mark_point_captured("a", 1)
	for total in [5, 0, 65, -1]:
		_state.register_capture_points("a", total)
	for total in [0, 65, -1]:
		_state.register_capture_points("b", total)
	_state.mark_point_captured("b", 0)
	assert_eq(_state.planet_capture, {"a": {"captured": [false, true], "conquered": false}})


func test_what_is_read_is_a_copy():
	_state.register_capture_points("a", 1)
	_state.planet_capture["a"]["captured"][0] = true
	_state.capture_state("a")["conquered"] = true
	assert_false(_state.is_planet_conquered("a"))


func test_ore_and_position_are_set_or_refused():
	_state.ore = 40
	_state.ore = -1
	_state.fleet_position = Vector2(-1234.5, 77)
	for position in [Vector2.INF, Vector2(NAN, 0), Vector2(1e30, 0)]:
		_state.fleet_position = position
	assert_eq([_state.ore, _state.fleet_position], [40, Vector2(-1234.5, 77)])


func test_the_world_is_a_function_of_seed_and_chunk():
	var row = func(world_seed):
		return range(-20, 20).map(func(x): return WorldGen.planet_data_at_chunk(world_seed, x, -3))
	var planets = row.call(9)
	assert_eq(planets, row.call(9))
	assert_ne(planets, row.call(10))
	assert_has(planets, {})
	for index in planets.size():
		if planets[index]:
			assert_eq(planets[index].planet_id, "chunk:%d:-3" % (index - 20))
	assert_eq(WorldGen.planet_data_at_chunk(9, 1 << 62, -(1 << 62)), {})
