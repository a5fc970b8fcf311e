@tool
extends VBoxContainer
## One line of an event's sheet: a label, its fields, and what is wrong with them.

signal field_added(field: Field)

const Field := preload("field.gd")
const Look := preload("look.gd")

const FIELD: PackedScene = preload("Field.tscn")
const LABEL_WIDTH: float = 64.0
const WIDE_LABEL_WIDTH: float = 96.0

## Has one child for each sort of input, for fields to copy.
var widgets: Node
var pointer: String

var _fields: Array[Field] = []


func show_line(event: String, data: Dictionary) -> void:
	pointer = data.pointer
	_show_label(data)
	var inputs: Array = data.controls.map(func(control: Dictionary) -> String: return control.input)
	var kept: int = 0
	while kept < mini(inputs.size(), _fields.size()) and _fields[kept].input == inputs[kept]:
		kept += 1
	while _fields.size() > kept:
		var field: Field = _fields.pop_back()
		field.get_parent().remove_child(field)
		field.queue_free()
	for index: int in inputs.size():
		if index >= kept:
			_add_field(data.controls[index])
		_fields[index].show_control(event, data.controls[index])
	Look.show_findings(%Findings, data.findings)


func prose_control() -> Control:
	return _fields[0].prose_control() if _fields else null


## Returns whether it has a text to type in.
func take_the_caret() -> bool:
	return _fields.any(func(field: Field) -> bool: return field.take_the_caret())


func _show_label(data: Dictionary) -> void:
	var label: Label = %Label
	var is_a_heading: bool = data.style == "heading"
	var is_a_note: bool = data.style == "note"
	var is_top_level: bool = pointer.count("/") == 1
	label.text = data.label
	label.visible = data.label != "" and not is_a_note
	label.custom_minimum_size.x = WIDE_LABEL_WIDTH if is_top_level else LABEL_WIDTH
	label.custom_minimum_size.x *= EditorInterface.get_editor_scale()
	label.theme_type_variation = &"HeaderSmall" if is_a_heading else &""
	var colors: Dictionary = {"heading": "font_color", "subheading": "accent_color"}
	label.add_theme_color_override(
		"font_color", Look.color(colors.get(data.style, "font_readonly_color"))
	)
	%Rule.visible = is_a_heading or is_a_note
	%Note.visible = is_a_note
	%Note.text = data.label


func _add_field(control: Dictionary) -> void:
	var field: Field = FIELD.instantiate()
	field.set_up(control.input, widgets.get_node(control.input).duplicate())
	var is_a_tool: bool = control.input == "menu" or control.get("icon", "Add") != "Add"
	(%Tools if is_a_tool else %Fields).add_child(field)
	_fields.append(field)
	field_added.emit(field)
