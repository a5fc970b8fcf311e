extends RefCounted
## A script or an inner class, with its tests. `gut.start_script` passes one.

const GdextBase := preload("../test_case.gd")
const GutBase := preload("../gut_test.gd")

## `Inner` or `Inner.Deeper`. Empty for the script itself.
var inner_class_name: String
var path: String
var test_class: GDScript
## The number of arguments of each test.
var tests: Dictionary[String, int] = {}


func _init(script: GDScript, script_path: String, inner_name: String = "") -> void:
	test_class = script
	path = script_path
	inner_class_name = inner_name
	for method: Dictionary in script.get_script_method_list():
		if method["name"].begins_with("test_"):
			tests.get_or_add(method["name"], method["args"].size())


func get_full_name() -> String:
	return "%s.%s" % [path, inner_class_name] if inner_class_name else path


func get_filename() -> String:
	return path.get_file()


func is_test_class() -> bool:
	return _extends(GutBase)


## True if GUT's rules apply to it, and not the stricter ones of `GdextTest`.
func is_plain_gut() -> bool:
	return _extends(GutBase) and not _extends(GdextBase)


## This and its inner classes, at any depth, that have tests to run. As in GUT, an inner class of
## a `GutTest` is only a helper unless it is a `GutTest` whose name starts with `Test`.
func with_inner_classes(seen: Array[GDScript] = []) -> Array:
	seen.append(test_class)
	var suites: Array = [self] if tests and not test_class.is_abstract() else []
	var constants: Dictionary = test_class.get_script_constant_map()
	for constant: String in constants:
		var script: Variant = constants[constant]
		# A preloaded script has a path of its own.
		if script is not GDScript or script.resource_path or script in seen:
			continue
		var inner_name: String = ("%s.%s" % [inner_class_name, constant]).trim_prefix(".")
		var inner: RefCounted = get_script().new(script, path, inner_name)
		if not is_plain_gut() or (constant.begins_with("Test") and inner.is_test_class()):
			suites += inner.with_inner_classes(seen)
	return suites


func _extends(base: GDScript) -> bool:
	var script: Script = test_class
	while script != null and script != base:
		script = script.get_base_script()
	return script != null
