extends RefCounted
## Writes results as JUnit XML.

const Result := preload("result.gd")


## False if the file could not be written.
static func write(path: String, results: Array[Result]) -> bool:
	var suites: Dictionary[String, Array] = {}
	for result: Result in results:
		suites.get_or_add(result.suite.trim_prefix("res://"), []).append(result)
	var lines: PackedStringArray = ['<?xml version="1.0" encoding="UTF-8"?>']
	lines.append("<testsuites %s>" % _counts(results))
	for suite: String in suites:
		lines.append('<testsuite name="%s" %s>' % [_escaped(suite), _counts(suites[suite])])
		for result: Result in suites[suite]:
			var names: Array = [_escaped(suite), _escaped(result.name), result.seconds]
			lines.append('<testcase classname="%s" name="%s" time="%.3f">' % names)
			if not result.is_passing():
				lines.append(_verdict(result))
			lines.append("</testcase>")
		lines.append("</testsuite>")
	lines.append("</testsuites>\n")
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_string("\n".join(lines))


static func _verdict(result: Result) -> String:
	var texts: PackedStringArray = []
	for reason: Dictionary in result.reasons():
		texts.append(_escaped(reason["text"]))
	var element: String = "failure" if result.is_failing() else "skipped"
	var message: String = texts[0] if texts else ""
	return '<%s message="%s">%s</%s>' % [element, message, "\n".join(texts), element]


static func _counts(results: Array) -> String:
	var passed: int = (
		results.filter(func(result: Result) -> bool: return result.is_passing()).size()
	)
	var failed: int = (
		results.filter(func(result: Result) -> bool: return result.is_failing()).size()
	)
	var skipped: int = results.size() - passed - failed
	return 'tests="%d" failures="%d" skipped="%d"' % [results.size(), failed, skipped]


## XML has no way to write most control characters.
static func _escaped(text: String) -> String:
	var control: RegEx = RegEx.create_from_string("[\\x01-\\x08\\x0b-\\x1f]")
	return control.sub(text, "?", true).xml_escape(true)
