@tool
extends HBoxContainer
## One control of an event's sheet, which turns the writer's input into an edit.

signal edited(edit: Dictionary)
## A name is written only once it is whole, because a half-typed one could be another's.
signal typed(should_wait_for_the_end: bool)
signal finished

const Look := preload("look.gd")

const TEXTS: Array[String] = ["line", "prose", "flag", "role"]

var input: String

var _widget: Control
var _event: String
var _control: Dictionary
var _has_unwritten_typing: bool = false


func set_up(input_name: String, widget: Control) -> void:
	input = input_name
	_widget = widget
	add_child(widget)
	size_flags_horizontal = widget.size_flags_horizontal
	widget.custom_minimum_size *= EditorInterface.get_editor_scale()
	if input in TEXTS:
		widget.focus_exited.connect(finished.emit)
	match input:
		"prose":
			widget.text_changed.connect(_note_typing)
		"line", "flag", "role":
			widget.text_changed.connect(_note_typing.unbind(1))
			widget.text_submitted.connect(finished.emit.unbind(1))
		"number":
			widget.value_changed.connect(func(value: float) -> void: edited.emit(_put(int(value))))
			# A SpinBox would wait for the frame's end, when it may be showing another event.
			widget.get_line_edit().focus_exited.connect(widget.apply)
		"toggle":
			widget.toggled.connect(func(is_on: bool) -> void: edited.emit(_put(is_on)))
		"picker", "menu":
			_offer_on(widget)
		"button":
			widget.pressed.connect(func() -> void: edited.emit(_control.edit))
	if input == "flag":
		%Known.icon = Look.icon("GuiOptionArrow")
		%Known.show()
		move_child(%Known, -1)
		_offer_on(%Known)


func show_control(event: String, control: Dictionary) -> void:
	_event = event
	_control = control
	var is_captioned: bool = control.label != "" and input in ["number", "picker", "toggle"]
	%Caption.text = control.label
	%Caption.visible = is_captioned
	_widget.tooltip_text = control.about
	_widget.accessibility_name = control.label if control.label else control.about
	match input:
		"line", "prose", "flag", "role":
			_show_text(control)
		"number":
			_widget.set_block_signals(true)
			_widget.min_value = control.least
			_widget.max_value = control.most
			_widget.value = control.value
			_widget.set_block_signals(false)
		"toggle":
			_widget.set_pressed_no_signal(control.value)
		"picker":
			_widget.text = control.value if control.value else "(none)"
			_widget.icon = Look.icon("GuiOptionArrow")
		"menu":
			_widget.text = control.label
			_widget.icon = Look.icon("Add")
		"button":
			_widget.text = control.label
			_widget.flat = control.label == ""
			_widget.icon = Look.icon(control.icon)
			_widget.disabled = control.edit == null


## Returns the edit that writes what has been typed.
func take_typing() -> Dictionary:
	_has_unwritten_typing = false
	var text: String = _widget.text
	match input:
		"role":
			return {"rename_role": {"event": _event, "pointer": _control.pointer, "name": text}}
		"flag":
			return _put(text.strip_edges().to_lower().replace(" ", "_"))
	return _put(text if text.strip_edges() else _control.when_empty)


## Returns the control that prose is typed in, or null if it is not for prose.
func prose_control() -> Control:
	return _widget if input in ["line", "prose"] else null


## Returns whether it can be typed in, and so took it.
func take_the_caret() -> bool:
	var typed_in: Control = _widget.get_line_edit() if input == "number" else _widget
	if typed_in is LineEdit or typed_in is TextEdit:
		typed_in.grab_focus()
	if typed_in is LineEdit:
		typed_in.edit()
	return input in TEXTS or input == "number"


func _show_text(control: Dictionary) -> void:
	if control.label:
		_widget.placeholder_text = control.label
	if _has_unwritten_typing or _widget.text == control.value:
		return
	_widget.text = control.value
	if _widget is TextEdit:
		_widget.clear_undo_history()


func _note_typing() -> void:
	# TextEdit also reports, a frame late, the text that it was given.
	if _widget.text != _control.value or _has_unwritten_typing:
		_has_unwritten_typing = true
		typed.emit(input in ["flag", "role"])


func _put(value: Variant) -> Dictionary:
	return {"put": {"event": _event, "pointer": _control.pointer, "value": value}}


## A menu is filled only when it opens, as some have hundreds of items.
func _offer_on(button: MenuButton) -> void:
	var menu: PopupMenu = button.get_popup()
	menu.index_pressed.connect(_choose.bind(menu))
	button.about_to_popup.connect(finished.emit)
	button.about_to_popup.connect(func() -> void: _fill(menu, _control.offers))


func _fill(menu: PopupMenu, offers: Array) -> void:
	menu.clear(true)
	for offer: Dictionary in offers:
		if offer.edit == null:
			var submenu: PopupMenu = PopupMenu.new()
			submenu.index_pressed.connect(_choose.bind(submenu))
			_fill(submenu, offer.offers)
			menu.add_submenu_node_item(offer.label, submenu)
		elif offer.is_checked == null:
			menu.add_item(offer.label)
		else:
			menu.add_check_item(offer.label)
			menu.set_item_checked(-1, offer.is_checked)
		menu.set_item_metadata(-1, offer.edit)
		menu.set_item_tooltip(-1, offer.about)


func _choose(index: int, menu: PopupMenu) -> void:
	edited.emit(menu.get_item_metadata(index))
