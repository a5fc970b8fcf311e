extends RefCounted
## The stubs of the current test.

const Classes := preload("classes.gd")
const Stub := preload("stub.gd")

var _stubs: Dictionary[StringName, Array] = {}


func add_stub(stub: Stub) -> void:
	_stubs.get_or_add(stub.method, []).append(stub)


func clear() -> void:
	_stubs.clear()


## The stubs of a double's method, the strongest first: the double's own, and then its class's,
## and among those the newest. `source` is what was doubled.
func stubs_for(double: Object, source: Object, method: StringName) -> Array[Stub]:
	var own: Array[Stub] = []
	var shared: Array[Stub] = []
	for stub: Stub in _stubs.get(method, []):
		if is_same(stub.target, double):
			own.push_front(stub)
		elif is_same(stub.target, source) or _is_class_of(stub.target, double):
			shared.push_front(stub)
	return own + shared


func to_s() -> String:
	var lines: PackedStringArray = []
	for method: StringName in _stubs:
		for stub: Stub in _stubs[method]:
			var action: String = Stub.Action.find_key(stub.action)
			var parts: Array = [stub.target, method, stub.parameters, action, stub.value]
			lines.append("%s.%s(%s): %s %s" % parts)
	return "\n".join(lines)


static func _is_class_of(type: Variant, double: Object) -> bool:
	if not is_instance_valid(type):
		return false
	return (type is Script or Classes.is_native(type)) and is_instance_of(double, type)
