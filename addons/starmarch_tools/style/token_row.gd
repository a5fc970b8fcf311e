@tool
extends VBoxContainer
## One value of a style: a colour, a number or the name of an asset, with its problems beneath it.

signal edited(value: Variant)

@onready var _colour: ColorPickerButton = %Colour
@onready var _number: EditorSpinSlider = %Number
@onready var _choice: OptionButton = %Choice


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	%Problem.add_theme_color_override("font_color", get_theme_color("error_color", "Editor"))
	_colour.color_changed.connect(func(colour: Color) -> void: edited.emit(as_text(colour)))
	_number.value_changed.connect(func(number: float) -> void: edited.emit(int(number)))
	_choice.item_selected.connect(
		func(index: int) -> void: edited.emit(_choice.get_item_text(index))
	)


## Returns a colour as a style's file writes it.
static func as_text(colour: Color) -> String:
	return "#" + colour.clamp().to_html(colour.a8 < 255)


func describe(title: String, description: String) -> void:
	%Title.text = title
	%Title.tooltip_text = description
	for control: Control in [_colour, _number, _choice]:
		control.accessibility_name = title


func show_colour(value: Variant) -> void:
	_colour.show()
	# A picker that was given its own colour back would lose the hue of a grey.
	var colour: Color = Color.from_string(str(value), Color.TRANSPARENT)
	if as_text(colour) != as_text(_colour.color):
		_colour.color = colour


func show_number(value: Variant, unit: String) -> void:
	_number.show()
	_number.suffix = unit
	_number.set_value_no_signal(str(value).to_float())


func show_choice(value: Variant, choices: Array) -> void:
	_choice.show()
	_choice.clear()
	for choice: String in choices:
		_choice.add_item(choice)
	_choice.select(choices.find(value))


func show_problems(messages: Array) -> void:
	%Problem.visible = not messages.is_empty()
	%Problem.text = "\n".join(messages)
