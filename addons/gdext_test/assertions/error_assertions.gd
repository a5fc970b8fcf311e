extends "signal_assertions.gd"
## Assertions on logged errors. An error that one of them expects no longer fails the test.

const GutError := preload("../gut/tracked_error.gd")


## Everything that the test has logged. Set `handled` on an error to expect it.
func get_errors() -> Array:
	return gut.error_tracker.get_current_test_errors()


func print_tracked_errors() -> void:
	for error: GutError in get_errors():
		print(error.to_s())


func assert_engine_error(text: Variant, note: Variant = "") -> void:
	_gut_expect_error(&"is_engine_error", text, note)


func assert_push_error(text: Variant, note: Variant = "") -> void:
	_gut_expect_error(&"is_push_error", text, note)


func assert_push_warning(text: Variant, note: Variant = "") -> void:
	_gut_expect_error(&"is_push_warning", text, note)


func assert_engine_error_count(count: int, note: Variant = "") -> void:
	_gut_expect_errors(&"is_engine_error", count, note)


func assert_push_error_count(count: int, note: Variant = "") -> void:
	_gut_expect_errors(&"is_push_error", count, note)


func assert_push_warning_count(count: int, note: Variant = "") -> void:
	_gut_expect_errors(&"is_push_warning", count, note)


func _gut_expect_error(is_kind: StringName, text: Variant, note: Variant) -> void:
	var kind: String = is_kind.trim_prefix("is_")
	if _gut_require(text is String, "expected text; assert_%s_count takes a number" % kind, note):
		_gut_check(_gut_claim_error(is_kind, text), 'no %s contains "%s"' % [kind, text], note)


func _gut_claim_error(is_kind: StringName, text: String) -> bool:
	if _gut_is_gdext() and is_kind == &"is_engine_error":
		return gut.error_tracker.take_matching(text).size() > 0
	for error: GutError in get_errors():
		if not error.handled and error.call(is_kind) and error.contains_text(text):
			error.handled = true
			return true
	return false


func _gut_expect_errors(is_kind: StringName, count: int, note: Variant) -> void:
	var errors: Array = get_errors().filter(
		func(error: GutError) -> bool: return error.call(is_kind)
	)
	for error: GutError in errors.slice(0, count):
		error.handled = true
	var counts: Array = [count, is_kind.trim_prefix("is_"), errors.size()]
	_gut_check(errors.size() == count, "expected %d of %s, got %d" % counts, note)
