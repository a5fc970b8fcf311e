extends RefCounted
## Which scripts and tests the options ask for.

const Suite := preload("suite.gd")

const DEFAULT_FOLDER: String = "res://tests"

## The folders and files that were asked for and don't exist.
var missing: PackedStringArray = []
var scripts: PackedStringArray = []
## True if the scripts were chosen in GUT's way, which passes over those that aren't tests.
var skips_helpers: bool = false

var _values: Dictionary


func _init(values: Dictionary) -> void:
	_values = values
	if values["only"]:
		var suite: String = values["only"].get_slice("::", 0)
		_add_file(suite.left(suite.rfind(".gd") + ".gd".length()))
	elif values["dir"] or not (values["dirs"] or values["tests"]):
		for folder: String in values["dir"] if values["dir"] else [DEFAULT_FOLDER]:
			_add_folder(folder, true)
	else:
		skips_helpers = true
		for folder: String in values["dirs"]:
			_add_folder(folder, values["include_subdirs"])
		for path: String in values["tests"]:
			_add_file(path)


static func files_in(folder: String, pattern: String, is_deep: bool = true) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.match(pattern):
			paths.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		var path: String = folder.path_join(inner)
		var is_ignored: bool = FileAccess.file_exists(path.path_join(".gdignore"))
		if is_deep and inner != "gdext_test" and not is_ignored:
			paths += files_in(path, pattern)
	return paths


func tests_of(suite: Suite) -> Array[String]:
	return suite.tests.keys().filter(func(test: String) -> bool: return _wants(suite, test))


## The words that narrowed the run, for when nothing is left.
func describe() -> String:
	var words: PackedStringArray = []
	for key: String in ["filter", "only", "selected", "inner_class", "unit_test_name"]:
		if _values[key]:
			words.append(_values[key])
	return " ".join(words)


func _wants(suite: Suite, test: String) -> bool:
	var full: String = "%s::%s" % [suite.get_full_name(), test]
	var only: String = _values["only"]
	if only:
		return full == only or full.begins_with(only + "::") or full.begins_with(only + ".")
	return (
		_has(full.trim_prefix(DEFAULT_FOLDER + "/"), _values["filter"])
		and _has(test, _values["unit_test_name"])
		and _has(suite.inner_class_name.to_lower(), _values["inner_class"].to_lower())
	)


func _add_folder(folder: String, is_deep: bool) -> void:
	if not DirAccess.dir_exists_absolute(_absolute(folder)):
		missing.append(folder)
		return
	var pattern: String = "%s*%s" % [_values["prefix"], _values["suffix"]]
	for path: String in files_in(_absolute(folder), pattern, is_deep):
		_add_file(path)


func _add_file(given: String) -> void:
	var path: String = _absolute(given)
	if not FileAccess.file_exists(path):
		missing.append(given)
	elif path not in scripts and (_values["only"] or _has(path.get_file(), _values["selected"])):
		scripts.append(path)


static func _absolute(path: String) -> String:
	return (path if path.is_absolute_path() else "res://" + path).simplify_path()


static func _has(text: String, part: String) -> bool:
	return part.is_empty() or part in text
