extends Node
## Finds the test scripts and runs each test between its hooks. A test fails on a failed
## assertion, on having none, on any logged error, on a leaked node and on a hang.

const ErrorLog := preload("error_log.gd")
const Report := preload("report.gd")
const TestCase := preload("test_case.gd")
const Watchdog := preload("watchdog.gd")

var _errors: ErrorLog = ErrorLog.new()
var _report: Report
var _timeout: float
var _watchdog: Watchdog


func _init(junit_path: String, timeout_seconds: float) -> void:
	_report = Report.new(junit_path)
	_timeout = timeout_seconds
	_watchdog = Watchdog.new(_report)


## Runs the tests in the comma-separated `folders` whose `file::name` contains `filter`.
## Returns true if nothing failed.
func run(folders: String, filter: String, allow_empty: bool) -> bool:
	OS.add_logger(_errors)
	_watchdog.start()
	for path: String in _files_in("res://", "*.gdextension"):
		if not GDExtensionManager.is_extension_loaded(path):
			_report.add(path, "loading", ["the extension did not load"])
	if _report.is_empty():
		for folder: String in folders.split(","):
			for path: String in _files_in(folder, "test_*.gd"):
				await _run_script(path, filter)
	if _report.is_empty() and not allow_empty:
		_report.add(folders, "filter", ['no test matches "%s"' % filter])
	_watchdog.stop()
	OS.remove_logger(_errors)
	return _report.finish()


func _run_script(path: String, filter: String) -> void:
	_watchdog.watch(path, "loading", _timeout)
	var script: GDScript = load(path)
	var problems: PackedStringArray = _errors.take_all()
	var is_loaded: bool = script != null and script.can_instantiate()
	var classes: Dictionary[String, GDScript] = {}
	if is_loaded:
		_find_test_classes(script, path, classes)
	if classes.is_empty() and problems.is_empty():
		problems.append("it has no test_ method" if is_loaded else "it did not load")
	if problems:
		_report.add(path, "loading", problems)
		return
	for suite: String in classes:
		await _run_class(classes[suite], suite, filter)


func _run_class(script: GDScript, suite: String, filter: String) -> void:
	_watchdog.watch(suite, "loading", _timeout)
	var case: Object = script.new()
	var problems: PackedStringArray = _errors.take_all()
	if case is not TestCase:
		problems.append("a class with tests must extend GdextTest")
	if problems:
		_report.add(suite, "loading", problems)
	else:
		await _run_case(case, suite, filter)
	if case is Node:
		case.free()


func _run_case(case: TestCase, path: String, filter: String) -> void:
	var matches: Callable = func(test: String) -> bool:
		return filter.is_empty() or filter in "%s::%s" % [path.trim_prefix("res://tests/"), test]
	var tests: Array[String] = _tests_in(case.get_script()).filter(matches)
	if tests.is_empty():
		return
	case.error_log = _errors
	add_child(case)
	var known_nodes: Dictionary[int, bool] = _live_nodes()
	var problems: PackedStringArray = await _call_all(case, path, ["before_all"])
	var shared: Array[Node] = case.take_autofreed()
	if problems.is_empty():
		for test: String in tests:
			await _run_test(case, path, test)
	problems += await _call_all(case, path, ["after_all"])
	problems += await _clean_up(shared + case.take_autofreed(), known_nodes)
	if problems:
		_report.add(path, "before_all and after_all", problems)


func _run_test(case: TestCase, path: String, test: String) -> void:
	var started: int = Time.get_ticks_msec()
	var known_nodes: Dictionary[int, bool] = _live_nodes()
	var problems: PackedStringArray = await _call_all(case, path, ["before_each"])
	case.assertion_count = 0
	problems += await _call_all(case, path, [test])
	if case.assertion_count == 0 and problems.is_empty():
		problems.append("it made no assertion")
	problems += await _call_all(case, path, ["after_each", "restore_engine"])
	problems += await _clean_up(case.take_autofreed(), known_nodes)
	_report.add(path, test, problems, (Time.get_ticks_msec() - started) / 1000.0)


## Calls each method, waits for it, and returns what went wrong.
func _call_all(case: TestCase, path: String, methods: PackedStringArray) -> PackedStringArray:
	var problems: PackedStringArray = []
	for method: String in methods:
		_watchdog.watch(path, method, _timeout)
		var deadline: int = Time.get_ticks_msec() + int(_timeout * 1000.0)
		var finished: Array[bool] = [false]
		_call(case, method, finished)
		while not finished[0] and Time.get_ticks_msec() < deadline:
			await get_tree().process_frame
		if not finished[0]:
			problems.append("%s hung: it was still waiting after %s s" % [method, _timeout])
	return case.take_failures() + _errors.take_all() + problems


func _call(case: TestCase, method: String, finished: Array[bool]) -> void:
	await case.call(method)
	finished[0] = true


func _clean_up(autofreed: Array[Node], known_nodes: Dictionary[int, bool]) -> PackedStringArray:
	for node: Variant in autofreed:
		if is_instance_valid(node):
			node.queue_free()
	await get_tree().process_frame
	await get_tree().process_frame

	var problems: PackedStringArray = _errors.take_all()
	for id: int in _live_nodes():
		if id not in known_nodes and is_instance_id_valid(id):
			var leaked: Node = instance_from_id(id)
			problems.append("it leaked the node %s" % leaked)
			leaked.free()
	return problems


## Every node in the tree or outside it, parents first.
func _live_nodes() -> Dictionary[int, bool]:
	var nodes: Dictionary[int, bool] = {}
	for node: Node in get_tree().root.find_children("*", "", true, false):
		nodes[node.get_instance_id()] = true
	for id: int in Node.get_orphan_node_ids():
		nodes[id] = true
	return nodes


## Adds `script` and its inner classes, at any depth, that have tests: `test_file.gd.Inner`.
static func _find_test_classes(
	script: GDScript, suite: String, found: Dictionary[String, GDScript]
) -> void:
	if not _tests_in(script).is_empty():
		found[suite] = script
	var constants: Dictionary = script.get_script_constant_map()
	for constant: String in constants:
		var inner: Variant = constants[constant]
		# A preloaded script has a path of its own.
		if inner is GDScript and inner.resource_path.is_empty() and inner not in found.values():
			_find_test_classes(inner, "%s.%s" % [suite, constant], found)


static func _tests_in(script: GDScript) -> Array[String]:
	var tests: Array[String] = []
	for method: Dictionary in script.get_script_method_list():
		if method["name"].begins_with("test_") and method["name"] not in tests:
			tests.append(method["name"])
	return tests


static func _files_in(folder: String, pattern: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	if not DirAccess.dir_exists_absolute(folder):
		return paths
	for file: String in DirAccess.get_files_at(folder):
		if file.match(pattern):
			paths.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		if inner != "gdext_test":
			paths += _files_in(folder.path_join(inner), pattern)
	return paths
