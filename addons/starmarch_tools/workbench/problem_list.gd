@tool
extends Tree
## Lists what is wrong with the open source. Clicking an error goes to its entry.

const Workspace := preload("../workspace.gd")

var _workspace: Workspace


func _ready() -> void:
	item_selected.connect(_go_to, CONNECT_DEFERRED)


## `extra` has problems that the content check doesn't know of. A whole sentence about the entry
## `shown`, which is its kind and id, is given without its file.
func show_problems(workspace: Workspace, extra: Array[String] = [], shown: Array = []) -> void:
	_workspace = workspace
	clear()
	create_item()
	for message: String in extra:
		_add_line(message, &"StatusWarning")
	for problem: Dictionary in workspace.workshop.problems():
		var words: String = problem.problem if _stands_alone(problem, shown) else problem.message
		_add_line(words, &"StatusError").set_metadata(0, problem)
	if get_root().get_child_count() == 0:
		_add_line("No errors.", &"StatusSuccess")


func _add_line(words: String, icon: StringName) -> TreeItem:
	var line: TreeItem = create_item()
	line.set_text(0, words)
	line.set_icon(0, get_theme_icon(icon, "EditorIcons"))
	line.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
	return line


static func _stands_alone(problem: Dictionary, shown: Array) -> bool:
	return [problem.kind, problem.id] == shown and problem.problem.ends_with(".")


func _go_to() -> void:
	var problem: Variant = get_selected().get_metadata(0) if get_selected() else null
	deselect_all()
	if problem and problem.kind:
		_workspace.select(problem.kind, problem.id)
