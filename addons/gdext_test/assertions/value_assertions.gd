extends "outcomes.gd"
## Assertions on what a value is. Most take an optional note to show if they fail.


func assert_true(got: Variant, note: Variant = "") -> void:
	_gut_check(is_same(got, true), "expected true, got %s" % _gut_show(got), note)


func assert_false(got: Variant, note: Variant = "") -> void:
	_gut_check(is_same(got, false), "expected false, got %s" % _gut_show(got), note)


## Arrays and dictionaries are compared by content.
func assert_eq(got: Variant, expected: Variant, note: Variant = "") -> void:
	var complaint: String = "expected %s, got %s" % [_gut_show(expected), _gut_show(got)]
	_gut_check(GutComparison.equal(got, expected), complaint, note)


## Values of unlike types fail, since the test probably compares the wrong things.
func assert_ne(got: Variant, other: Variant, note: Variant = "") -> void:
	var is_lenient: bool = _gut_is_gdext() or (gut != null and gut.disable_strict_datatype_checks)
	if is_lenient or got == null or other == null or _gut_comparable(got, [other], note):
		var complaint: String = "expected anything but %s" % _gut_show(other)
		_gut_check(not GutComparison.equal(got, other), complaint, note)


func assert_same(first: Variant, second: Variant, note: Variant = "") -> void:
	var complaint: String = "%s is not the same as %s" % [_gut_show(first), _gut_show(second)]
	_gut_check(is_same(first, second), complaint, note)


func assert_not_same(first: Variant, second: Variant, note: Variant = "") -> void:
	_gut_check(not is_same(first, second), "both are the same %s" % _gut_show(first), note)


func assert_eq_deep(first: Variant, second: Variant) -> void:
	var comparison: GutComparison = compare_deep(first, second)
	_gut_check(comparison.are_equal, comparison.summary)


func assert_ne_deep(first: Variant, second: Variant) -> void:
	var comparison: GutComparison = compare_deep(first, second)
	_gut_check(not comparison.are_equal, comparison.summary)


func compare_deep(
	first: Variant, second: Variant, max_differences: Variant = null
) -> GutComparison:
	var comparison: GutComparison = GutComparison.new(first, second)
	if max_differences != null:
		comparison.max_differences = max_differences
	return comparison


func assert_null(got: Variant, note: Variant = "") -> void:
	_gut_check(got == null, "expected null, got %s" % _gut_show(got), note)


func assert_not_null(got: Variant, note: Variant = "") -> void:
	_gut_check(got != null, "expected something, got null", note)


func assert_typeof(got: Variant, type: int, note: Variant = "") -> void:
	var complaint: String = "expected a %s, got %s" % [type_string(type), _gut_show(got)]
	_gut_check(typeof(got) == type, complaint, note)


func assert_not_typeof(got: Variant, type: int, note: Variant = "") -> void:
	_gut_check(typeof(got) != type, "expected anything but a %s" % type_string(type), note)


func assert_has(holder: Variant, item: Variant, note: Variant = "") -> void:
	var complaint: String = "expected %s in %s" % [_gut_show(item), _gut_show(holder)]
	_gut_check(_gut_holds(holder, item), complaint, note)


func assert_does_not_have(holder: Variant, item: Variant, note: Variant = "") -> void:
	var complaint: String = "expected no %s in %s" % [_gut_show(item), _gut_show(holder)]
	_gut_check(not _gut_holds(holder, item), complaint, note)


## Fails unless `got` can be compared with each of `others`.
func _gut_comparable(got: Variant, others: Array, note: Variant) -> bool:
	for other: Variant in others:
		if not GutComparison.comparable(got, other):
			var parts: Array = [
				type_string(typeof(got)),
				_gut_show(got),
				type_string(typeof(other)),
				_gut_show(other)
			]
			return _gut_require(false, "cannot compare the %s %s with the %s %s" % parts, note)
	return true


static func _gut_holds(holder: Variant, item: Variant) -> bool:
	return holder.has(item) if holder is Object and holder.has_method("has") else item in holder
