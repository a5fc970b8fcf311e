extends "probing.gd"
## Each of GUT's assertions, passing and failing.


func test_equality_follows_the_rules_for_types():
	check("assert_eq", [[1, 1.0], ["a", &"a"], [null, null], [{"a": [1]}, {"a": [1]}, "note"]], [])
	check("assert_eq", [], [[1, "1"], [null, 0], [[1], [1.0]], [Vector2.ONE, Vector2i.ONE]])
	check("assert_ne", [[1, 2.0], [null, 1], ["a", null]], [[1, 1.0], [1, "1"], [null, null]])
	check("assert_same", [[purse, purse], [1, 1]], [[[1], [1]], [1, 1.0]])
	check("assert_not_same", [[{}, {}]], [[purse, purse]])
	check("assert_true", [[true]], [[false], [1], ["yes"]])
	check("assert_false", [[false]], [[true], [0], [null]])


func test_a_deep_comparison_says_where_the_values_differ():
	check("assert_eq_deep", [[[{"a": 1}], [{"a": 1}]]], [[[1], [1.0]], [{"a": null}, {}]])
	check("assert_ne_deep", [[[1], [1, 2]]], [[{"a": [1]}, {"a": [1]}]])
	var comparison = compare_deep({"a": [1, 2], "b": 1, "c": 0}, {"a": [1, 3], "c": 0}, 1)
	assert_eq(comparison.differences.keys(), ["a", "b"])
	assert_string_ends_with(comparison.summary, '["a"][1]: 2 != 3\n  and 1 more')


func test_sizes_and_ranges():
	var margin = Vector2(0.1, 0.1)
	var near = [[1, 1.5, 0.5], [Vector2(1, 1.05), Vector2.ONE, margin]]
	var far = [[1, 2, 0.5], [Vector2(1, 5), Vector2.ONE, margin]]
	check("assert_almost_eq", near, far + [[Vector2.ONE, Vector2.ONE, 0.1], [NAN, 1, 1]])
	check("assert_almost_ne", far, near)
	check("assert_gt", [[2, 1.5], ["b", "a"]], [[1, 1], ["2", 1], [null, 1]])
	check("assert_gte", [[1, 1]], [[0, 1]])
	check("assert_lt", [[0, 1]], [[1, 1]])
	check("assert_lte", [[1, 1]], [[2, 1]])
	check("assert_between", [[1, 1, 2], ["b", "a", "c"]], [[3, 1, 2], [2, 3, 1], [NAN, 0, 1]])
	check("assert_not_between", [[1, 1, 2], [3, 1, 2]], [[1.5, 1, 2], [9, 3, 1]])


func test_strings_and_collections():
	var wrong = [["Abc", "x"], ["Abc", ""], [12, "1"]]
	check("assert_string_contains", [["Abc", "b"], ["Abc", "B", false]], wrong + [["Abc", "B"]])
	check("assert_string_starts_with", [["Abc", "a", false]], wrong + [["Abc", "b"]])
	check("assert_string_ends_with", [["cAbc", "c"], ["Abc", "C", false]], wrong + [["Abc", "b"]])
	check("assert_has", [[[1], 1], [{"a": 1}, "a"]], [[{"a": 1}, 1]])
	check("assert_does_not_have", [[[1], 2]], [[[1], 1]])


func test_files():
	var folder = DirAccess.create_temp("gut-files")
	var empty = folder.get_current_dir() + "/empty"
	var full = folder.get_current_dir() + "/full"
	gut.file_touch(empty)
	GutUtils.write_file(full, "text")
	check("assert_file_empty", [[empty]], [[full], [full + "x"]])
	check("assert_file_not_empty", [[full]], [[empty], [full + "x"]])
	gut.file_delete(empty)
	check("assert_file_exists", [[full]], [[empty]])
	check("assert_file_does_not_exist", [[empty]], [[full]])


func test_classes_and_members():
	check("assert_is", [[purse, Node], [purse, Purse]], [[purse, Control], [1, Node], [purse, 1]])
	check("assert_typeof", [[1, TYPE_INT]], [[1, TYPE_FLOAT]])
	check("assert_not_typeof", [[1, TYPE_FLOAT]], [[1, TYPE_INT]])
	check("assert_has_method", [[purse, "pay"]], [[purse, "steal"], [null, "pay"]])
	var unexported = [[purse, "frames", TYPE_INT], [purse, "owner_name", TYPE_INT]]
	check("assert_exports", [[purse, "owner_name", TYPE_STRING]], unexported)


