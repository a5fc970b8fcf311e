extends Node
## One whole run: the extensions, the pre-run hook, each test script, the post-run hook, the report.

const GutRun := preload("../gut/gut_main.gd")
const HookScript := preload("../gut/hook_script.gd")
const Options := preload("options.gd")
const Report := preload("report.gd")
const Result := preload("result.gd")
const Selection := preload("selection.gd")
const Suite := preload("suite.gd")
const SuiteRunner := preload("suite_runner.gd")
const Watchdog := preload("watchdog.gd")

var _gut: GutRun = GutRun.new()
var _options: Options
var _report: Report
var _suites: SuiteRunner
var _watchdog: Watchdog


func _init(options: Options) -> void:
	_options = options
	_report = Report.new(options)
	_watchdog = Watchdog.new(_report)
	_suites = SuiteRunner.new(_gut, options, _report, _watchdog)
	add_child(_gut)
	add_child(_suites)
	_gut.log_level = options.values["log_level"]
	_gut.double_strategy = options.double_strategy()
	_gut.error_tracker.disabled = options.values["no_error_tracking"]
	_gut.error_tracker.treat_engine_errors_as = _treatment_of("engine")
	_gut.error_tracker.treat_gut_errors_as = _treatment_of("gut")
	_gut.error_tracker.treat_push_error_as = _treatment_of("push_error")


## Returns the code to exit with.
func run() -> int:
	OS.add_logger(_gut.error_tracker)
	_watchdog.start()
	_size_window()
	for path: String in Selection.files_in("res://", "*.gdextension"):
		if not GDExtensionManager.is_extension_loaded(path):
			_report.add_failure(path, "loading", "the extension did not load")
	var before: HookScript = _load_hook(_options.values["pre_run_script"])
	var after: HookScript = _load_hook(_options.values["post_run_script"])
	_gut.pre_run_hook = before
	_gut.post_run_hook = after
	if _report.is_empty():
		await _run_hook(before)
	if before and before.should_abort():
		_report.add_failure(_options.values["pre_run_script"], "run", "it aborted the run")
	if _report.is_empty():
		_gut.start_run.emit()
		await _run_scripts(Selection.new(_options.values))
		await _run_hook(after)
		_gut.end_run.emit()
	_watchdog.stop()
	OS.remove_logger(_gut.error_tracker)
	var code: int = 0 if _report.finish() else 1
	return after.get_exit_code() if after and after.get_exit_code() != null else code


func _run_scripts(selection: Selection) -> void:
	for path: String in selection.scripts:
		for suite: Suite in _load_suites(path, selection):
			var tests: Array[String] = selection.tests_of(suite)
			if tests:
				await _suites.run(suite, tests)
	if _options.values["allow_empty"]:
		return
	for path: String in selection.missing:
		_report.add_failure(path, "loading", "there is no such folder or file")
	if _report.is_empty():
		_report.add_failure("the run", "filter", 'no test matches "%s"' % selection.describe())


func _load_suites(path: String, selection: Selection) -> Array:
	var loading: Result = _suites.begin(path, "loading")
	var script: GDScript = load(path) as GDScript
	_suites.collect_errors(loading)
	var suites: Array = []
	if script and (script.can_instantiate() or script.is_abstract()) and not loading.problems:
		var outer: Suite = Suite.new(script, path)
		suites = outer.with_inner_classes()
		_gut.get_doubler().inner_class_registry.register(script)
		if suites.is_empty() and not outer.is_plain_gut() and not selection.skips_helpers:
			loading.add_problem("it has no test_ method")
	elif not loading.problems:
		loading.add_problem("it did not load")
	_suites.report_if_failed(loading)
	return suites


func _load_hook(path: String) -> HookScript:
	if path.is_empty():
		return null
	var loading: Result = _suites.begin(path, "loading")
	var script: GDScript = load(path) as GDScript if ResourceLoader.exists(path) else null
	var hook: Object = script.new() if script and script.can_instantiate() else null
	_suites.collect_errors(loading)
	if hook is HookScript:
		hook.gut = _gut
	else:
		loading.add_problem("a hook must be a script that exists and extends GutHookScript")
	_suites.report_if_failed(loading)
	return hook as HookScript


func _run_hook(hook: HookScript) -> void:
	if hook:
		var result: Result = _suites.begin(hook.get_script().resource_path, "run")
		await _suites.call_in_time(hook, "run", result)
		_suites.report_if_failed(result)


## A headless window starts at 64x64, where clicks miss their controls.
func _size_window() -> void:
	if GutRun.Utils.is_headless():
		get_window().size = Vector2i(
			ProjectSettings.get_setting("display/window/size/viewport_width"),
			ProjectSettings.get_setting("display/window/size/viewport_height")
		)


func _treatment_of(error_type: String) -> GutRun.Utils.TREAT_AS:
	if _options.fails_on(error_type):
		return GutRun.Utils.TREAT_AS.FAILURE
	return GutRun.Utils.TREAT_AS.NOTHING
