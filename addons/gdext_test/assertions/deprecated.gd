extends "waits.gd"
## Names that GUT 9 has deprecated. A script that uses even one would otherwise fail to compile.


func wait_frames(count: int, note: Variant = "") -> void:
	await wait_physics_frames(count, note)


func yield_frames(count: int, note: Variant = "") -> void:
	await wait_frames(count, note)


func yield_for(seconds: float, note: Variant = "") -> void:
	await wait_seconds(seconds, note)


func yield_to(object: Object, signal_name: String, max_seconds: float, note: Variant = "") -> bool:
	return await wait_for_signal(Signal(object, signal_name), max_seconds, note)


func assert_call_count(
	target: Variant, method: String, times: int, parameters: Variant = null
) -> void:
	_gut_check_calls(target, method, parameters, times)


## This one fails in GUT too.
func assert_setget(..._arguments: Array) -> void:
	_fail("GUT has removed assert_setget: use assert_property")
