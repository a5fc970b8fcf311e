@tool
extends GraphNode
## One node of a story: an event, a flag, or what starts the story.

## A row was clicked. A double click, or one on what is unwritten, asks for the caret.
signal opened(pointer: String, should_type: bool)

const Look := preload("look.gd")

const ROW: PackedScene = preload("CardRow.tscn")
const EVENT_WIDTH: float = 260.0
const SMALL_WIDTH: float = 150.0
## A press that moves farther than this is a drag.
const CLICK_SLOP: float = 6.0
const PORT_COLORS: Dictionary[String, String] = {
	"success": "success_color",
	"failure": "error_color",
	"lapse": "font_readonly_color",
	"flag": "warning_color",
	"choice": "warning_color",
	"negated": "property_color_w",
}
const ICONS: Dictionary[String, String] = {
	"outcome": "ArrowRight", "success": "ImportCheck", "failure": "ImportFail", "lapse": "Timer"
}
const TINTS: Dictionary[String, String] = {"events": "accent_color", "flag": "warning_color"}
const TINT_STRENGTHS: Dictionary[String, float] = {
	"titlebar": 0.3, "titlebar_selected": 0.55, "panel": 0.0, "panel_selected": 0.1
}
const LINES: Dictionary[String, int] = {"prose": 2, "note": 2}

var node: String
var kind: String
## The pointer of each port, in order.
var inputs: Array[String] = []
var outputs: Array[String] = []
## A card is unseen until it has a place.
var is_placed: bool = true:
	set(value):
		is_placed = value
		modulate.a = 1.0 if value else 0.0

var _data: Dictionary = {}
var _press: InputEventMouseButton


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT or click.get_modifiers_mask():
		return
	if click.pressed:
		_press = click
	elif _press == null or _press.global_position.distance_to(click.global_position) > CLICK_SLOP:
		opened.emit.call_deferred("", false)
	else:
		var clicked: Dictionary = _data.rows[0]
		for row: Control in get_children():
			if row.position.y <= click.position.y:
				clicked = _data.rows[row.get_index()]
		opened.emit.call_deferred(clicked.pointer, _press.double_click or clicked.text == "…")


func show_card(data: Dictionary) -> void:
	if data == _data:
		return
	_data = data
	node = data.node
	kind = data.kind
	title = data.title
	tooltip_text = data.id
	var width: float = EVENT_WIDTH if kind == "events" else SMALL_WIDTH
	custom_minimum_size.x = width * EditorInterface.get_editor_scale()
	while get_child_count() > data.rows.size():
		get_child(-1).free()
	while get_child_count() < data.rows.size():
		add_child(ROW.instantiate())
	clear_all_slots()
	inputs.clear()
	outputs.clear()
	for index: int in data.rows.size():
		_show_row(index, data.rows[index])
	_tint()


func port(index: int, is_an_output: bool) -> Dictionary:
	return {"node": node, "pointer": (outputs if is_an_output else inputs)[index]}


## Returns the last port that starts above `height`, or else the first.
func port_above(height: float, is_an_output: bool) -> Dictionary:
	var pointers: Array[String] = outputs if is_an_output else inputs
	var found: String = pointers[0] if pointers else ""
	for pointer: String in pointers:
		if _row_of(pointer).position.y <= height:
			found = pointer
	return {"node": node, "pointer": found}


func height_of(pointer: String) -> int:
	return int(_row_of(pointer).get_rect().get_center().y)


## Describes the card to [method StoryWorkshop.arrange].
func outline() -> Dictionary:
	var place: Variant = null
	if is_placed:
		place = [roundi(position_offset.x), roundi(position_offset.y)]
	return {"width": ceili(size.x), "height": ceili(size.y), "position": place}


func _row_of(pointer: String) -> Control:
	return get_child(
		_data.rows.find_custom(func(row: Dictionary) -> bool: return row.pointer == pointer)
	)


func _show_row(index: int, data: Dictionary) -> void:
	var row: Control = get_child(index)
	var words: Label = row.get_node("%Words")
	var is_quiet: bool = data.style in ["note", "lapse", "flag", "negated"]
	words.text = data.text
	words.visible = data.text != ""
	words.max_lines_visible = LINES.get(data.style, 1)
	words.autowrap_mode = (
		TextServer.AUTOWRAP_WORD_SMART if data.style in LINES else TextServer.AUTOWRAP_OFF
	)
	words.add_theme_color_override(
		"font_color", Look.color("font_readonly_color" if is_quiet else "font_color")
	)
	if data.style == "choice":
		words.add_theme_font_override("font", Look.bold())
	else:
		words.remove_theme_font_override("font")
	row.tooltip_text = data.text
	row.get_node("%Rule").visible = data.style == "choice"
	row.get_node("%Icon").texture = Look.icon(ICONS[data.style]) if data.style in ICONS else null
	row.get_node("%Icon").visible = data.style in ICONS
	row.get_node("%Mark").texture = Look.icon_of(data.findings[0]) if data.findings else null
	Look.show_findings(row.get_node("%Findings"), data.findings)
	row.get_node("%Mark").visible = words.visible and not data.findings.is_empty()
	var color: Color = Look.color(PORT_COLORS.get(data.style, "accent_color"))
	set_slot(index, data.has_input, 0, color, data.has_output, 0, color)
	if data.has_input:
		inputs.append(data.pointer)
	if data.has_output:
		outputs.append(data.pointer)


func _tint() -> void:
	var label: Label = get_titlebar_hbox().get_child(0, true)
	if kind == "events":
		label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var tint: Color = Look.color(TINTS.get(kind, "success_color"))
	for style: String in TINT_STRENGTHS:
		var box: StyleBox = EditorInterface.get_editor_theme().get_stylebox(style, "GraphNode")
		if box is StyleBoxFlat:
			box = box.duplicate()
			box.bg_color = Look.color("base_color").lerp(tint, TINT_STRENGTHS[style])
			add_theme_stylebox_override(style, box)
