extends GdextTest

const Soak = preload("res://tests/soak/soak.gd")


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
