extends Logger
## Collects the errors that Godot logs and then carries on from: script errors, parse errors,
## `push_error` and Rust panics. Any thread may log.

var _lock: Mutex = Mutex.new()
var _messages: PackedStringArray = []


func take_all() -> PackedStringArray:
	return take_matching("")


## Removes and returns the errors that contain `text`.
func take_matching(text: String) -> PackedStringArray:
	var taken: PackedStringArray = []
	var kept: PackedStringArray = []
	_lock.lock()
	for message: String in _messages:
		(taken if text.is_empty() or text in message else kept).append(message)
	_messages = kept
	_lock.unlock()
	return taken


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_WARNING:
		return
	_lock.lock()
	_messages.append("error at %s:%d: %s" % [file, line, (code + " " + rationale).strip_edges()])
	_lock.unlock()
