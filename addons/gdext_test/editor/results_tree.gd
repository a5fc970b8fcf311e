@tool
extends Tree
## The results of a run: scripts, their tests, and why any didn't pass. A click opens the line.

const Outline := preload("outline.gd")

const ICONS: Dictionary[String, StringName] = {
	"passed": &"StatusSuccess",
	"failed": &"StatusError",
	"pending": &"StatusWarning",
	"skipped": &"StatusWarning",
	"risky": &"StatusWarning",
}
## The output beside the tree has each reason whole.
const LONGEST_LINE: int = 300
const MOST_LINES: int = 8

var _hides_passed: bool = false
var _suites: Dictionary[String, TreeItem] = {}


func _ready() -> void:
	set_column_expand(1, false)
	set_column_clip_content(0, true)
	item_mouse_selected.connect(_open_selected.unbind(2))
	item_activated.connect(_open_selected)


func reset() -> void:
	clear()
	_suites.clear()
	create_item()


func add_result(result: Dictionary) -> void:
	var suite: TreeItem = _suite_row(result["suite"])
	var status: String = result["status"]
	var place: Dictionary = _place_of(result["suite"], "::" + result["test"])
	var row: TreeItem = _add_row(suite, result["test"], place)
	_set_status(row, status)
	row.set_text(1, "%.2f s" % result["seconds"] if status == "passed" else status)
	for reason: Dictionary in result["reasons"]:
		var target: Dictionary = reason if reason["path"] else place
		if row.get_child_count() == 0:
			row.set_metadata(0, target)
		for line: String in reason["text"].split("\n", false).slice(0, MOST_LINES):
			_add_row(row, line.left(LONGEST_LINE), target).set_expand_right(0, true)
	if status != "passed":
		suite.collapsed = false
		if suite.get_metadata(1) != "failed":
			_set_status(suite, status)
	var is_passed: Callable = func(test: TreeItem) -> bool: return test.get_metadata(1) == "passed"
	var passed: int = suite.get_children().filter(is_passed).size()
	suite.set_text(1, "%d of %d passed" % [passed, suite.get_child_count()])


func hide_passed(hides: bool) -> void:
	_hides_passed = hides
	for suite: TreeItem in _suites.values():
		for row: TreeItem in [suite] + suite.get_children():
			_set_status(row, row.get_metadata(1))


## Scrolls to the first failure. With none, opens a lone script to show its tests.
func show_outcome() -> void:
	for suite: TreeItem in _suites.values():
		suite.collapsed = suite.collapsed and _suites.size() > 1
		for row: TreeItem in suite.get_children():
			if row.get_metadata(1) == "failed":
				scroll_to_item(row, true)
				return


func _suite_row(suite: String) -> TreeItem:
	if suite not in _suites:
		_suites[suite] = _add_row(get_root(), suite.trim_prefix("res://"), _place_of(suite, ""))
		_suites[suite].collapsed = true
		_set_status(_suites[suite], "passed")
	return _suites[suite]


func _add_row(parent: TreeItem, text: String, place: Dictionary) -> TreeItem:
	var row: TreeItem = create_item(parent)
	row.set_text(0, text)
	row.set_metadata(0, place)
	row.set_text_alignment(1, HORIZONTAL_ALIGNMENT_RIGHT)
	row.set_text_overrun_behavior(1, TextServer.OVERRUN_NO_TRIMMING)
	return row


func _set_status(row: TreeItem, status: String) -> void:
	row.set_metadata(1, status)
	row.set_icon(0, get_theme_icon(ICONS[status], &"EditorIcons"))
	row.visible = status != "passed" or not _hides_passed


func _open_selected() -> void:
	var place: Dictionary = get_selected().get_metadata(0)
	var path: String = place["path"]
	if not FileAccess.file_exists(path) or path.get_extension() != "gd":
		return
	var line: int = place.get("line", 0)
	if line == 0:
		line = Outline.line_of(FileAccess.get_file_as_string(path), place.get("name", ""))
	EditorInterface.set_main_screen_editor("Script")
	EditorInterface.edit_script(load(path), line)


static func _place_of(suite: String, test: String) -> Dictionary:
	var path: String = suite.left(suite.rfind(".gd") + ".gd".length())
	return {"path": path, "name": suite.trim_prefix(path) + test}
