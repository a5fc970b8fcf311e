extends "gut_tools.gd"
## The part of `gut` that knows how the run is going.

const Result := preload("../running/result.gd")

## Every test that has started, and each failure outside a test.
var results: Array[Result] = []

var _current: Result = Result.new("", "")
var _started_msec: int = Time.get_ticks_msec()


func get_current_test_object() -> Result:
	return _current


func get_test_count() -> int:
	return results.size()


func get_pass_count() -> int:
	return get_totals()["passing"]


func get_fail_count() -> int:
	return get_totals()["failing"]


func get_pending_count() -> int:
	return get_totals()["pending"]


func get_assert_count() -> int:
	return get_pass_count() + get_fail_count()


func get_test_script_count() -> int:
	return get_totals()["scripts"]


func get_elapsed_time() -> float:
	return (Time.get_ticks_msec() - _started_msec) / 1000.0


## For `gut.get_summary().get_totals()`.
func get_summary() -> Node:
	return self


## `passing` and `failing` count assertions.
func get_totals() -> Dictionary:
	var totals: Dictionary = {"passing": 0, "failing": 0, "tests": results.size()}
	var statuses: Array[Result.Status] = []
	var suites: Dictionary[String, bool] = {}
	for result: Result in results:
		totals["passing"] += result.pass_count
		totals["failing"] += result.problems.size()
		statuses.append(result.status())
		suites[result.suite] = true
	totals["passing_tests"] = statuses.count(Result.Status.PASSED)
	totals["failing_tests"] = statuses.count(Result.Status.FAILED)
	totals["pending"] = statuses.count(Result.Status.PENDING)
	totals["risky"] = statuses.count(Result.Status.RISKY) + statuses.count(Result.Status.SKIPPED)
	totals["scripts"] = suites.size()
	return totals
