class_name GutMain
extends "gut_results.gd"
## What tests and hook scripts know as `gut`: the state of the run.

@warning_ignore_start("unused_signal")
signal start_run
signal end_run
signal start_script(suite: RefCounted)
signal end_script
signal start_test(test_name: String)
signal end_test
@warning_ignore_restore("unused_signal")

const Autofree := preload("autofree.gd")
const Doubler := preload("../doubles/doubler.gd")
const ErrorTracker := preload("error_tracker.gd")
const Log := preload("log.gd")
const Place := preload("../running/place.gd")
const Utils := preload("gut_utils.gd")

const LOG_LEVEL_FAIL_ONLY: int = 0
const LOG_LEVEL_TEST_AND_FAILURES: int = 1
const LOG_LEVEL_ALL_ASSERTS: int = 2

## Lets `assert_ne` pass for values of unlike types.
var disable_strict_datatype_checks: bool = false
## The strategy that each script starts with.
var double_strategy: int = Doubler.Strategy.SCRIPT_ONLY:
	set(strategy):
		double_strategy = strategy
		_doubler.set_strategy(strategy)
var error_tracker: ErrorTracker = ErrorTracker.new()
var log_level: int:
	get:
		return logger.level
	set(level):
		logger.level = level
var logger: Log = Log.new()
## Set by the runner: the test script that is running, and the hook scripts.
var current_script: Node
var post_run_hook: RefCounted
var pre_run_hook: RefCounted

var _autofree: Autofree = Autofree.new()
var _doubler: Doubler = Doubler.new()
var _old_orphans: Array[int] = []
var _parameter_index: int = -1
var _parameters: Array = []


func _init() -> void:
	logger.errored.connect(error_tracker.add_gut_error)
	_doubler.misused.connect(logger.error)
	_doubler.instantiated.connect(_autofree.add_free)


## Prints `text` if the log level is at least `level`.
func p(text: Variant, level: int = 0) -> void:
	if level <= log_level:
		logger.log(text)


## There is no button to continue with, so this only says so. GUT skips the pause when headless.
func pause_before_teardown() -> void:
	logger.info("pause_before_teardown does not pause")


func get_logger() -> Log:
	return logger


func get_autofree() -> Autofree:
	return _autofree


func get_doubler() -> Doubler:
	return _doubler


func get_stubber() -> Doubler.Stubber:
	return _doubler.stubber


func get_spy() -> Doubler.Spy:
	return _doubler.spy


func get_current_script_object() -> Node:
	return current_script


func get_pre_run_script_instance() -> RefCounted:
	return pre_run_hook


func get_post_run_script_instance() -> RefCounted:
	return post_run_hook


## The ids of the nodes that this test has left outside the tree and has not asked to have freed.
func get_current_test_orphans() -> Array[int]:
	var is_new: Callable = func(id: int) -> bool:
		return id not in _old_orphans and not _autofree.covers(instance_from_id(id))
	return Node.get_orphan_node_ids().filter(is_new)


## For the runner: what is asserted from now on belongs to `result`.
func begin(result: Result) -> void:
	_current = result
	_old_orphans = Node.get_orphan_node_ids()
	_parameters = []
	_parameter_index = -1


func record_pass(note: String) -> void:
	_current.pass_count += 1
	if log_level >= LOG_LEVEL_ALL_ASSERTS:
		logger.log("passed: %s%s" % [Place.of_caller().prefix(), note])


func record_failure(complaint: String) -> void:
	var place: Place = Place.of_caller()
	_current.add_problem(place.prefix() + _parameter_label() + complaint, place)


## The values of the test's first run are kept for the later ones.
func next_parameter(values: Array) -> Variant:
	if _parameters.is_empty():
		_parameters = values.duplicate()
	_parameter_index = mini(_parameter_index + 1, _parameters.size() - 1)
	return _parameters[_parameter_index]


## How many parameters the test has still to run with. -1 if it never asked for any.
func parameters_left() -> int:
	return _parameters.size() - 1 - _parameter_index if _parameters else -1


func _parameter_label() -> String:
	if _parameters.is_empty():
		return ""
	return "with parameter %d, %s: " % [_parameter_index, _parameters[_parameter_index]]
