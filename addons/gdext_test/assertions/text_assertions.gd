extends "range_assertions.gd"
## Assertions on strings and files.


func assert_string_contains(text: Variant, part: Variant, match_case: Variant = true) -> void:
	_gut_check_text(text, part, match_case, &"contains", "in")


func assert_string_starts_with(text: Variant, part: Variant, match_case: Variant = true) -> void:
	_gut_check_text(text, part, match_case, &"begins_with", "at the start of")


func assert_string_ends_with(text: Variant, part: Variant, match_case: Variant = true) -> void:
	_gut_check_text(text, part, match_case, &"ends_with", "at the end of")


func assert_file_exists(path: String) -> void:
	_gut_check(FileAccess.file_exists(path), "there is no file %s" % path)


func assert_file_does_not_exist(path: String) -> void:
	_gut_check(not FileAccess.file_exists(path), "there is a file %s" % path)


func assert_file_empty(path: String) -> void:
	if _gut_require(FileAccess.file_exists(path), "there is no file %s" % path):
		_gut_check(GutRun.is_file_empty(path), "%s is not empty" % path)


func assert_file_not_empty(path: String) -> void:
	_gut_check(not GutRun.is_file_empty(path), "%s is empty or missing" % path)


func _gut_check_text(
	text: Variant, part: Variant, match_case: Variant, method: StringName, where: String
) -> void:
	var complaint: String = "expected %s %s %s" % [_gut_show(part), where, _gut_show(text)]
	if typeof(text) not in GutComparison.TEXTS or typeof(part) not in GutComparison.TEXTS:
		_fail(complaint + ", but both must be strings")
	elif part.is_empty() and not _gut_is_gdext():
		_fail(complaint + ", but an empty string is in every string")
	else:
		var whole: String = str(text) if match_case else text.to_lower()
		var sought: String = str(part) if match_case else part.to_lower()
		_gut_check(Callable.create(whole, method).call(sought), complaint)
