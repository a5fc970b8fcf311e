extends RefCounted
## Every call to a double in the current test.

## The arguments of each call, by the double's id and then by method.
var _calls: Dictionary[int, Dictionary] = {}


func add_call(double: Object, method: StringName, arguments: Array) -> void:
	_calls.get_or_add(double.get_instance_id(), {}).get_or_add(method, []).append(arguments)


func calls_to(double: Object, method: StringName) -> Array:
	return _calls.get(double.get_instance_id(), {}).get(method, []) if double else []


func clear() -> void:
	_calls.clear()