func test_accessors_and_properties():
	check("assert_accessors", [[purse, "open", false, true]], [[purse, "open", false, true]])
	check("assert_property", [[purse, "coins", 3, 4]], [[purse, "frames", 0, 1]])
	var backed = "assert_property_with_backing_variable"
	check(backed, [[purse, "coins", 4, 5]], [[purse, "coins", 5, 6, "frames"]])
	check("assert_set_property", [[purse, "coins", 7, 7]], [[purse, "limit", 1, 1]])
	check("assert_readonly_property", [[purse, "limit", 1, 9]], [[purse, "coins", 1, 7]])


func test_lifetimes():
	probe.gut.begin(GutMain.Result.new("", "orphans"))
	probe.autofree(Node.new()).add_child(Node.new())
	check("assert_no_new_orphans", [[]], [])
	var node = Node.new()
	check("assert_no_new_orphans", [], [[]])
	check("assert_not_freed", [[node]], [])
	check("assert_freed", [], [[node]])
	node.free()
	probe.assert_not_freed(node)
	assert_eq(probe.get_fail_count(), 3)
	assert_freed(node)


func test_signals_are_named_in_either_way():
	check("assert_signal_not_emitted", [], [[purse.paid]])
	assert_eq(probe.get_signal_emit_count(purse.paid), -1)
	probe.watch_signals(purse)
	purse.pay(1)
	purse.pay(2, "inn")
	var emitted = [[purse.paid], [purse.paid, "note"], [purse, "paid", "note"]]
	var silent = [[purse.emptied], [purse, "emptied"]]
	check("assert_signal_emitted", emitted, silent + [[purse, "misspelt"]])
	check("assert_signal_not_emitted", silent, emitted + [[purse, "misspelt"]])
	check("assert_signal_emit_count", [[purse.paid, 2], [purse, "paid", 2]], [[purse.paid, 1]])
	check(
		"assert_signal_emitted_with_parameters",
		[[purse.paid, [2, "inn"]], [purse.paid, [1, "guild"], 0], [purse, "paid", [1, "guild"], 0]],
		[[purse.paid, [1, "guild"]], [purse.paid, 2], [purse.emptied, []]]
	)
	assert_eq(probe.get_signal_parameters(purse.paid, 0), [1, "guild"])
	assert_eq(probe.get_signal_parameters(purse, "paid"), [2, "inn"])


func test_a_signal_is_remembered_after_its_object_is_freed():
	var brief = Purse.new()
	watch_signals(brief)
	brief.emptied.emit()
	brief.free()
	assert_signal_emitted(brief, "emptied")


func test_connections():
	purse.emptied.connect(before_all)
	probe.watch_signals(purse)
	var linked = [
		[purse.emptied, before_all],
		[purse.emptied, self],
		[purse, self, "emptied"],
		[purse, self, "emptied", "before_all"],
	]
	var apart = [[purse.paid, self], [purse.paid, probe], [purse, self, "emptied", "after_all"]]
	check("assert_connected", linked, apart)
	check("assert_not_connected", apart, linked)


func test_an_error_is_expected_once_and_by_its_kind():
	var tracker = probe.gut.error_tracker
	for function in ["push_error", "push_warning", "open_file"]:
		tracker._log_error(
			function, "a.cpp", 1, "From " + function, "", false, 0, [] as Array[ScriptBacktrace]
		)
	check("assert_push_error", [["from PUSH"]], [["from push"], ["open_file"], [1]])
	check("assert_push_warning", [["warning"]], [["open_file"]])
	check("assert_engine_error", [["open_file"]], [["push_error"]])
	for counted in ["engine_error", "push_error", "push_warning"]:
		check("assert_%s_count" % counted, [[1]], [[0], [2]])
	assert_eq(tracker.take_failures(), [])


func test_simulate_and_replace_node():
	var scene = add_child_autofree(load("res://tests/runner/samples/Purse.tscn").instantiate())
	simulate(scene, 3, 0.1)
	scene.set_process(false)
	simulate(scene, 3, 0.1, true)
	assert_eq(scene.frames, 3)
	replace_node(scene, "Clasp", purse)
	assert_eq([scene.get_node("%Clasp"), scene.get_child(0)], [purse, purse])
	assert_true(purse.is_in_group("metal"))
	probe.replace_node(scene, "Nowhere", purse)
	assert_misuse("not below")


func test_versions():
	assert_true(probe.skip_if_godot_version_lt("99.1"))
	assert_false(probe.skip_if_godot_version_lt("4.5.10"))
	assert_true(probe.skip_if_godot_version_ne("4.0"))
	assert_false(probe.skip_if_godot_version_ne("4"))
