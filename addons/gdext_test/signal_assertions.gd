extends "value_assertions.gd"
## Assertions on signals, with GUT's names. Call `watch_signals` on an object first.

## The arguments of every emission, by object id and then by signal.
var _emissions: Dictionary[int, Dictionary] = {}
var _recorders: Array[Array] = []


func watch_signals(object: Object) -> void:
	if object.get_instance_id() in _emissions:
		return
	var by_signal: Dictionary[String, Array] = {}
	_emissions[object.get_instance_id()] = by_signal
	for declared: Dictionary in object.get_signal_list():
		var emissions: Array = by_signal.get_or_add(declared["name"], [])
		var record: Callable = func(...arguments: Array) -> void: emissions.append(arguments)
		object.connect(declared["name"], record)
		_recorders.append([Signal(object, declared["name"]), record])


func get_signal_emit_count(object: Object, signal_name: String) -> int:
	return _emissions_of(object, signal_name).size()


## The arguments of one emission, the last by default. Null if there was none.
func get_signal_parameters(object: Object, signal_name: String, index: int = -1) -> Variant:
	var emissions: Array = _emissions_of(object, signal_name)
	return emissions[index] if index >= -emissions.size() and index < emissions.size() else null


func assert_has_signal(object: Object, signal_name: String, note: String = "") -> void:
	_check(object.has_signal(signal_name), "%s has no signal %s" % [object, signal_name], note)


func assert_signal_emitted(object: Object, signal_name: String, note: String = "") -> void:
	_check(get_signal_emit_count(object, signal_name) > 0, signal_name + " was not emitted", note)


func assert_signal_not_emitted(object: Object, signal_name: String, note: String = "") -> void:
	assert_signal_emit_count(object, signal_name, 0, note)


func assert_signal_emit_count(
	object: Object, signal_name: String, times: int, note: String = ""
) -> void:
	var count: int = get_signal_emit_count(object, signal_name)
	_check(count == times, "%s was emitted %d times, not %d" % [signal_name, count, times], note)


func assert_signal_emitted_with_parameters(
	object: Object, signal_name: String, parameters: Array, index: int = -1
) -> void:
	assert_eq(get_signal_parameters(object, signal_name, index), parameters, signal_name)


func clear_signal_watcher() -> void:
	for recorder: Array in _recorders:
		var watched: Signal = recorder[0]
		if is_instance_id_valid(watched.get_object_id()):
			watched.disconnect(recorder[1])
	_recorders.clear()
	_emissions.clear()


## Fails for a signal that isn't watched, since "not emitted" would otherwise always hold.
func _emissions_of(object: Object, signal_name: String) -> Array:
	var by_signal: Dictionary = _emissions.get(object.get_instance_id(), {})
	if signal_name not in by_signal:
		_check(false, "%s of %s is not being watched" % [signal_name, object], "")
	return by_signal.get(signal_name, [])
