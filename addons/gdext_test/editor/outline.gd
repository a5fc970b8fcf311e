@tool
extends RefCounted
## Where the classes and tests of a script are. Lines count from 1, and a name is what follows the
## script's path in `--only`: `::test_a`, `.Inner` or `.Inner::test_a`.


## The test or inner class that holds `line`. Empty if there is none.
static func name_at(source: String, line: int) -> String:
	var names: PackedStringArray = _names_by_line(source)
	return names[clampi(line - 1, 0, names.size() - 1)]


static func line_of(source: String, name: String) -> int:
	return maxi(_names_by_line(source).find(name), 0) + 1


static func _names_by_line(source: String) -> PackedStringArray:
	var opening: RegEx = RegEx.create_from_string(
		"^\\s*(?:@\\w+\\s+)*(?:class\\s+(?<class>\\w+)|func\\s+(?<test>test_\\w*))"
	)
	var names: PackedStringArray = []
	var depths: Array[int] = []
	var parts: Array[String] = []
	var is_in_string: bool = false
	for text: String in source.split("\n"):
		var code: String = text.strip_edges(true, false)
		# A closing bracket ends a long signature, at the same depth as its `func`.
		if code and code[0] not in "#)" and not is_in_string:
			var depth: int = text.length() - code.length()
			while depths and depths.back() >= depth:
				depths.pop_back()
				parts.pop_back()
			var found: RegExMatch = opening.search(text)
			if found:
				var test: String = found.get_string("test")
				depths.append(depth)
				parts.append("::" + test if test else "." + found.get_string("class"))
		is_in_string = is_in_string != (text.count('"""') % 2 == 1)
		names.append("".join(parts))
	return names
