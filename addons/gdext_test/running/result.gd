extends RefCounted
## How one test went. A test gets its own from `gut.get_current_test_object()`.

enum Status { PASSED, FAILED, PENDING, SKIPPED, RISKY }

const Place := preload("place.gd")

var assert_count: int:
	get:
		return pass_count + problems.size()
var name: String
var pass_count: int = 0
var pending_texts: Array[String] = []
## Each has its `text`, and the `path` and `line` that it came from if those are known.
var problems: Array[Dictionary] = []
var seconds: float = 0.0
var skip_reason: String = ""
## The script's path, and then any inner classes: `res://tests/test_file.gd.Inner`.
var suite: String


func _init(suite_name: String, test_name: String) -> void:
	suite = suite_name
	name = test_name


func add_problem(text: String, place: Place = Place.new()) -> void:
	problems.append({"text": text, "path": place.path, "line": place.line})


func status() -> Status:
	if problems:
		return Status.FAILED
	if skip_reason:
		return Status.SKIPPED
	if pending_texts:
		return Status.PENDING
	return Status.PASSED if pass_count > 0 else Status.RISKY


func is_passing() -> bool:
	return status() == Status.PASSED


func is_failing() -> bool:
	return status() == Status.FAILED


func is_pending() -> bool:
	return status() == Status.PENDING


## Why it didn't pass.
func reasons() -> Array[Dictionary]:
	var texts: Array = []
	match status():
		Status.FAILED:
			return problems
		Status.SKIPPED:
			texts = [skip_reason]
		Status.PENDING:
			texts = pending_texts
		Status.RISKY:
			texts = ["it made no assertion"]
	var found: Array[Dictionary] = []
	for text: String in texts:
		if text:
			found.append({"text": text, "path": "", "line": 0})
	return found
