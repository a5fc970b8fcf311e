class_name GutTrackedError
extends RefCounted
## One error or warning that was logged during a test.

## The `error_type` of a mistake in the use of the test framework itself.
const GUT_ERROR_TYPE: int = 999

var backtrace: Array = []
var code: String
var editor_notify: bool = false
var error_type: int = -1
var file: String
var function: String
## True once a test has expected it, and then it fails nothing.
var handled: bool = false
var line: int
var rationale: String


func contains_text(text: String) -> bool:
	return code.containsn(text) or rationale.containsn(text)


func is_push_error() -> bool:
	return function == "push_error"


func is_push_warning() -> bool:
	return function == "push_warning"


func is_gut_error() -> bool:
	return error_type == GUT_ERROR_TYPE


func is_engine_error() -> bool:
	return error_type >= 0 and not (is_push_error() or is_push_warning() or is_gut_error())


## godot-rust starts the message of a panic like this.
func is_panic() -> bool:
	return contains_text("[panic ")


func get_error_type_name() -> String:
	if is_engine_error():
		return "engine-%d" % error_type
	return "GUT" if is_gut_error() else function


func to_s() -> String:
	return "error at %s:%d: %s" % [file, line, (code + " " + rationale).strip_edges()]
