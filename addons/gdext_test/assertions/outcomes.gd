extends Node
## The first link of the chain that ends in `GutTest`: it counts what passes and fails. A test
## script inherits every name in the chain, so those that GUT doesn't have start with "gut".

const GutComparison := preload("comparison.gd")
const GutRun := preload("../gut/gut_main.gd")

## The run that this script is part of. Without one, assertions are only counted.
var gut: GutRun

var _gut_counts: Dictionary[String, int] = {"passed": 0, "failed": 0, "pending": 0}


func pass_test(note: Variant) -> void:
	_pass(note)


func fail_test(note: Variant) -> void:
	_gut_check(false, "failed", note)


## Marks the test as unfinished. It neither passes nor fails.
func pending(note: Variant = "") -> void:
	_gut_counts["pending"] += 1
	if gut:
		gut.get_current_test_object().pending_texts.append(str(note))


func is_passing() -> bool:
	return gut.get_current_test_object().is_passing()


func is_failing() -> bool:
	return gut.get_current_test_object().is_failing()


func get_pass_count() -> int:
	return _gut_counts["passed"]


func get_fail_count() -> int:
	return _gut_counts["failed"]


func get_pending_count() -> int:
	return _gut_counts["pending"]


func get_assert_count() -> int:
	return get_pass_count() + get_fail_count()


func get_summary() -> Dictionary:
	return {"asserts": get_assert_count()}.merged(_gut_counts)


func get_summary_text() -> String:
	var counts: String = "{passed} of {asserts} passed, {failed} failed, {pending} pending"
	return "%s\n  %s" % [get_script().resource_path, counts.format(get_summary())]


func get_logger() -> GutRun.Log:
	return gut.logger if gut else null


func set_logger(logger: GutRun.Log) -> void:
	if gut:
		gut.logger = logger


# Projects build their own assertions on `_pass` and `_fail`, so these keep GUT's names.
func _pass(note: Variant) -> void:
	_gut_counts["passed"] += 1
	if gut:
		gut.record_pass(str(note))


func _fail(complaint: Variant) -> void:
	_gut_counts["failed"] += 1
	if gut:
		gut.record_failure(str(complaint))


func _gut_check(holds: bool, complaint: String, note: Variant = "") -> void:
	if holds:
		_pass(note)
	else:
		_fail(complaint + (" (%s)" % [note] if note else ""))


## Fails unless `holds`, but counts no pass: it guards the assertion that follows.
func _gut_require(holds: bool, complaint: String, note: Variant = "") -> bool:
	if not holds:
		_gut_check(false, complaint, note)
	return holds


## True in a `GdextTest`, which differs from GUT in the ways that README.md lists.
func _gut_is_gdext() -> bool:
	return false


static func _gut_show(value: Variant) -> String:
	return GutComparison.show(value)
