extends RefCounted
## `gut.logger`: prints a test's messages, as far as the log level asks for them.

## A mistake in the use of the test framework, which fails the test.
signal errored(text: String)

var level: int = 1

var _entries: Dictionary[String, Array] = {}


func log(text: Variant = "") -> void:
	print(text)


func error(text: Variant) -> void:
	_entries.get_or_add("error", []).append(text)
	errored.emit(str(text))


func warn(text: Variant) -> void:
	_add("warning", text, 1)


func deprecated(text: Variant, instead: Variant = null) -> void:
	_add("deprecated", "%s: use %s" % [text, instead] if instead else text, 1)


func info(text: Variant) -> void:
	_add("info", text, 2)


func debug(text: Variant) -> void:
	_add("debug", text, 2)


func get_errors() -> Array:
	return _entries.get("error", [])


func get_warnings() -> Array:
	return _entries.get("warning", [])


func get_deprecated() -> Array:
	return _entries.get("deprecated", [])


func get_infos() -> Array:
	return _entries.get("info", [])


func get_debugs() -> Array:
	return _entries.get("debug", [])


func clear() -> void:
	_entries.clear()


func _add(kind: String, text: Variant, least_level: int) -> void:
	_entries.get_or_add(kind, []).append(text)
	if level >= least_level:
		print("%s: %s" % [kind, text])
