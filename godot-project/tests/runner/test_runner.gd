extends GdextTest
## Each way that a run must fail, tried in another Godot process.

const Files = preload("res://tests/support/files.gd")
const RUN = ["--fixed-fps", "60", "--script", "res://addons/gdext_test/run.gd", "--"]

var _scratch: DirAccess
var _folder: String


func before_each():
	_scratch = DirAccess.create_temp("gdext-test")
	_folder = _scratch.get_current_dir()


func test_hooks_run_in_order_and_a_clean_run_passes():
	var hooks = ["before_all", "before_each", "after_each", "after_all"]
	var source = "".join(hooks.map(func(hook): return 'func %s(): print("~%s")\n' % [hook, hook]))
	source += "func test_a():\n\tawait wait_seconds(0.1)\n"
	source += "\tassert_not_null(add_child_autofree(Node.new()))\n"
	source += "func test_b(): assert_eq(1, 1.0)\n"
	var run = _run(source)
	var lines = Array(run.output.strip_edges().split("\n"))
	var called = lines.filter(func(line): return line.begins_with("~"))
	assert_eq("".join(called), "~before_all" + "~before_each~after_each".repeat(2) + "~after_all")
	assert_eq(lines.back(), "2 passed, 0 failed")
	assert_eq(run.code, 0)


func test_every_assertion_can_fail():
	var calls = [
		"assert_true(1)",
		"assert_false(null)",
		"assert_eq([1], [2])",
		"assert_eq(1, '1')",
		"assert_ne(1, 1)",
		"assert_almost_eq(1, 2, 0.5)",
		"assert_gt(1, 1)",
		"assert_gte(0, 1)",
		"assert_lt(1, 1)",
		"assert_lte(2, 1)",
		"assert_between(3, 1, 2)",
		"assert_null(1)",
		"assert_not_null(null)",
		"assert_typeof(1.0, TYPE_INT)",
		"assert_has([1], 2)",
		"assert_does_not_have([1], 1)",
		"assert_string_contains('a', 'A')",
		"fail_test('no')",
		"assert_engine_error('never logged')",
		"assert_has_signal(self, 'nothing')",
		"assert_signal_not_emitted(self, 'rang')",
		"watch_signals(self); assert_signal_emitted(self, 'rang')",
		"watch_signals(self); rang.emit(1); assert_signal_not_emitted(self, 'rang')",
		"watch_signals(self); rang.emit(1); assert_signal_emit_count(self, 'rang', 2)",
		"watch_signals(self); rang.emit(1); assert_signal_emitted_with_parameters(self, 'rang', [2])",
		"assert_true(await wait_for_signal(rang, 0.1))",
	]
	var source = "signal rang(times)\n"
	for index in calls.size():
		source += "func test_%d():\n\t%s\n" % [index, calls[index]]
	_assert_fails(_run(source), "0 passed, %d failed" % calls.size())


func test_a_failure_names_its_line_and_reaches_the_junit_file():
	var junit = _folder.path_join("report.xml")
	var source = 'func test_a(): pass_test("")\nfunc test_b(): assert_eq("<&>", 2)'
	_assert_fails(_run(source, ["--junit=" + junit]), 'test_case.gd:3: expected 2, got "<&>"')
	var xml = XMLParser.new()
	xml.open(junit)
	var elements = {}
	while xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_ELEMENT:
			var attribute = "message" if xml.has_attribute("message") else "failures"
			elements[xml.get_node_name()] = xml.get_named_attribute_value_safe(attribute)
	assert_eq(elements.testsuites, "1")
	assert_string_contains(elements.failure, '"<&>"')


func test_the_tests_of_inner_classes_run_too():
	var source = 'class TestInner extends GdextTest:\n\tfunc test_a(): pass_test("")\n'
	source += '\tclass Deeper extends GdextTest:\n\t\tfunc test_b(): fail_test("deep")\n'
	source += "class Helper:\n\tfunc help(): pass\n"
	var run = _run(source)
	_assert_fails(run, "TestInner.Deeper")
	assert_string_contains(run.output, "1 passed, 1 failed")
	assert_eq(_run(source, ["--filter=TestInner::test_a"]).code, 0)
	_assert_fails(_run(source + "class Lost:\n\tfunc test_c(): pass"), "must extend GdextTest")


func test_a_test_without_an_assertion_fails():
	var source = 'func before_each(): pass_test("")\nfunc test_a(): pass'
	_assert_fails(_run(source), "made no assertion")


func test_a_script_error_fails():
	_assert_fails(_run('func test_a():\n\tpass_test("")\n\tget_node_or_null("x").free()'), "null")


func test_a_parse_error_fails():
	_assert_fails(_run("func test_a(:"), "Parse Error")


func test_a_rust_panic_fails():
	var source = 'func test_a():\n\tpass_test("")\n\tPanicProbe.trigger()'
	_assert_fails(_run(source), "the probe panicked")


func test_a_leaked_node_fails():
	var source = "func test_orphan(): assert_not_null(Node.new())\n"
	source += 'func test_child():\n\tpass_test("")\n\tadd_child(Node.new())'
	var run = _run(source)
	_assert_fails(run, "leaked the node")
	assert_string_contains(run.output, "0 passed, 2 failed")


func test_waiting_forever_fails_and_the_run_goes_on():
	var source = 'signal never\nfunc test_a():\n\tpass_test("")\n\tawait never\n'
	var run = _run(source + 'func test_b(): pass_test("")', ["--timeout=0.3"])
	_assert_fails(run, "test_a hung")
	assert_string_contains(run.output, "1 passed, 1 failed")


func test_looping_forever_fails():
	var source = 'func test_a():\n\tpass_test("")\n\twhile true: pass'
	_assert_fails(_run(source, ["--timeout=0.3"]), "hung without yielding")


func test_a_filter_picks_tests_and_must_match_one():
	var source = 'func test_good(): pass_test("")\nfunc test_bad(): fail_test("")'
	assert_eq(_run(source, ["--filter=::test_good"]).code, 0)
	_assert_fails(_run(source, ["--filter=zzz"]), 'no test matches "zzz"')


func test_an_extension_that_did_not_load_fails():
	for path in Files.below("res://addons/gdext_test", "*.gd"):
		Files.write(path.replace("res:/", _folder), FileAccess.get_file_as_string(path))
	var without_library = FileAccess.get_file_as_string("res://starmarch.gdextension")
	Files.write(_folder + "/starmarch.gdextension", without_library)
	Files.write(_folder + "/.godot/extension_list.cfg", "res://starmarch.gdextension\n")
	Files.write(_folder + "/project.godot", "")
	_assert_fails(Files.run_godot(_folder, RUN), "the extension did not load")


func _run(source: String, options: Array = []) -> Dictionary:
	Files.write(_folder + "/test_case.gd", "extends GdextTest\n" + source)
	return Files.run_godot("res://", RUN + ["--dir=" + _folder] + options)


func _assert_fails(run: Dictionary, cause: String) -> void:
	assert_ne(run.code, 0)
	assert_string_contains(run.output.substr(run.output.find("FAIL")), cause)
	assert_not_null(
		RegEx.create_from_string("(?m)^\\d+ passed, [1-9]\\d* failed$").search(run.output)
	)
