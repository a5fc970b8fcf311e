extends GdextTest

const Files = preload("res://tests/support/files.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")
const Work = preload("res://tests/support/work.gd")


func after_each():
	Files.remove_all("user://saves")
	Session.state = null


func test_no_menu_does_any_work_while_it_waits():
	get_window().size = Vector2i(1280, 720)
	for stage in Stages.names():
		if stage.get_slice("_", 0) not in ["sky", "surface", "world"]:
			var screen = await Stages.put_on(stage, self)
			# A battle's figures idle, unless motion is reduced.
			var idling = [screen.get_node("%Board/%Figures")] if screen is BattleScreen else []
			await wait_until(func(): return _at_work(screen) == idling, 20)
			assert_eq(_at_work(screen), idling, stage)
			screen.free()


func test_a_battle_does_no_work_while_it_waits_under_reduced_motion():
	Session.settings.reduced_motion = true
	var screen = autofree(await Stages.put_on("battle", self))
	await wait_seconds(1)
	Session.settings.reduced_motion = false
	assert_eq(_at_work(screen), [])


func test_the_game_sleeps_at_the_title_and_under_the_pause_menu():
	SaveStore.open("user://saves").save("Idle", Samples.realm())
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	await wait_seconds(1)
	assert_eq(_at_work(game) + _at_work(Session), [])
	await input.click(game.get_child(-1).get_node("%Continue"))
	assert_has(_at_work(game), game.get_child(-1))
	await input.press_key(KEY_ESCAPE)
	await wait_seconds(1)
	assert_eq(_at_work(game) + _at_work(Session), [])


func test_a_resting_mouse_leaves_no_timer_and_raises_no_tooltip():
	get_window().size = Vector2i(1920, 1080)
	var screen = autofree(await Stages.put_on("creation", self))
	await wait_seconds(1)
	var place = screen.get_node("%Reroll").get_global_rect().get_center()
	var objects = Performance.get_monitor(Performance.OBJECT_COUNT)
	for move in 200:
		await input.move_mouse(place + Vector2(10 * (move % 2), 0))
	await wait_seconds(5)
	assert_lt(Performance.get_monitor(Performance.OBJECT_COUNT) - objects, 100)
	assert_ne(screen.get_node("%Reroll").tooltip_text, "")
	assert_eq(get_viewport().get_embedded_subwindows(), [])


func _at_work(top):
	return Work.nodes_at_work(top)
