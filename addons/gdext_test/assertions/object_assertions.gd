extends "text_assertions.gd"
## Assertions on an object's class, members and lifetime.

const GutClasses := preload("../doubles/classes.gd")


func assert_is(object: Variant, type: Variant, note: Variant = "") -> void:
	var is_a_class: bool = (
		GutClasses.is_native(type) or (is_instance_valid(type) and type is Script)
	)
	if _gut_is_object(object) and _gut_require(is_a_class, "%s is not a class" % [type], note):
		var wanted: String = GutClasses.title(type) if type is Script else "that native class"
		var complaint: String = "%s does not extend %s" % [object, wanted]
		_gut_check(is_instance_of(object, type), complaint, note)


func assert_has_method(object: Variant, method: String, note: Variant = "") -> void:
	if _gut_is_object(object):
		_gut_check(object.has_method(method), "%s has no method %s" % [object, method], note)


## The property has a `get_` or `is_` method and a `set_` method, and they work.
func assert_accessors(
	object: Variant, property: String, initial: Variant, changed: Variant
) -> void:
	if _gut_is_object(object):
		var getter: String = ("is_" if object.has_method("is_" + property) else "get_") + property
		_gut_check_accessors(object, getter, "set_" + property, initial, changed)


## The property has inline `get` and `set` blocks, and they work.
func assert_property(object: Variant, property: String, initial: Variant, changed: Variant) -> void:
	if _gut_is_object(object):
		var getter: String = "@%s_getter" % property
		_gut_check_accessors(object, getter, "@%s_setter" % property, initial, changed)


## As `assert_property`, and the value is kept in `backing`, which is `_property` by default.
func assert_property_with_backing_variable(
	object: Variant, property: String, initial: Variant, changed: Variant, backing: Variant = null
) -> void:
	if not _gut_is_object(object):
		return
	var variable: String = backing if backing else "_" + property
	var before: Variant = object.get(variable)
	_gut_check(variable in object, "%s has no variable %s" % [object, variable])
	var getter: String = "@%s_getter" % property
	var setter: String = "@%s_setter" % property
	if variable in object and _gut_check_accessors(object, getter, setter, initial, changed):
		assert_eq(before, initial, variable + " at first")
		assert_eq(object.get(variable), changed, variable + " once set")


## Setting the property to `given` leaves it at `expected`.
func assert_set_property(
	object: Variant, property: String, given: Variant, expected: Variant
) -> void:
	if _gut_is_object(object) and _gut_require(property in object, "no property " + property):
		object.set(property, given)
		assert_eq(object.get(property), expected, property + " once set")


## The property is `expected`, and stays so when it is set to `given`.
func assert_readonly_property(
	object: Variant, property: String, given: Variant, expected: Variant
) -> void:
	if _gut_is_object(object):
		assert_eq(object.get(property), expected, property + " at first")
		assert_set_property(object, property, given, expected)


func assert_exports(object: Variant, property: String, type: int) -> void:
	if not _gut_is_object(object):
		return
	var is_it: Callable = func(listed: Dictionary) -> bool:
		var is_exported: bool = listed["usage"] & PROPERTY_USAGE_EDITOR
		return listed["name"] == property and listed["type"] == type and is_exported
	var complaint: String = "%s exports no %s named %s" % [object, type_string(type), property]
	_gut_check(object.get_property_list().any(is_it), complaint)


func assert_freed(object: Variant, title: Variant = "it") -> void:
	_gut_check(not is_instance_valid(object), "%s has not been freed" % [title])


func assert_not_freed(object: Variant, title: Variant = "it") -> void:
	_gut_check(is_instance_valid(object), "%s has been freed" % [title])


## Nodes that were given to `autofree` or its kin don't count.
func assert_no_new_orphans(note: Variant = "") -> void:
	var orphans: Array = gut.get_current_test_orphans().map(instance_from_id)
	_gut_check(orphans.is_empty(), "these nodes are outside the tree: %s" % [orphans], note)


func _gut_is_object(value: Variant) -> bool:
	return _gut_require(is_instance_valid(value), "%s is not an object" % _gut_show(value))


## False if either method is missing.
func _gut_check_accessors(
	object: Object, getter: String, setter: String, initial: Variant, changed: Variant
) -> bool:
	assert_has_method(object, getter)
	assert_has_method(object, setter)
	if not object.has_method(getter) or not object.has_method(setter):
		return false
	assert_eq(object.call(getter), initial, getter + " at first")
	object.call(setter, changed)
	assert_eq(object.call(getter), changed, "%s after %s" % [getter, setter])
	return true
