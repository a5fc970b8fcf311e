extends GdextTest

const Soak = preload("res://tests/soak/soak.gd")
const Trend = preload("res://tests/soak/trend.gd")


## The runner fails it for any logged error, panic or leaked node.
func test_a_short_soak_reaches_every_screen_and_always_finds_the_way_back():
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	var nodes = Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	var soak = Soak.new(game, input, 1)
	await soak.play_a_round(2000)
	soak.tidy()
	assert_eq(soak.problems, [])
	assert_eq(soak.unvisited(), [])
	assert_eq(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), nodes)


func test_the_gate_passes_noise_and_a_warm_up_and_fails_a_megabyte_a_round_every_time():
	var dice = RandomNumberGenerator.new()
	dice.seed = 1
	for _run in 200:
		var steady = range(20).map(func(turn): return mini(turn, 5) * 20 + dice.randf_range(-2, 2))
		for leak in [0, 1]:
			var readings = range(20).map(
				func(turn):
					return {"nodes": 9, "objects": 9, "megabytes": steady[turn] + leak * turn}
			)
			assert_eq(Trend.complaints(readings).size(), leak)
