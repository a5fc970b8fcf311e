extends "value_assertions.gd"
## Assertions on how large a value is.


## Vectors are compared on each axis, and their margin is a vector too.
func assert_almost_eq(got: Variant, expected: Variant, margin: Variant, note: Variant = "") -> void:
	if _gut_comparable(got, [expected, margin], note):
		var complaint: String = "expected %s give or take %s, got %s" % [expected, margin, got]
		_gut_check(_gut_is_near(got, expected, margin), complaint, note)


func assert_almost_ne(got: Variant, other: Variant, margin: Variant, note: Variant = "") -> void:
	if _gut_comparable(got, [other, margin], note):
		var complaint: String = "expected more than %s away from %s, got %s" % [margin, other, got]
		_gut_check(not _gut_is_near(got, other, margin), complaint, note)


func assert_gt(got: Variant, bound: Variant, note: Variant = "") -> void:
	if _gut_comparable(got, [bound], note):
		_gut_check(got > bound, "expected more than %s, got %s" % [bound, got], note)


func assert_gte(got: Variant, bound: Variant, note: Variant = "") -> void:
	if _gut_comparable(got, [bound], note):
		_gut_check(got >= bound, "expected at least %s, got %s" % [bound, got], note)


func assert_lt(got: Variant, bound: Variant, note: Variant = "") -> void:
	if _gut_comparable(got, [bound], note):
		_gut_check(got < bound, "expected less than %s, got %s" % [bound, got], note)


func assert_lte(got: Variant, bound: Variant, note: Variant = "") -> void:
	if _gut_comparable(got, [bound], note):
		_gut_check(got <= bound, "expected at most %s, got %s" % [bound, got], note)


## Either end counts as between.
func assert_between(got: Variant, low: Variant, high: Variant, note: Variant = "") -> void:
	if _gut_is_range(got, low, high, note):
		_gut_check(got >= low and got <= high, "expected %s to %s, got %s" % [low, high, got], note)


## Either end counts as not between.
func assert_not_between(got: Variant, low: Variant, high: Variant, note: Variant = "") -> void:
	if _gut_is_range(got, low, high, note):
		var complaint: String = "expected nothing between %s and %s, got %s" % [low, high, got]
		_gut_check(got <= low or got >= high, complaint, note)


func _gut_is_range(got: Variant, low: Variant, high: Variant, note: Variant) -> bool:
	return (
		_gut_comparable(got, [low, high], note)
		and _gut_require(low <= high, "the range from %s to %s is backwards" % [low, high], note)
	)


static func _gut_is_near(got: Variant, middle: Variant, margin: Variant) -> bool:
	match typeof(got):
		TYPE_VECTOR2, TYPE_VECTOR3, TYPE_VECTOR4, TYPE_VECTOR2I, TYPE_VECTOR3I, TYPE_VECTOR4I:
			return got == got.clamp(middle - margin, middle + margin)
	return got >= middle - margin and got <= middle + margin
