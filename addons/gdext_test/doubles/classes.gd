extends RefCounted
## Questions about the things that can be doubled: scripts, scenes, native classes and singletons.

## The name of each native class that has been asked about.
static var _native_names: Dictionary[int, StringName] = {}


## True for a class of the engine or of an extension, used as a value: `Node2D`.
static func is_native(thing: Variant) -> bool:
	if not is_instance_valid(thing):
		return false
	var object: Object = thing
	return object.get_class() == "GDScriptNativeClass"


static func is_instance(thing: Variant) -> bool:
	if not is_instance_valid(thing):
		return false
	return not (is_native(thing) or thing is Script or thing is PackedScene)


static func is_singleton(thing: Variant) -> bool:
	for singleton: String in Engine.get_singleton_list():
		if is_same(Engine.get_singleton(singleton), thing):
			return true
	return false


## Godot doesn't tell a script the name, so this asks an instance. Empty if there can't be one.
static func native_name(native: Object) -> StringName:
	var id: int = native.get_instance_id()
	if id not in _native_names:
		var instance: Object = native.call(&"new")
		if instance == null:
			return &""
		_native_names[id] = instance.get_class()
		if instance is not RefCounted:
			instance.free()
	return _native_names[id]


static func title(type: Object) -> String:
	if is_native(type):
		return native_name(type)
	if type is not Script:
		return type.get_class()
	if type.get_global_name():
		return type.get_global_name()
	return type.resource_path if type.resource_path else "inner class"


## What stubs and ignored methods are filed under. A scene stands for its root's script.
static func resolve(thing: Variant) -> Object:
	if typeof(thing) == TYPE_STRING:
		return resolve(load(thing)) if ResourceLoader.exists(thing) else null
	if not is_instance_valid(thing):
		return null
	if thing is PackedScene and root_script(thing):
		return root_script(thing)
	return thing


static func declares(type: Object, method: StringName) -> bool:
	if is_native(type):
		return ClassDB.class_has_method(native_name(type), method)
	if type is Script:
		var is_it: Callable = func(listed: Dictionary) -> bool: return listed["name"] == method
		return (
			method == &"_init"
			or type.get_script_method_list().any(is_it)
			or ClassDB.class_has_method(type.get_instance_base_type(), method)
		)
	return type is PackedScene


static func root_script(scene: PackedScene) -> Script:
	var state: SceneState = scene.get_state()
	for index: int in state.get_node_property_count(0):
		if state.get_node_property_name(0, index) == &"script":
			return state.get_node_property_value(0, index)
	var inherited: PackedScene = state.get_node_instance(0)
	return root_script(inherited) if inherited else null
