extends Node
## Runs the tests of one script or inner class between their hooks, and finds what they leak.

const GutBase := preload("../gut_test.gd")
const GutRun := preload("../gut/gut_main.gd")
const Options := preload("options.gd")
const Place := preload("place.gd")
const Report := preload("report.gd")
const Result := preload("result.gd")
const Suite := preload("suite.gd")
const TrackedError := preload("../gut/tracked_error.gd")
const Watchdog := preload("watchdog.gd")

var _case: GutBase
var _gut: GutRun
var _options: Options
var _report: Report
var _suite: Suite
## A `GutTest` may keep a node until its script ends, so a test that leaves any is judged then.
var _suspects: Dictionary[Result, Array] = {}
var _watchdog: Watchdog


func _init(gut: GutRun, options: Options, report: Report, watchdog: Watchdog) -> void:
	_gut = gut
	_options = options
	_report = report
	_watchdog = watchdog


func run(suite: Suite, tests: Array[String]) -> void:
	_suite = suite
	var hooks: Result = begin(suite.get_full_name(), "loading")
	_case = suite.test_class.new() if suite.is_test_class() else null
	if not suite.is_test_class():
		hooks.add_problem("a class with tests must extend GdextTest or GutTest")
	collect_errors(hooks)
	if hooks.problems:
		report_if_failed(hooks)
		if _case:
			_case.free()
		return

	hooks.name = "before_all and after_all"
	_case.gut = _gut
	_gut.current_script = _case
	_gut.get_doubler().set_strategy(_gut.double_strategy)
	_gut.start_script.emit(suite)
	add_child(_case)
	var known_nodes: Dictionary[int, bool] = _live_nodes()
	var skip: Variant = _case.get(&"skip_script")
	if skip == null:
		skip = await call_in_time(_case, "should_skip_script", hooks)
	if skip is String or is_same(skip, true):
		_skip(tests, skip if skip is String and skip else "the script asks to be skipped")
	else:
		await _run_tests(tests, hooks)
	await _end(hooks, known_nodes)
	_gut.end_script.emit()


## Starts a result, to which assertions and errors belong from now on.
func begin(suite: String, test: String) -> Result:
	var result: Result = Result.new(suite, test)
	_watchdog.watch(suite, test, _options.values["timeout"])
	_gut.begin(result)
	return result


## Calls a method, waits for it, and adds what went wrong to `result`.
func call_in_time(object: Object, method: String, result: Result) -> Variant:
	var timeout: float = _options.values["timeout"]
	_watchdog.watch(result.suite, method, timeout)
	var deadline: int = Time.get_ticks_msec() + int(timeout * 1000.0)
	var returned: Array = []
	_call(object, method, returned)
	while returned.is_empty() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	collect_errors(result)
	if returned.is_empty():
		result.add_problem("%s hung: it was still waiting after %s s" % [method, timeout])
	return returned.pop_back()


func collect_errors(result: Result) -> void:
	for error: TrackedError in _gut.error_tracker.take_failures():
		result.add_problem(error.to_s(), Place.of_error(error.file, error.line, error.backtrace))


## For what isn't a test, and so is only worth a line when it fails.
func report_if_failed(result: Result) -> void:
	if result.problems:
		_gut.results.append(result)
		_report.add(result)


func _skip(tests: Array[String], reason: String) -> void:
	for test: String in tests:
		var result: Result = Result.new(_suite.get_full_name(), test)
		result.skip_reason = reason
		_gut.results.append(result)
		_report.add(result)


func _run_tests(tests: Array[String], hooks: Result) -> void:
	await call_in_time(_case, "before_all", hooks)
	if hooks.problems.is_empty() or _suite.is_plain_gut():
		for test: String in tests:
			await _run_test(test)
	_gut.begin(hooks)
	await call_in_time(_case, "after_all", hooks)


func _run_test(test: String) -> void:
	var started: int = Time.get_ticks_msec()
	var known_nodes: Dictionary[int, bool] = _live_nodes()
	var result: Result = begin(_suite.get_full_name(), test)
	_gut.results.append(result)
	var left: int = -1
	while true:
		await _run_once(result)
		# A run that took no parameter would otherwise be repeated for ever.
		if _gut.parameters_left() <= 0 or _gut.parameters_left() == left:
			break
		left = _gut.parameters_left()
	if _suite.tests[test] > 0 and _gut.parameters_left() < 0 and _suite.is_plain_gut():
		result.add_problem("the default of a test's argument must be use_parameters([...])")
	result.seconds = (Time.get_ticks_msec() - started) / 1000.0
	_gut.end_test.emit()

	var new_nodes: Array = _new_nodes(known_nodes)
	if new_nodes and _suite.is_plain_gut():
		_suspects[result] = new_nodes
	else:
		_blame(result, new_nodes)
		_report.add(result)


func _run_once(result: Result) -> void:
	var shared: int = _gut.get_autofree().count()
	_gut.get_stubber().clear()
	_gut.get_spy().clear()
	await call_in_time(_case, "before_each", result)
	_gut.start_test.emit(result.name)
	var asserted: int = result.assert_count
	_case.reset_start_times()
	await call_in_time(_case, result.name, result)
	var did_nothing: bool = result.assert_count == asserted and result.pending_texts.is_empty()
	if did_nothing and not _suite.is_plain_gut():
		result.add_problem("it made no assertion")
	await call_in_time(_case, "after_each", result)
	await call_in_time(_case, "_gut_restore", result)
	await _clean_up(shared, result)


func _end(hooks: Result, known_nodes: Dictionary[int, bool]) -> void:
	await _clean_up(0, hooks)
	if _suite.is_plain_gut():
		if _case.get_child_count() > 0:
			_warn("%s left %s in the tree" % [hooks.suite, _case.get_children()])
		_case.queue_free()
		await _clean_up(0, hooks)
	for result: Result in _suspects:
		_blame(result, _suspects[result])
		_report.add(result)
		for id: int in _suspects[result]:
			known_nodes[id] = true
	_suspects.clear()
	_blame(hooks, _new_nodes(known_nodes))
	if is_instance_valid(_case):
		_case.free()
	report_if_failed(hooks)


func _call(object: Object, method: String, returned: Array) -> void:
	returned.append(await object.call(method))


func _clean_up(kept: int, result: Result) -> void:
	_gut.get_autofree().free_all(kept, true)
	await get_tree().process_frame
	await get_tree().process_frame
	_gut.get_doubler().forget_test()
	collect_errors(result)


func _blame(result: Result, node_ids: Array) -> void:
	for id: int in node_ids:
		var leaked: Node = instance_from_id(id)
		if leaked == null:
			continue
		if _options.values["allow_leaks"] and _suite.is_plain_gut():
			_warn("%s leaked the node %s" % [result.name, leaked])
		else:
			result.add_problem("it leaked the node %s" % leaked)
			leaked.free()


func _warn(text: String) -> void:
	if not _options.values["hide_orphans"]:
		_gut.logger.warn(text)


func _new_nodes(known_nodes: Dictionary[int, bool]) -> Array:
	return _live_nodes().keys().filter(func(id: int) -> bool: return id not in known_nodes)


## Every node in the tree or outside it, parents first.
func _live_nodes() -> Dictionary[int, bool]:
	var nodes: Dictionary[int, bool] = {}
	for node: Node in get_tree().root.find_children("*", "", true, false):
		nodes[node.get_instance_id()] = true
	for id: int in Node.get_orphan_node_ids():
		nodes[id] = true
	return nodes
