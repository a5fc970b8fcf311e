extends RefCounted
## What a doubled class knows about itself. Each of its methods asks this what to do.

signal instantiated(double: Object)
signal misused(problem: String)

const Comparison := preload("../assertions/comparison.gd")
const Spy := preload("spy.gd")
const Stub := preload("stub.gd")
const Stubber := preload("stubber.gd")

## The doubled script holds its blueprint under this name.
const META: StringName = &"gut_blueprint"

var is_partial: bool
## The doubled methods, as `get_method_list` describes them.
var methods: Dictionary[StringName, Dictionary] = {}
## The engine's own methods, which run as usual until they are stubbed.
var native_methods: Dictionary[StringName, bool] = {}
## The script, native class, scene or singleton that was doubled.
var source: Object
var spy: Spy
var stubber: Stubber


## One call to a double.
class Call:
	## What the original method is given, if it runs.
	var arguments: Array
	var runs_original: bool = false
	var spied: Array
	var stub: Stub

	func answer() -> Variant:
		if stub == null:
			return null
		if stub.action == Stub.Action.CALL:
			return await stub.value.callv(spied)
		return stub.value


## Null unless `thing` is a double.
static func of(thing: Variant) -> RefCounted:
	if not is_instance_valid(thing):
		return null
	var object: Object = thing
	var script: Script = object.get_script()
	return script.get_meta(META) if script and script.has_meta(META) else null


## Empty if `method` of `thing` can be stubbed and spied on.
static func why_not_doubled(thing: Variant, method: StringName) -> String:
	var blueprint: RefCounted = of(thing)
	if blueprint == null:
		return "%s is not an instance of a double" % [thing]
	if method in blueprint.methods:
		return ""
	if thing.has_method(method):
		return "%s is not doubled: it is static, ignored, or native without INCLUDE_NATIVE" % method
	return "the double has no method %s" % method


## Records a call, and decides what it does.
func begin(double: Object, method: StringName, given: Array) -> Call:
	var made: Call = Call.new()
	# A RefCounted that is being deleted arrives as null.
	var stubs: Array[Stub] = []
	if double:
		stubs = stubber.stubs_for(double, source, method)
	var defaults: Array = []
	for stub: Stub in stubs:
		if stub.defaults != null and defaults.is_empty():
			defaults = stub.defaults
	made.arguments = _with_defaults(method, given, defaults)
	made.spied = _in_full(method, made.arguments)
	made.stub = _best_stub(stubs, method, made.spied, defaults)
	if made.stub:
		made.runs_original = made.stub.action == Stub.Action.CALL_SUPER
	else:
		made.runs_original = is_partial or method in native_methods
	if double:
		spy.add_call(double, method, made.spied)
	if method == &"_init":
		instantiated.emit(double)
	elif made.runs_original and methods[method]["flags"] & METHOD_FLAG_VIRTUAL_REQUIRED:
		misused.emit("cannot call the original %s, because it is abstract" % method)
	return made


func refuse(method: StringName, count: int) -> void:
	misused.emit("the original %s cannot be given %d arguments" % [method, count])


## A stub for these very arguments beats one for any.
func _best_stub(stubs: Array[Stub], method: StringName, spied: Array, defaults: Array) -> Stub:
	var for_any: Stub = null
	for stub: Stub in stubs:
		if stub.action == Stub.Action.UNSET and stub.defaults != null:
			continue
		if stub.parameters == null:
			for_any = for_any if for_any else stub
			continue
		var wanted: Array = _in_full(method, _with_defaults(method, stub.parameters, defaults))
		if stub.fits(spied) or Comparison.new(wanted, spied).are_equal:
			return stub
	return for_any


## Adds the stubbed defaults, and null for any required argument that is still missing.
func _with_defaults(method: StringName, given: Array, defaults: Array) -> Array:
	var arguments: Array = given + defaults.slice(mini(given.size(), defaults.size()))
	var required: int = methods[method]["args"].size() - methods[method]["default_args"].size()
	arguments.resize(maxi(arguments.size(), required))
	return arguments


## The arguments as a spy lists them: with the declared defaults, and any rest in one array.
func _in_full(method: StringName, arguments: Array) -> Array:
	var declared: Dictionary = methods[method]
	var count: int = declared["args"].size()
	var full: Array = arguments.duplicate()
	for index: int in range(full.size(), count):
		full.append(declared["default_args"][index - count])
	if declared["flags"] & METHOD_FLAG_VARARG:
		return full.slice(0, count) + [full.slice(count)]
	return full
