extends RefCounted
## What one method of a double does, as `stub` returns it. Each setter returns the stub, for chains.

enum Action { UNSET, RETURN, CALL_SUPER, CALL }

const Classes := preload("classes.gd")
const Comparison := preload("../assertions/comparison.gd")

var action: Action = Action.UNSET
## The arguments for those that a call leaves out. Null keeps the method's own.
var defaults: Variant = null
var method: StringName
## The arguments that a call must have. Null for any.
var parameters: Variant = null
## A double, or the script, native class or scene whose doubles are all stubbed.
var target: Variant
## What to return, or what to call.
var value: Variant = null


func _init(stubbed: Variant, method_name: Variant) -> void:
	if typeof(stubbed) == TYPE_CALLABLE:
		target = stubbed.get_object()
		method = stubbed.get_method()
		if stubbed.get_bound_arguments_count() > 0:
			parameters = stubbed.get_bound_arguments()
	else:
		target = Classes.resolve(stubbed)
		method = str(method_name)


func to_return(returned: Variant) -> RefCounted:
	return _act(Action.RETURN, returned)


func to_do_nothing() -> RefCounted:
	return to_return(null)


func to_call_super() -> RefCounted:
	return _act(Action.CALL_SUPER, null)


func to_use_singleton() -> RefCounted:
	return to_call_super()


func to_call(callable: Callable) -> RefCounted:
	return _act(Action.CALL, callable)


func when_passed(...arguments: Array) -> RefCounted:
	parameters = arguments
	return self


func param_defaults(values: Array) -> RefCounted:
	defaults = values
	return self


## Deprecated in GUT. A double takes any number of arguments already.
func param_count(_count: int) -> RefCounted:
	return self


func fits(arguments: Array) -> bool:
	return parameters == null or Comparison.new(parameters, arguments).are_equal


func _act(chosen: Action, with: Variant) -> RefCounted:
	action = chosen
	value = with
	return self
