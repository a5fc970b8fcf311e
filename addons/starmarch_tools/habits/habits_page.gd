@tool
extends "../entry_page.gd"
## A foe's habits in order, each with whether it would fire in the designer's situation, and why.

enum Column { NAME, REASON, SHARE }

const Form := preload("../form/form.gd")
const SituationPanel := preload("situation_panel.gd")

const KIND: String = "foes"
const NEW_HABIT: Dictionary = {
	"name": "New Habit", "chance": 50, "move": {"does": [{"harm": {"amount": "damage"}}]}
}
const ICONS: Dictionary[String, String] = {
	"Add": "Add", "Remove": "Remove", "Up": "MoveUp", "Down": "MoveDown"
}

var _id: String = ""
## The habits as they are written, and what the foe makes of each.
var _habits: Array = []
var _verdicts: Array = []
var _index: int = 0

@onready var _list: Tree = %Habits
@onready var _form: Form = %Form
@onready var _situation: SituationPanel = %Situation


func _ready() -> void:
	if workspace == null:
		return
	for button: String in ICONS:
		get_node("%" + button).icon = get_theme_icon(ICONS[button], "EditorIcons")
	for column: Column in Column.values():
		_list.set_column_title(column, ["Habit", "In this situation", "Odds"][column])
		_list.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
	_list.set_column_title_tooltip_text(Column.SHARE, "How often it fires, however the dice fall.")
	_list.set_column_expand_ratio(Column.REASON, 2)
	_list.set_column_expand(Column.SHARE, false)
	_list.set_column_custom_minimum_width(
		Column.SHARE, int(64 * EditorInterface.get_editor_scale())
	)
	_list.item_selected.connect(func() -> void: _select(_list.get_selected().get_index()))
	_form.put.connect(_put_field, CONNECT_DEFERRED)
	_situation.workspace = workspace
	_situation.answered.connect(_show_verdicts)
	%Add.pressed.connect(_add)
	%Remove.pressed.connect(_remove)
	%Up.pressed.connect(_move.bind(-1))
	%Down.pressed.connect(_move.bind(1))


func show_entry(kind: String, id: String) -> void:
	if id != _id:
		_index = 0
	_id = id
	var written: Variant = workspace.entry(kind, id).get("habits")
	_habits = written if written is Array else []
	_situation.show_foe(workspace.full_id(kind, id))


func scenario() -> Dictionary:
	return _situation.scenario()


func _show_verdicts(verdicts: Array) -> void:
	_verdicts = verdicts if verdicts.size() == _habits.size() else []
	_list.clear()
	var root: TreeItem = _list.create_item()
	for index: int in _habits.size():
		var item: TreeItem = _list.create_item(root)
		item.set_text(Column.NAME, _name_of(index))
		if _verdicts:
			_describe(item, _verdicts[index])
	_index = clampi(_index, 0, maxi(_habits.size() - 1, 0))
	if _habits:
		root.get_child(_index).select(Column.NAME)
	_select(_index)


func _describe(item: TreeItem, verdict: Dictionary) -> void:
	var icon: String = "Play" if verdict.is_chosen else "Pause" if verdict.is_possible else "Close"
	var colour: Color = get_theme_color("font_readonly_color", "Editor")
	if verdict.is_possible:
		colour = get_theme_color("success_color" if verdict.is_chosen else "font_color", "Editor")
	item.set_icon(Column.NAME, get_theme_icon(icon, "EditorIcons"))
	item.set_icon_modulate(Column.NAME, colour)
	item.set_text(Column.REASON, verdict.reason)
	item.set_autowrap_mode(Column.REASON, TextServer.AUTOWRAP_WORD)
	item.set_text(Column.SHARE, "%d%%" % verdict.share)
	for column: Column in Column.values():
		item.set_custom_color(column, colour)
		item.set_tooltip_text(column, verdict.does)
		if verdict.is_chosen:
			item.set_custom_bg_color(column, Color(colour, 0.14))


func _select(index: int) -> void:
	_index = index
	%Remove.disabled = _habits.size() <= 1
	%Up.disabled = index == 0
	%Down.disabled = index >= _habits.size() - 1
	%Does.text = "%s. %s" % [_name_of(index), _verdicts[index].does] if _verdicts else ""
	_situation.outline(
		_verdicts[index].places if _verdicts and not _verdicts[index].is_chosen else []
	)
	var rows: Array = workspace.form(KIND, _id).filter(
		func(row: Dictionary) -> bool: return row.pointer.begins_with("/habits/%d/" % index)
	)
	for row: Dictionary in rows:
		row.depth -= 2
	_form.show_rows(rows, workspace.problems_in(KIND, _id))


func _name_of(index: int) -> String:
	return str(_habits[index].get("name", "")) if _habits[index] is Dictionary else ""


func _put_field(pointer: String, value: String) -> void:
	var index: int = workspace.index_of(KIND, _id)
	workspace.commit("Edit " + _id + pointer, workspace.workshop.put(KIND, index, pointer, value))


## It goes above the chosen habit, as the last must stay one that can always be used.
func _add() -> void:
	_put("Add a habit", _habits.slice(0, _index) + [NEW_HABIT] + _habits.slice(_index))


func _remove() -> void:
	_put("Remove " + _name_of(_index), _habits.slice(0, _index) + _habits.slice(_index + 1))


func _move(places: int) -> void:
	var habits: Array = _habits.duplicate()
	habits.insert(_index + places, habits.pop_at(_index))
	_put("Move " + _name_of(_index), habits)
	_index += places


func _put(action: String, habits: Array) -> void:
	workspace.put(action, KIND, _id, {"/habits": habits})
