extends RefCounted
## A line of a script.

const ADDON: String = "addons/gdext_test/"

var line: int = 0
var path: String = ""


## The first line on the stack that isn't the addon's or a double's.
static func of_caller() -> RefCounted:
	return _first_in(Engine.capture_script_backtraces())


## The line of a script that logged an error, or that called the code that did.
static func of_error(file: String, at_line: int, backtraces: Array) -> RefCounted:
	return _at(file, at_line) if _is_users(file) else _first_in(backtraces)


func prefix() -> String:
	return "%s:%d: " % [path.get_file(), line] if path else ""


static func _first_in(backtraces: Array) -> RefCounted:
	for backtrace: ScriptBacktrace in backtraces:
		for frame: int in backtrace.get_frame_count():
			if _is_users(backtrace.get_frame_file(frame)):
				return _at(backtrace.get_frame_file(frame), backtrace.get_frame_line(frame))
	return new()


static func _at(file: String, at_line: int) -> RefCounted:
	var place: RefCounted = new()
	place.path = file
	place.line = at_line
	return place


static func _is_users(file: String) -> bool:
	return file.ends_with(".gd") and ADDON not in file and not file.begins_with("gdscript://")
