extends RefCounted
## Prints each result as it comes, then writes JUnit XML and the closing count.


class Result:
	var suite: String
	var test: String
	var problems: PackedStringArray
	var seconds: float


var _junit_path: String
var _results: Array[Result] = []


func _init(junit_path: String) -> void:
	_junit_path = junit_path


func is_empty() -> bool:
	return _results.is_empty()


## A test with no problems has passed.
func add(suite: String, test: String, problems: PackedStringArray, seconds: float = 0.0) -> void:
	var result: Result = Result.new()
	result.suite = suite.trim_prefix("res://")
	result.test = test
	result.problems = problems
	result.seconds = seconds
	_results.append(result)
	print("%s %s::%s" % ["FAIL" if problems else "ok  ", result.suite, test])
	for problem: String in problems:
		print("       ", problem)


## True if everything passed.
func finish() -> bool:
	if _junit_path:
		var file: FileAccess = FileAccess.open(_junit_path, FileAccess.WRITE)
		if file == null or not file.store_string(_junit()):
			add(_junit_path, "writing", ["the report could not be written"])
	var failed: int = _failures_in(_results)
	print("%d passed, %d failed" % [_results.size() - failed, failed])
	return failed == 0


func _junit() -> String:
	var suites: Dictionary[String, Array] = {}
	for result: Result in _results:
		suites.get_or_add(result.suite, []).append(result)
	var lines: PackedStringArray = ['<?xml version="1.0" encoding="UTF-8"?>']
	lines.append("<testsuites %s>" % _counts(_results))
	for suite: String in suites:
		lines.append('<testsuite name="%s" %s>' % [_escaped(suite), _counts(suites[suite])])
		for result: Result in suites[suite]:
			var names: Array = [_escaped(suite), _escaped(result.test), result.seconds]
			lines.append('<testcase classname="%s" name="%s" time="%.3f">' % names)
			if result.problems:
				var texts: Array = [
					_escaped(result.problems[0]), _escaped("\n".join(result.problems))
				]
				lines.append('<failure message="%s">%s</failure>' % texts)
			lines.append("</testcase>")
		lines.append("</testsuite>")
	lines.append("</testsuites>\n")
	return "\n".join(lines)


static func _counts(results: Array) -> String:
	return 'tests="%d" failures="%d"' % [results.size(), _failures_in(results)]


static func _failures_in(results: Array) -> int:
	return results.filter(func(result: Result) -> bool: return result.problems.size() > 0).size()


## XML has no way to write most control characters.
static func _escaped(text: String) -> String:
	return RegEx.create_from_string("[\\x01-\\x08\\x0b-\\x1f]").sub(text, "?", true).xml_escape(
		true
	)
