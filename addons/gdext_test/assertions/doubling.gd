extends "error_assertions.gd"
## Doubles, their stubs, and assertions on how they were called. A method of a double is named by
## a Callable, whose bound arguments must match, or by the double and the method's name.

const GutBlueprint := preload("../doubles/blueprint.gd")
const GutStub := preload("../doubles/stub.gd")
const DOUBLE_STRATEGY := GutRun.Doubler.Strategy


## A class or scene like `thing`, whose methods do nothing. Its instances are freed after the test.
func double(thing: Variant, strategy: Variant = null) -> Variant:
	return gut.get_doubler().double(thing, strategy)


## As `double`, but each method runs as usual until it is stubbed.
func partial_double(thing: Variant, strategy: Variant = null) -> Variant:
	return gut.get_doubler().partial_double(thing, strategy)


func double_singleton(singleton: Variant) -> Variant:
	return gut.get_doubler().double_singleton(singleton, false)


func partial_double_singleton(singleton: Variant) -> Variant:
	return gut.get_doubler().double_singleton(singleton, true)


## Lets the inner classes of `script` be doubled.
func register_inner_classes(script: Script) -> void:
	gut.get_doubler().inner_class_registry.register(script)


func ignore_method_when_doubling(thing: Variant, method: String) -> void:
	gut.get_doubler().add_ignored_method(thing, method)


func get_double_strategy() -> int:
	return gut.get_doubler().get_strategy()


## Lasts until the end of this script or inner class.
func set_double_strategy(strategy: int) -> void:
	gut.get_doubler().set_strategy(strategy)


## `target` is a double, one of its methods, or the class, scene or path that was doubled.
## `stub(script, "Inner", "method")` stands for `stub(script.Inner, "method")`.
func stub(target: Variant, method: Variant = null, inner_method: Variant = null) -> GutStub:
	if inner_method != null and GutClasses.resolve(target) is Script:
		return stub(GutClasses.resolve(target).get_indexed(method.replace("/", ":")), inner_method)
	var made: GutStub = GutStub.new(target, method)
	var problem: String = ""
	if target is Callable and (method != null or inner_method != null):
		problem = "a Callable already names its method"
	elif GutClasses.is_instance(made.target):
		problem = GutBlueprint.why_not_doubled(made.target, made.method)
	elif made.target == null:
		problem = "%s is not a class, a scene or a double" % _gut_show(target)
	elif not GutClasses.declares(made.target, made.method):
		problem = "%s has no method %s" % [GutClasses.title(made.target), made.method]
	if problem:
		gut.logger.error("cannot stub: " + problem)
	else:
		gut.get_stubber().add_stub(made)
	return made


func assert_called(target: Variant, method: Variant = null, parameters: Variant = null) -> void:
	_gut_check_calls(target, method, parameters, -1)


func assert_not_called(target: Variant, method: Variant = null, parameters: Variant = null) -> void:
	_gut_check_calls(target, method, parameters, 0)


func assert_called_count(method: Callable, times: int) -> void:
	_gut_check_calls(method, null, null, times)


func get_call_count(target: Variant, method: Variant = null, parameters: Variant = null) -> int:
	var wanted: GutStub = _gut_calls_like(target, method, parameters)
	return gut.get_spy().calls_to(wanted.target, wanted.method).filter(wanted.fits).size()


## Takes `method, index = -1`, and returns the arguments of that call. Null if there was none.
func get_call_parameters(target: Variant, method: Variant = -1, index: int = -1) -> Variant:
	var wanted: GutStub = _gut_calls_like(target, method, null)
	var problem: String = GutBlueprint.why_not_doubled(wanted.target, wanted.method)
	if problem:
		gut.logger.error(problem)
		return null
	var calls: Array = gut.get_spy().calls_to(wanted.target, wanted.method)
	var place: int = method if target is Callable else index
	if place >= -calls.size() and place < calls.size():
		return calls[place]
	if calls:
		gut.logger.error("there is no call %d: %s had %d" % [place, wanted.method, calls.size()])
	return null


## A negative `times` asks for at least one call.
func _gut_check_calls(target: Variant, method: Variant, parameters: Variant, times: int) -> void:
	if typeof(target) == TYPE_CALLABLE and (method != null or parameters != null):
		_fail("a Callable takes no other argument: bind the parameters to it")
		return
	if not _gut_require(parameters == null or parameters is Array, "parameters must be an array"):
		return
	var wanted: GutStub = _gut_calls_like(target, method, parameters)
	var problem: String = GutBlueprint.why_not_doubled(wanted.target, wanted.method)
	if _gut_require(problem.is_empty(), problem):
		var calls: Array = gut.get_spy().calls_to(wanted.target, wanted.method)
		var count: int = calls.filter(wanted.fits).size()
		var how: String = "" if wanted.parameters == null else " with %s" % [wanted.parameters]
		var how_many: String = "a call" if times < 0 else "%d calls" % times
		var parts: Array = [how_many, wanted.method, how, count, calls]
		var complaint: String = "expected %s to %s%s, got %d among %s" % parts
		_gut_check(count > 0 if times < 0 else count == times, complaint)


static func _gut_calls_like(target: Variant, method: Variant, parameters: Variant) -> GutStub:
	var wanted: GutStub = GutStub.new(target, method)
	if parameters:
		wanted.parameters = parameters
	return wanted
