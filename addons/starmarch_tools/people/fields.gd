@tool
extends GridContainer
## Binds the authored controls below it to the fields of an entry. Each follows its label.
##
## A control's `pointer` metadata names its field. A picker's `options` is a list, or the kind of
## content or the folder of pictures that it picks from, and `is_optional` lets it pick nothing.
## With a `prefix`, it offers only the mod's own entries and the game's whose ids begin so. A
## text box with `is_list` holds a list, with commas between the items.

signal edited(id: String, pointer: String, value: Variant)

const CheckMenu := preload("check_menu.gd")
const Workspace := preload("../workspace.gd")

const NOTHING: String = "none"

var _id: String = ""
var _entry: Dictionary = {}
## The text box that has been typed in since its field was last written.
var _unwritten: Control


func _ready() -> void:
	for control: Control in _controls():
		if control is LineEdit or control is TextEdit:
			control.gui_input.connect(_finish_on_enter)
			# A TextEdit tells of its last change only at the end of the frame.
			control.focus_exited.connect(finish_typing, CONNECT_DEFERRED)
			var note_typing: Callable = func() -> void: _unwritten = control
			control.text_changed.connect(note_typing.unbind(1) if control is LineEdit else note_typing)
		elif control is SpinBox:
			control.value_changed.connect(func(value: float) -> void: _write(control, int(value)))
		elif control is CheckBox:
			control.toggled.connect(func(is_on: bool) -> void: _write(control, is_on))
		elif control is OptionButton:
			control.item_selected.connect(_pick.bind(control))
		elif control is CheckMenu:
			control.toggled_id.connect(_toggle.bind(control))


func show_entry(workspace: Workspace, kind: String, id: String) -> void:
	if id != _id:
		finish_typing()
	_id = id
	_entry = workspace.entry(kind, id)
	var notes: Dictionary = {}
	for row: Dictionary in workspace.form(kind, id):
		notes[row.pointer] = row.about
	var problems: Array = workspace.problems_in(kind, id)
	for control: Control in _controls():
		if control != _unwritten:
			_fill(control, _options(workspace, control))
		_explain(control, notes.get(control.get_meta("pointer"), ""), problems)


## Writes what has been typed so far.
func finish_typing() -> void:
	var box: Control = _unwritten
	_unwritten = null
	if not box:
		return
	var text: String = box.text.replace("\n", " ").strip_edges()
	if box.has_meta("is_list"):
		var items: Array = Array(text.split(",")).map(_trimmed)
		_write(box, items.filter(func(item: String) -> bool: return item != ""))
	else:
		_write(box, text)


func _controls() -> Array[Node]:
	return get_children().filter(func(child: Node) -> bool: return child.has_meta("pointer"))


func _value(control: Control) -> Variant:
	var value: Variant = _entry
	for key: String in str(control.get_meta("pointer")).split("/", false):
		value = value.get(key) if value is Dictionary else null
	return value


func _list(control: Control) -> Array:
	var value: Variant = _value(control)
	return value if value is Array else []


func _options(workspace: Workspace, control: Control) -> Array:
	var options: Variant = control.get_meta("options", [])
	if control.has_meta("prefix"):
		var suits: Callable = func(id: String) -> bool:
			return ":" in id or id.begins_with(control.get_meta("prefix"))
		return workspace.workshop.ids(options).filter(suits).map(workspace.local_id)
	if options is String:
		return Attributes.ids() if options == "attributes" else workspace.ids(options)
	return options


func _fill(control: Control, options: Array) -> void:
	var value: Variant = _value(control)
	var written: String = "" if value == null else str(value)
	if control is LineEdit or control is TextEdit:
		var text: String = ", ".join(_list(control).map(str)) if value is Array else written
		if control.text != text:
			control.text = text
	elif control is SpinBox:
		control.set_value_no_signal(written.to_float())
	elif control is CheckBox:
		control.set_pressed_no_signal(written == "true")
	elif control is OptionButton:
		var ids: Array = ([NOTHING] if control.has_meta("is_optional") else []) + options
		var chosen: String = written if written else NOTHING
		control.clear()
		for id: String in ids + ([] if chosen in ids else [chosen]):
			control.add_item(id)
			if id == chosen:
				control.select(control.item_count - 1)
	elif control is CheckMenu:
		control.show_ids(options, _list(control))


## Gives a control and its label the field's help, or else its error.
func _explain(control: Control, note: String, problems: Array) -> void:
	var label: Label = get_child(control.get_index() - 1)
	var field: String = str(control.get_meta("pointer")).get_slice("/", 1)
	label.remove_theme_color_override("font_color")
	label.tooltip_text = note
	for problem: Dictionary in problems:
		if problem.field.replace("[", ".").get_slice(".", 0) == field:
			label.add_theme_color_override("font_color", get_theme_color("error_color", "Editor"))
			label.tooltip_text = problem.problem
	control.tooltip_text = label.tooltip_text


## The box gives up the focus, so that Ctrl+Z goes to the editor's history and not to its own.
func _finish_on_enter(event: InputEvent) -> void:
	if event.is_action_pressed("ui_text_submit"):
		accept_event()
		get_viewport().gui_release_focus()


func _pick(index: int, button: OptionButton) -> void:
	var id: String = button.get_item_text(index)
	_write(button, null if id == NOTHING else id)


func _toggle(id: String, is_picked: bool, menu: CheckMenu) -> void:
	var others: Array = _list(menu).filter(func(other: Variant) -> bool: return str(other) != id)
	_write(menu, others + ([id] if is_picked else []))


func _trimmed(text: String) -> String:
	return text.strip_edges()


func _write(control: Control, value: Variant) -> void:
	edited.emit(_id, control.get_meta("pointer"), value)
