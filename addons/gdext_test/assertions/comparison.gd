extends RefCounted
## Two values compared all the way down, as `compare_deep` returns them.

const NUMBERS: Array[int] = [TYPE_INT, TYPE_FLOAT]
const TEXTS: Array[int] = [TYPE_STRING, TYPE_STRING_NAME]
const SHORT_LENGTH: int = 60

var are_equal: bool
## For arrays and dictionaries: the comparison at each index or key where they differ.
var differences: Dictionary = {}
## The most differences that `summary` lists.
var max_differences: int = 30
var summary: String:
	get = get_summary

var _first: Variant
var _second: Variant
var _total_count: int = 0


class Missing:
	func _to_string() -> String:
		return "nothing"


## Inside an array or a dictionary, an int never equals a float.
func _init(first: Variant, second: Variant, is_nested: bool = false) -> void:
	_first = first
	_second = second
	if typeof(first) == typeof(second) and typeof(first) in [TYPE_ARRAY, TYPE_DICTIONARY]:
		_compare_items()
		are_equal = differences.is_empty()
	elif is_nested and typeof(first) in NUMBERS:
		are_equal = is_same(first, second) and first == second
	else:
		are_equal = equal(first, second)


## Whether `==` and `<` make sense between these. Between most types they are script errors.
static func comparable(first: Variant, second: Variant) -> bool:
	return (
		typeof(first) == typeof(second)
		or (typeof(first) in NUMBERS and typeof(second) in NUMBERS)
		or (typeof(first) in TEXTS and typeof(second) in TEXTS)
	)


static func equal(first: Variant, second: Variant) -> bool:
	return (comparable(first, second) or first == null or second == null) and first == second


static func show(value: Variant) -> String:
	return '"%s"' % value if typeof(value) in TEXTS else str(value)


func get_summary() -> String:
	var lines: PackedStringArray = _describe_differences("")
	if lines.size() > max_differences and max_differences >= 0:
		var more: int = lines.size() - max_differences
		lines.resize(max_differences)
		lines.append("  and %d more" % more)
	lines.insert(0, get_short_summary())
	return "\n".join(lines)


func get_short_summary() -> String:
	var text: String = "%s %s %s" % [_short(_first), "==" if are_equal else "!=", _short(_second)]
	if differences:
		text += ": %d of %d items differ" % [differences.size(), _total_count]
	return text


func get_different_count() -> int:
	return differences.size()


func get_total_count() -> int:
	return _total_count


func _to_string() -> String:
	return summary


func _compare_items() -> void:
	var firsts: Dictionary = _by_key(_first)
	var seconds: Dictionary = _by_key(_second)
	var missing: Missing = Missing.new()
	for key: Variant in firsts.merged(seconds):
		_total_count += 1
		var inner: RefCounted = get_script().new(
			firsts.get(key, missing), seconds.get(key, missing), true
		)
		if not inner.are_equal:
			differences[key] = inner


func _describe_differences(path: String) -> PackedStringArray:
	var lines: PackedStringArray = []
	for key: Variant in differences:
		var inner: RefCounted = differences[key]
		var inner_path: String = "%s[%s]" % [path, show(key)]
		if inner.differences:
			lines += inner._describe_differences(inner_path)
		else:
			lines.append("  %s: %s" % [inner_path, inner.get_short_summary()])
	return lines


static func _by_key(items: Variant) -> Dictionary:
	var by_key: Dictionary = {}
	for key: Variant in items.keys() if items is Dictionary else range(items.size()):
		by_key[key] = items[key]
	return by_key


static func _short(value: Variant) -> String:
	var text: String = show(value)
	return text if text.length() <= SHORT_LENGTH else text.left(SHORT_LENGTH) + "..."
