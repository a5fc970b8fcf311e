extends RefCounted
## Makes doubled classes and scenes.

signal instantiated(double: Object)
signal misused(problem: String)

enum Strategy { INCLUDE_NATIVE, SCRIPT_ONLY }

const Blueprint := preload("blueprint.gd")
const Classes := preload("classes.gd")
const InnerClasses := preload("inner_classes.gd")
const Source := preload("source.gd")
const Spy := preload("spy.gd")
const Stubber := preload("stubber.gd")

## The engine or the runner depends on what these do.
const NEVER_DOUBLED: Array[StringName] = [
	&"free", &"get_script", &"has_method", &"_to_string", &"_get_property_list"
]
const NO_INIT: Dictionary = {"args": [], "default_args": [], "flags": METHOD_FLAG_NORMAL}

var inner_class_registry: InnerClasses = InnerClasses.new()
var spy: Spy = Spy.new()
var stubber: Stubber = Stubber.new()

## Pairs of a class and the name of a method.
var _ignored: Array[Array] = []
var _strategy: Strategy = Strategy.SCRIPT_ONLY


func get_strategy() -> Strategy:
	return _strategy


func set_strategy(strategy: int) -> void:
	if _is_strategy(strategy):
		_strategy = strategy as Strategy


func add_ignored_method(thing: Variant, method: StringName) -> void:
	var type: Object = Classes.resolve(thing)
	if type == null:
		misused.emit("cannot ignore %s: %s is not a class or a scene" % [method, thing])
	_ignored.append([type, method])


func forget_test() -> void:
	_ignored.clear()
	spy.clear()
	stubber.clear()


func double(thing: Variant, strategy: Variant = null) -> Resource:
	return _double(thing, strategy, false)


func partial_double(thing: Variant, strategy: Variant = null) -> Resource:
	return _double(thing, strategy, true)


func double_singleton(singleton: Variant, is_partial: bool) -> GDScript:
	if not Classes.is_singleton(singleton):
		var instead: String = "partial_double" if is_partial else "double"
		misused.emit("%s is not an engine singleton. Use %s for it" % [singleton, instead])
		return null
	var blueprint: Blueprint = _blueprint(singleton, is_partial)
	for method: Dictionary in ClassDB.class_get_method_list(singleton.get_class()):
		var is_inherited: bool = ClassDB.class_has_method(&"RefCounted", method["name"])
		if not is_inherited and not method["name"].begins_with("_"):
			if [singleton, StringName(method["name"])] not in _ignored:
				blueprint.methods[method["name"]] = method
	return _compile(blueprint, Source.of_singleton(blueprint))


func _double(thing: Variant, wanted: Variant, is_partial: bool) -> Resource:
	var strategy: Variant = _strategy if wanted == null else wanted
	if not _is_strategy(strategy):
		return null
	if Classes.is_native(thing):
		return _double_native(thing, Classes.native_name(thing), is_partial)
	if Classes.is_singleton(thing):
		var instead: String = "partial_double_singleton" if is_partial else "double_singleton"
		misused.emit("%s is an engine singleton. Use %s for it" % [thing, instead])
	elif thing is PackedScene:
		return _double_scene(thing, strategy, is_partial)
	elif thing is GDScript:
		return _double_script(thing, strategy, is_partial)
	else:
		misused.emit("cannot double %s: it must be a class, or a loaded script or scene" % [thing])
	return null


func _double_script(script: GDScript, strategy: Strategy, is_partial: bool) -> GDScript:
	var base: String = inner_class_registry.name_of(script)
	if base.is_empty():
		misused.emit(
			"cannot double a script with no file. For an inner class, call register_inner_classes"
		)
		return null
	var blueprint: Blueprint = _blueprint(script, is_partial)
	# A script's own methods come before those that it overrides.
	var seen: Dictionary[StringName, bool] = {}
	for method: Dictionary in script.get_script_method_list():
		if method["name"] not in seen and _can_double(script, method):
			blueprint.methods[method["name"]] = method
		seen[method["name"]] = true
	if strategy == Strategy.INCLUDE_NATIVE:
		_add_native_methods(blueprint, script.get_instance_base_type(), seen)
	blueprint.methods.get_or_add(&"_init", NO_INIT)
	return _compile(blueprint, Source.of_class(blueprint, base, &"_init" in seen))


func _double_native(source: Object, type: StringName, is_partial: bool) -> GDScript:
	if type.is_empty():
		misused.emit("cannot double a native class that has no `new`")
		return null
	var blueprint: Blueprint = _blueprint(source, is_partial)
	_add_native_methods(blueprint, type, {})
	blueprint.methods[&"_init"] = NO_INIT
	return _compile(blueprint, Source.of_class(blueprint, type, false))


## Only the root is doubled. One with no script is doubled as its native class.
func _double_scene(scene: PackedScene, strategy: Strategy, is_partial: bool) -> PackedScene:
	var script: Script = Classes.root_script(scene)
	if script:
		var doubled: GDScript = _double(script, strategy, is_partial)
		return _with_script(scene, script, doubled) if doubled else null
	var root: Node = scene.instantiate()
	root.set_script(_double_native(scene, root.get_class(), is_partial))
	var packed: PackedScene = PackedScene.new()
	packed.pack(root)
	root.free()
	return packed


func _add_native_methods(blueprint: Blueprint, type: StringName, overridden: Dictionary) -> void:
	for method: Dictionary in ClassDB.class_get_method_list(type):
		var named: StringName = method["name"]
		if named not in overridden and not named.begins_with("_"):
			if _can_double(blueprint.source, method):
				blueprint.methods[named] = method
				blueprint.native_methods[named] = true


func _can_double(source: Object, method: Dictionary) -> bool:
	var named: StringName = method["name"]
	if named == &"_init" or method["flags"] & METHOD_FLAG_VIRTUAL_REQUIRED:
		return true
	return not (
		method["flags"] & (METHOD_FLAG_STATIC | METHOD_FLAG_VIRTUAL)
		or named.begins_with("@")
		or named in NEVER_DOUBLED
		or [source, named] in _ignored
	)


func _blueprint(source: Object, is_partial: bool) -> Blueprint:
	var blueprint: Blueprint = Blueprint.new()
	blueprint.source = source
	blueprint.is_partial = is_partial
	blueprint.spy = spy
	blueprint.stubber = stubber
	blueprint.instantiated.connect(instantiated.emit)
	blueprint.misused.connect(misused.emit)
	return blueprint


func _compile(blueprint: Blueprint, code: String) -> GDScript:
	var script: GDScript = GDScript.new()
	script.source_code = code
	script.set_meta(Blueprint.META, blueprint)
	if script.reload() != OK:
		misused.emit("the double of %s did not compile" % Classes.title(blueprint.source))
		return null
	return script


func _is_strategy(strategy: Variant) -> bool:
	if strategy not in Strategy.values():
		misused.emit("%s is not a DOUBLE_STRATEGY" % [strategy])
	return strategy in Strategy.values()


## A copy of `scene`, and of the scene that it inherits, with one script in place of another.
static func _with_script(scene: PackedScene, old: Script, new: Script) -> PackedScene:
	var bundle: Dictionary = scene.get(&"_bundled").duplicate(true)
	var values: Array = bundle["variants"]
	if old in values:
		values[values.find(old)] = new
	else:
		values[bundle["base_scene"]] = _with_script(values[bundle["base_scene"]], old, new)
	var copy: PackedScene = PackedScene.new()
	copy.set(&"_bundled", bundle)
	return copy
