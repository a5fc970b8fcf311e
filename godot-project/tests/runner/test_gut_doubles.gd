extends "probing.gd"

const PurseScene = preload("samples/Purse.tscn")


func test_a_double_does_nothing_and_a_partial_double_does_the_usual():
	var whole = double(Purse).new("a coin")
	assert_eq([whole.pay(1), whole.opened_with, whole.currency()], [null, "a coin", "marks"])
	var partial = add_child_autofree(partial_double(Purse).new())
	assert_eq([partial.pay(1), partial.count_out()], ["1 to guild", 2])
	assert_eq(partial.pay_all(1, 2, 3), [1, 2, 3])
	assert_eq(await partial.count_slowly(), 3)


func test_the_most_particular_stub_wins():
	var first = double(Purse).new()
	var second = double(Purse).new()
	stub(first, "pay").when_passed(7).to_return("seven")
	stub(first.pay.bind(8, "inn")).to_call_super()
	stub(first.pay).to_call(func(amount, payee): return payee + str(amount))
	stub(Purse, "pay").to_return("any purse")
	var answers = [first.pay(7), first.pay(8, "inn"), first.pay(8), second.pay(7)]
	assert_eq(answers, ["seven", "8 to inn", "guild8", "any purse"])


func test_stubs_reach_the_calls_that_an_object_makes_to_itself():
	var partial = partial_double(Purse).new()
	stub(partial.pay).param_defaults([0, "inn"])
	assert_eq(partial.pay_twice(1), ["1 to inn", "1 to inn"])
	stub(partial.pay).to_do_nothing()
	assert_eq(partial.pay_twice(1), [null, null])


func test_stubs_and_calls_last_for_one_run(round_number = use_parameters([1, 2])):
	var whole = double(Purse).new()
	assert_null(whole.pay(round_number))
	stub(Purse, "pay").to_return("left over")


func test_spies():
	var spied = probe.double(Purse).new()
	spied.pay(1)
	spied.pay(2, "inn")
	spied.pay_all(1, 2, 3)
	var called = [
		[spied.pay], [spied.pay.bind(1, "guild")], [spied, "pay"], [spied, "pay_all", [1, [2, 3]]]
	]
	var uncalled = [[spied.is_open], [spied.pay.bind(1, "inn")], [spied, "pay", [3, "inn"]]]
	var wrong = [[purse.pay], [spied, "steal"], [spied, "get_name"], [spied, "pay", 1]]
	check("assert_called", called, uncalled + wrong)
	check("assert_not_called", uncalled, called + wrong)
	check("assert_called_count", [[spied.pay, 2], [spied.pay.bind(2, "inn"), 1]], [[spied.pay, 1]])
	assert_eq(probe.get_call_count(spied, "pay"), 2)
	assert_eq(probe.get_call_parameters(spied.pay, 0), [1, "guild"])
	assert_eq(probe.get_call_parameters(spied, "pay"), [2, "inn"])


func test_scenes_and_inner_classes():
	stub(PurseScene, "pay").to_return("stubbed")
	var scene = double(PurseScene).instantiate()
	assert_eq([scene.pay(1), scene.owner_name, scene.get_child_count()], ["stubbed", "Bo", 2])
	assert_eq(autofree(PurseScene.instantiate()).pay(1), "1 to guild")
	register_inner_classes(Purse)
	assert_null(double(Purse.Coin.Edge).new().is_milled())
	assert_eq(partial_double(Purse.Coin).new().worth(), 1)


func test_native_methods_are_doubled_when_the_strategy_says_so():
	var node = double(Node2D).new()
	node.set_position(Vector2.ONE)
	assert_eq(node.position, Vector2.ONE)
	stub(Node2D, "get_position").to_return("nowhere")
	assert_eq(node.get_position(), "nowhere")
	var spied = double(Purse, DOUBLE_STRATEGY.INCLUDE_NATIVE).new()
	spied.emit_signal("paid", 1, "inn")
	assert_called(spied, "emit_signal", ["paid", [1, "inn"]])


func test_an_extension_class_and_a_scene_with_one_at_its_root():
	var state = partial_double(GameState).new()
	assert_is(state, GameState)
	stub(state, "digest").to_return("stubbed")
	assert_eq(state.digest(), "stubbed")
	var screen = double(load("res://scenes/saga/Chronicle.tscn")).instantiate()
	assert_not_null(screen.get_node("%Close"))
	assert_called(screen, "get_node")


func test_singletons():
	var fake = double_singleton(Input).new()
	stub(fake.is_action_pressed.bind("jump")).to_return(true)
	assert_eq([fake.is_action_pressed("jump"), fake.is_action_pressed("duck")], [true, null])
	assert_eq(fake.MOUSE_MODE_HIDDEN, Input.MOUSE_MODE_HIDDEN)
	assert_eq(partial_double_singleton(OS).new().get_name(), OS.get_name())


func test_an_ignored_method_keeps_working():
	ignore_method_when_doubling(Purse, "count_out")
	assert_eq(double(Purse).new().count_out(), 2)


func test_misuse_is_named():
	assert_null(probe.double(purse))
	assert_misuse("it must be a class")
	assert_null(probe.double(Input))
	assert_misuse("Use double_singleton")
	assert_null(probe.double(Purse.Coin))
	assert_misuse("register_inner_classes")
	probe.stub(purse, "pay").to_return(1)
	assert_misuse("not an instance of a double")
	probe.stub(Purse, "steal")
	assert_misuse("has no method steal")
