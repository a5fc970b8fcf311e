extends "object_assertions.gd"
## Assertions on signals. Call `watch_signals` on an object first. Where a method starts with
## `source`, it takes either a Signal, or an object and then the signal's name.

## The arguments of every emission, by object id and then by signal.
var _gut_emissions: Dictionary[int, Dictionary] = {}
var _gut_recorders: Array[Array] = []
var _gut_watched: Dictionary[int, Variant] = {}


func watch_signals(object: Object) -> void:
	_gut_watched[object.get_instance_id()] = object
	var by_signal: Dictionary = _gut_emissions.get_or_add(object.get_instance_id(), {})
	for declared: Dictionary in object.get_signal_list():
		if declared["name"] not in by_signal:
			var emissions: Array = by_signal.get_or_add(declared["name"], [])
			var record: Callable = func(...arguments: Array) -> void: emissions.append(arguments)
			object.connect(declared["name"], record)
			_gut_recorders.append([Signal(object, declared["name"]), record])


func clear_signal_watcher() -> void:
	for recorder: Array in _gut_recorders:
		var watched: Signal = recorder[0]
		if is_instance_id_valid(watched.get_object_id()) and watched.is_connected(recorder[1]):
			watched.disconnect(recorder[1])
	_gut_recorders.clear()
	_gut_emissions.clear()
	_gut_watched.clear()


## -1 if the signal isn't watched.
func get_signal_emit_count(source: Variant, signal_name: Variant = "") -> int:
	var emissions: Variant = _gut_emitted(_gut_signal(source, [signal_name]), _gut_is_gdext())
	return -1 if emissions == null else emissions.size()


## Takes `source, index = -1`, and returns the arguments of that emission. Null if there was none.
func get_signal_parameters(source: Variant, ...rest: Array) -> Variant:
	var emissions: Variant = _gut_emitted(_gut_signal(source, rest), _gut_is_gdext())
	var index: int = _gut_argument(rest, 0, -1)
	if emissions == null or index < -emissions.size() or index >= emissions.size():
		return null
	return emissions[index]


func assert_has_signal(object: Variant, signal_name: String, note: Variant = "") -> void:
	if _gut_is_object(object):
		var complaint: String = "%s has no signal %s" % [object, signal_name]
		_gut_check(object.has_signal(signal_name), complaint, note)


## Takes `source, note = ""`.
func assert_signal_emitted(source: Variant, ...rest: Array) -> void:
	var watched: Signal = _gut_signal(source, rest)
	var emissions: Variant = _gut_emitted(watched)
	if emissions != null:
		var complaint: String = "%s was not emitted%s" % [watched.get_name(), _gut_others(watched)]
		_gut_check(emissions.size() > 0, complaint, _gut_argument(rest, 0, ""))


## Takes `source, note = ""`.
func assert_signal_not_emitted(source: Variant, ...rest: Array) -> void:
	var watched: Signal = _gut_signal(source, rest)
	assert_signal_emit_count(watched, 0, _gut_argument(rest, 0, ""))


## Takes `source, times, note = ""`.
func assert_signal_emit_count(source: Variant, ...rest: Array) -> void:
	var watched: Signal = _gut_signal(source, rest)
	var emissions: Variant = _gut_emitted(watched)
	if emissions != null:
		var times: int = _gut_argument(rest, 0, 0)
		var counts: Array = [watched.get_name(), emissions.size(), times, _gut_others(watched)]
		var complaint: String = "%s was emitted %d times, not %d%s" % counts
		_gut_check(emissions.size() == times, complaint, _gut_argument(rest, 1, ""))


## Takes `source, parameters, index = -1`.
func assert_signal_emitted_with_parameters(source: Variant, ...rest: Array) -> void:
	var watched: Signal = _gut_signal(source, rest)
	var expected: Variant = _gut_argument(rest, 0, null)
	if not _gut_require(expected is Array, "the expected parameters must be in an array"):
		return
	if _gut_emitted(watched) != null:
		var got: Variant = get_signal_parameters(watched, _gut_argument(rest, 1, -1))
		var instead: String = "it was not emitted" if got == null else "got %s" % [got]
		var complaint: String = (
			"expected %s with %s, but %s" % [watched.get_name(), expected, instead]
		)
		_gut_check(compare_deep(got, expected).are_equal, complaint + _gut_others(watched))


## Takes a Signal and a Callable or an object, or else `emitter, receiver, signal_name, method`,
## where the method is optional.
func assert_connected(
	source: Variant, target: Variant, signal_name: Variant = null, method: Variant = null
) -> void:
	_gut_check_connection(true, source, target, signal_name, method)


func assert_not_connected(
	source: Variant, target: Variant, signal_name: Variant = null, method: Variant = null
) -> void:
	_gut_check_connection(false, source, target, signal_name, method)


func _gut_check_connection(
	is_wanted: bool, source: Variant, target: Variant, signal_name: Variant, method: Variant
) -> void:
	var has_signal_name: bool = source is Signal or (source is Object and signal_name)
	var has_target: bool = target is Callable or target is Object
	if not _gut_require(has_signal_name and has_target, "expected a signal and its receiver"):
		return
	var sent: Signal = _gut_signal(source, [signal_name])
	var receiver: Variant = Callable(target, method) if method else target
	var is_linked: bool = false
	if sent.get_object().has_signal(sent.get_name()):
		var is_to_receiver: Callable = func(connection: Dictionary) -> bool:
			var is_watcher: bool = [sent, connection["callable"]] in _gut_recorders
			return connection["callable"].get_object() == receiver and not is_watcher
		if receiver is Callable:
			is_linked = sent.is_connected(receiver)
		else:
			is_linked = sent.get_connections().any(is_to_receiver)
	var state: String = "connected" if is_linked else "not connected"
	_gut_check(is_linked == is_wanted, "%s is %s to %s" % [sent.get_name(), state, receiver])


## Null for a signal that isn't watched. That fails, since "not emitted" would always hold.
func _gut_emitted(watched: Signal, must_be_watched: bool = true) -> Variant:
	var by_signal: Dictionary = _gut_emissions.get(watched.get_object_id(), {})
	if must_be_watched and watched.get_name() not in by_signal:
		var why: String = "%s has no signal %s" if by_signal else "%s is not being watched for %s"
		_fail(why % [watched.get_object(), watched.get_name()])
	return by_signal.get(watched.get_name())


## The object's other signals that were emitted, which often shows what went wrong.
func _gut_others(watched: Signal) -> String:
	var by_signal: Dictionary = _gut_emissions[watched.get_object_id()]
	var others: PackedStringArray = []
	for other: StringName in by_signal:
		if by_signal[other] and other != watched.get_name():
			others.append(other)
	return "; it emitted " + ", ".join(others) if others else ""


## The signal that `source` stands for. It takes the name, if it needs one, off the front of `rest`.
func _gut_signal(source: Variant, rest: Array) -> Signal:
	if typeof(source) == TYPE_SIGNAL:
		return source
	var signal_name: String = str(rest.pop_front())
	if is_instance_valid(source):
		return Signal(source, signal_name)
	# A freed object has no id to ask for, but it is still the same as itself.
	for id: int in _gut_watched:
		if is_same(_gut_watched[id], source):
			for recorder: Array in _gut_recorders:
				if recorder[0].get_object_id() == id and recorder[0].get_name() == signal_name:
					return recorder[0]
	return Signal()


static func _gut_argument(arguments: Array, index: int, otherwise: Variant) -> Variant:
	return arguments[index] if index < arguments.size() else otherwise
