extends Node
## Assertions on values, with GUT's names. Each takes an optional note to show if it fails.

var assertion_count: int = 0

var _failures: PackedStringArray = []


func assert_true(got: Variant, note: String = "") -> void:
	_check(_same(got, true), "expected true, got %s" % _show(got), note)


func assert_false(got: Variant, note: String = "") -> void:
	_check(_same(got, false), "expected false, got %s" % _show(got), note)


## Arrays and dictionaries are compared by content.
func assert_eq(got: Variant, expected: Variant, note: String = "") -> void:
	_check(_same(got, expected), "expected %s, got %s" % [_show(expected), _show(got)], note)


func assert_ne(got: Variant, other: Variant, note: String = "") -> void:
	_check(not _same(got, other), "expected anything but %s" % _show(other), note)


func assert_almost_eq(got: float, expected: float, margin: float, note: String = "") -> void:
	assert_between(got, expected - margin, expected + margin, note)


func assert_gt(got: Variant, bound: Variant, note: String = "") -> void:
	_check(got > bound, "expected more than %s, got %s" % [bound, got], note)


func assert_gte(got: Variant, bound: Variant, note: String = "") -> void:
	_check(got >= bound, "expected at least %s, got %s" % [bound, got], note)


func assert_lt(got: Variant, bound: Variant, note: String = "") -> void:
	_check(got < bound, "expected less than %s, got %s" % [bound, got], note)


func assert_lte(got: Variant, bound: Variant, note: String = "") -> void:
	_check(got <= bound, "expected at most %s, got %s" % [bound, got], note)


func assert_between(got: Variant, low: Variant, high: Variant, note: String = "") -> void:
	_check(got >= low and got <= high, "expected %s to %s, got %s" % [low, high, got], note)


func assert_null(got: Variant, note: String = "") -> void:
	_check(got == null, "expected null, got %s" % _show(got), note)


func assert_not_null(got: Variant, note: String = "") -> void:
	_check(got != null, "expected something, got null", note)


func assert_typeof(got: Variant, type: Variant.Type, note: String = "") -> void:
	_check(typeof(got) == type, "expected a %s, got %s" % [type_string(type), _show(got)], note)


func assert_has(holder: Variant, item: Variant, note: String = "") -> void:
	_check(item in holder, "expected %s in %s" % [_show(item), _show(holder)], note)


func assert_does_not_have(holder: Variant, item: Variant, note: String = "") -> void:
	_check(item not in holder, "expected no %s in %s" % [_show(item), _show(holder)], note)


func assert_string_contains(text: String, part: String, match_case: bool = true) -> void:
	var found: bool = text.contains(part) if match_case else text.containsn(part)
	_check(found, "expected %s in %s" % [_show(part), _show(text)], "")


func pass_test(note: String) -> void:
	_check(true, "", note)


func fail_test(note: String) -> void:
	_check(false, "failed", note)


## For the runner: the failures since it last asked.
func take_failures() -> PackedStringArray:
	var taken: PackedStringArray = _failures
	_failures = []
	return taken


func _check(holds: bool, complaint: String, note: String) -> void:
	assertion_count += 1
	if not holds:
		_failures.append(_caller() + complaint + (" (%s)" % note if note else ""))


## The first line on the stack that isn't the runner's own.
static func _caller() -> String:
	for frame: Dictionary in get_stack():
		if "gdext_test/" not in frame["source"]:
			return "%s:%d: " % [frame["source"].get_file(), frame["line"]]
	return ""


## `==` is a script error between most different types.
static func _same(first: Variant, second: Variant) -> bool:
	var types: Array[int] = [typeof(first), typeof(second)]
	types.sort()
	var comparable: bool = (
		types[0] == types[1]
		or types[0] == TYPE_NIL
		or types in [[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME]]
	)
	return comparable and first == second


static func _show(value: Variant) -> String:
	return '"%s"' % value if value is String else str(value)
