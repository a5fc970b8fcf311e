@tool
extends Control
## Every variation of the theme, in every state. In the editor, the live preview shows it.

const ROW: String = "res://addons/starmarch_tools/GalleryRow.tscn"
const STATES: Array[String] = ["normal", "hover", "pressed", "disabled", "focus"]
const OTHERS: Array[String] = [
	"Label", "PanelContainer", "Panel", "ProgressBar", "LineEdit", "HSeparator"
]
const INKS: Array[String] = ["ink", "ink_soft", "ink_muted", "chosen"]


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	%Rows.get_child(0).free()
	for base: String in ["Button"] + OTHERS:
		var variations: Array = Array(theme.get_type_variation_list(base))
		variations.sort()
		for variation: String in variations:
			_add_row(base, variation)
	_hold_states()
	theme_changed.connect(_hold_states)


func _add_row(base: String, variation: String) -> void:
	var row: Control = load(ROW).instantiate()
	row.name = variation
	%Rows.add_child(row)
	row.get_node("%Title").text = variation
	for other: String in OTHERS:
		row.get_node("%" + other).visible = other == base
		row.get_node("%" + other).theme_type_variation = variation if other == base else ""
	for state: String in STATES:
		row.get_node("%" + state.capitalize()).visible = base == "Button"
		row.get_node("%" + state.capitalize()).theme_type_variation = variation
	var focused: Button = row.get_node("%Focus")
	focused.draw.connect(_draw_ring.bind(focused))
	var colour: Color = theme.get_color("font_color", variation)
	if (
		base == "Label"
		and INKS.any(func(ink: String) -> bool: return theme.get_color(ink, "Style") == colour)
	):
		row.theme_type_variation = "ParchmentCard"
		row.get_node("%Title").theme_type_variation = "Mono"


func _draw_ring(button: Button) -> void:
	button.draw_style_box(button.get_theme_stylebox("focus"), Rect2(Vector2.ZERO, button.size))


## Only one control can really be hovered or focused, so each is given that state's look as its own.
func _hold_states() -> void:
	for row: Node in %Rows.get_children():
		for state: String in ["hover", "pressed"]:
			var button: Button = row.get_node("%" + state.capitalize())
			var tint: String = "font_%s_color" % state
			if button.visible and theme.has_stylebox(state, row.name):
				button.add_theme_stylebox_override("normal", theme.get_stylebox(state, row.name))
				button.add_theme_color_override("font_color", theme.get_color(tint, row.name))
