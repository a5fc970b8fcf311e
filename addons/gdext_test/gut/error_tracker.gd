extends Logger
## Keeps what Godot logs during a test, for the test to expect or to fail on. Any thread may log.

const Place := preload("../running/place.gd")
const TrackedError := preload("tracked_error.gd")
const Utils := preload("gut_utils.gd")

## Stops the tracking of everything but panics.
var disabled: bool = false
var treat_engine_errors_as: Utils.TREAT_AS = Utils.TREAT_AS.FAILURE
var treat_gut_errors_as: Utils.TREAT_AS = Utils.TREAT_AS.FAILURE
var treat_push_error_as: Utils.TREAT_AS = Utils.TREAT_AS.FAILURE

var _errors: Array[TrackedError] = []
var _lock: Mutex = Mutex.new()


func get_current_test_errors() -> Array:
	_lock.lock()
	var errors: Array = _errors.duplicate()
	_lock.unlock()
	return errors


func get_errors_for_test() -> Array:
	return get_current_test_errors()


func add_gut_error(text: String) -> void:
	var place: Place = Place.of_caller()
	var type: int = TrackedError.GUT_ERROR_TYPE
	_log_error("", place.path, place.line, text, "", false, type, [])


## Forgets everything, and returns the errors that should fail a test.
func take_failures() -> Array[TrackedError]:
	_lock.lock()
	var errors: Array[TrackedError] = _errors
	_errors = []
	_lock.unlock()
	return errors.filter(_is_failure)


func take_all() -> PackedStringArray:
	return take_matching("")


## Removes the errors that contain `text` and would fail the test, and returns their messages.
func take_matching(text: String) -> PackedStringArray:
	var taken: PackedStringArray = []
	var kept: Array[TrackedError] = []
	_lock.lock()
	for error: TrackedError in _errors:
		if _is_failure(error) and (text.is_empty() or text in error.to_s()):
			taken.append(error.to_s())
		else:
			kept.append(error)
	_errors = kept
	_lock.unlock()
	return taken


func _is_failure(error: TrackedError) -> bool:
	if error.handled or error.error_type == ERROR_TYPE_WARNING:
		return false
	if error.is_panic():
		return true
	if error.is_gut_error():
		return treat_gut_errors_as == Utils.TREAT_AS.FAILURE
	if error.is_push_error():
		return treat_push_error_as == Utils.TREAT_AS.FAILURE
	return treat_engine_errors_as == Utils.TREAT_AS.FAILURE


func _log_error(
	function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	editor_notify: bool,
	error_type: int,
	script_backtraces: Array[ScriptBacktrace]
) -> void:
	var error: TrackedError = TrackedError.new()
	error.function = function
	error.file = file
	error.line = line
	error.code = code
	error.rationale = rationale
	error.editor_notify = editor_notify
	error.error_type = error_type
	error.backtrace = script_backtraces
	if not disabled or error.is_panic():
		_lock.lock()
		_errors.append(error)
		_lock.unlock()
