@tool
extends ItemList
## Lists what is wrong with the open source. Clicking an error goes to its entry.

const Workspace := preload("../workspace.gd")

var _workspace: Workspace


func _ready() -> void:
	item_selected.connect(_go_to)


## `extra` has problems that the content check doesn't know of. A whole sentence about the entry
## `shown`, which is its kind and id, is given without its file.
func show_problems(workspace: Workspace, extra: Array[String] = [], shown: Array = []) -> void:
	_workspace = workspace
	clear()
	for message: String in extra:
		add_item(message, get_theme_icon("StatusWarning", "EditorIcons"), false)
	for problem: Dictionary in workspace.workshop.problems():
		var words: String = problem.problem if _stands_alone(problem, shown) else problem.message
		var index: int = add_item(words, get_theme_icon("StatusError", "EditorIcons"))
		set_item_metadata(index, problem)
	if item_count == 0:
		add_item("No errors.", get_theme_icon("StatusSuccess", "EditorIcons"), false)


static func _stands_alone(problem: Dictionary, shown: Array) -> bool:
	return [problem.kind, problem.id] == shown and problem.problem.ends_with(".")


func _go_to(index: int) -> void:
	var problem: Dictionary = get_item_metadata(index)
	deselect_all()
	if problem.kind:
		_workspace.select(problem.kind, problem.id)
