extends RefCounted
## Writes the GDScript of a doubled class.

const Blueprint := preload("blueprint.gd")

## `super` can't be given an array of arguments, so there is a line for each number of them.
const MOST_REST_ARGUMENTS: int = 10
## A project may treat any of these as an error.
const WARNINGS: Array[String] = [
	"native_method_override",
	"redundant_await",
	"return_value_discarded",
	"unsafe_call_argument",
	"unsafe_method_access",
	"unsafe_property_access",
	"unsafe_void_return",
	"untyped_declaration",
	"unused_signal",
	"unused_variable",
]


## `has_init` says whether the original has an `_init` to call.
static func of_class(blueprint: Blueprint, base: String, has_init: bool) -> String:
	var lines: PackedStringArray = _header(base)
	for method: StringName in blueprint.methods:
		lines += _opening(blueprint, method)
		if method == &"_init":
			if has_init:
				lines += _super_calls(blueprint, method, "\t", "super(%s)")
			continue
		var declared: Dictionary = blueprint.methods[method]
		if not declared["flags"] & METHOD_FLAG_VIRTUAL_REQUIRED:
			var is_void: bool = method in blueprint.native_methods and _returns_nothing(declared)
			lines.append("\tif __call.runs_original:")
			var line: String = "super(%s)" if is_void else "return await super(%s)"
			lines += _super_calls(blueprint, method, "\t\t", line)
		lines.append("\treturn await __call.answer()")
	return "\n".join(lines)


## A singleton can't be extended, so its double is a look-alike.
static func of_singleton(blueprint: Blueprint) -> String:
	var type: StringName = blueprint.source.get_class()
	var original: String = "instance_from_id(%d)" % blueprint.source.get_instance_id()
	var lines: PackedStringArray = _header("RefCounted")
	for constant: String in ClassDB.class_get_integer_constant_list(type):
		if not ClassDB.class_has_integer_constant(&"RefCounted", constant):
			var number: int = ClassDB.class_get_integer_constant(type, constant)
			lines.append("const %s = %d" % [constant, number])
	for declared: Dictionary in ClassDB.class_get_signal_list(type):
		if not ClassDB.class_has_signal(&"RefCounted", declared["name"]):
			var names: PackedStringArray = []
			for index: int in declared["args"].size():
				names.append("argument_%d" % index)
			lines.append("signal %s(%s)" % [declared["name"], ", ".join(names)])
	for property: Dictionary in ClassDB.class_get_property_list(type):
		if ClassDB.class_get_property_getter(type, property["name"]):
			lines.append('var {0} = {1}.get("{0}")'.format([property["name"], original]))
	for method: StringName in blueprint.methods:
		lines += _opening(blueprint, method)
		lines.append("\tif __call.runs_original:")
		lines.append('\t\treturn %s.callv("%s", __call.arguments)' % [original, method])
		lines.append("\treturn await __call.answer()")
	return "\n".join(lines)


static func _header(base: String) -> PackedStringArray:
	return ["extends " + base, '@warning_ignore_start("%s")' % '", "'.join(WARNINGS)]


static func _opening(blueprint: Blueprint, method: StringName) -> PackedStringArray:
	return [
		"func %s(...__given):" % method,
		'\tvar __call = %s.begin(self, &"%s", __given)' % [_reference(blueprint), method],
	]


## Optional arguments that weren't given are left out, so the original's own defaults apply.
static func _super_calls(
	blueprint: Blueprint, method: StringName, indent: String, line: String
) -> PackedStringArray:
	var declared: Dictionary = blueprint.methods[method]
	var least: int = declared["args"].size() - declared["default_args"].size()
	var most: int = declared["args"].size()
	if declared["flags"] & METHOD_FLAG_VARARG:
		most += MOST_REST_ARGUMENTS
	var lines: PackedStringArray = [indent + "match __call.arguments.size():"]
	var arguments: PackedStringArray = []
	for count: int in most + 1:
		if count >= least:
			lines.append("%s\t%d: %s" % [indent, count, line % ", ".join(arguments)])
		arguments.append("__call.arguments[%d]" % count)
	var refusal: String = '%s\t_: %s.refuse(&"%s", __call.arguments.size())'
	lines.append(refusal % [indent, _reference(blueprint), method])
	return lines


## By id, because the original's initialisers may call methods before any member of ours is set.
static func _reference(blueprint: Blueprint) -> String:
	return "instance_from_id(%d)" % blueprint.get_instance_id()


static func _returns_nothing(declared: Dictionary) -> bool:
	var returned: Dictionary = declared["return"]
	return returned["type"] == TYPE_NIL and not returned["usage"] & PROPERTY_USAGE_NIL_IS_VARIANT
