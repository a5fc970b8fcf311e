@tool
extends ScrollContainer
## Shows the lines of [method StoryWorkshop.sheet]. They are kept from one change to the next, so
## that writing the file takes neither the focus nor the caret.

signal edited(edit: Dictionary)

const Field := preload("field.gd")
const SheetLine := preload("sheet_line.gd")

const LINE: PackedScene = preload("SheetLine.tscn")

var _event: String = ""
## By pointer.
var _lines: Dictionary[String, SheetLine] = {}
## The field whose typing has not been written yet.
var _typing: Field
var _has_just_added: bool = false

@onready var _pause: Timer = %Pause


func _ready() -> void:
	_pause.timeout.connect(flush)
	hidden.connect(flush)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_EDITOR_PRE_SAVE]:
		flush()


func show_lines(event: String, lines: Array) -> void:
	if event != _event:
		flush()
		_has_just_added = false
		scroll_vertical = 0
	var stale: Dictionary[String, SheetLine] = _lines.duplicate()
	var added: Array[String] = []
	for index: int in lines.size():
		var pointer: String = lines[index].pointer
		if not stale.erase(pointer):
			_add_line(pointer)
			added.append(pointer)
		%Lines.move_child(_lines[pointer], index)
		_lines[pointer].show_line(event, lines[index])
	for pointer: String in stale:
		_lines.erase(pointer)
		%Lines.remove_child(stale[pointer])
		stale[pointer].queue_free()
	_chain_prose()
	if _has_just_added and added:
		go_to(added[0], true)
	_has_just_added = false
	_event = event


## Writes what has been typed.
func flush() -> void:
	var field: Field = _typing
	_typing = null
	if is_instance_valid(field):
		edited.emit(field.take_typing())


## Scrolls to the line that has a pointer. With `should_type`, the first text there gets the caret.
func go_to(pointer: String, should_type: bool) -> void:
	while pointer not in _lines and pointer:
		pointer = pointer.left(pointer.rfind("/"))
	# Wrapped text has its height only after a couple of frames.
	for frame: int in 3:
		await get_tree().process_frame
	var inside: Array[Node] = %Lines.get_children().filter(_is_within.bind(pointer))
	if inside.is_empty():
		return
	if pointer:
		ensure_control_visible(inside[-1])
	ensure_control_visible(inside[0])
	if should_type:
		inside.any(func(line: SheetLine) -> bool: return line.take_the_caret())


## Tab goes from prose to prose. Shift+Tab still visits the pickers and names between.
func _chain_prose() -> void:
	var last: Control = null
	for line: SheetLine in %Lines.get_children():
		var prose: Control = line.prose_control()
		if prose:
			prose.focus_next = ^""
			if last:
				last.focus_next = last.get_path_to(prose)
			last = prose


func _is_within(line: SheetLine, pointer: String) -> bool:
	return line.pointer == pointer or line.pointer.begins_with(pointer + "/")


func _add_line(pointer: String) -> void:
	var line: SheetLine = LINE.instantiate()
	line.widgets = %Widgets
	line.field_added.connect(_follow)
	_lines[pointer] = line
	%Lines.add_child(line)


func _follow(field: Field) -> void:
	field.typed.connect(_note_typing.bind(field))
	field.finished.connect(flush)
	field.edited.connect(_pass_on)


func _note_typing(should_wait_for_the_end: bool, field: Field) -> void:
	if _typing != field:
		flush()
	_typing = field
	ensure_control_visible.call_deferred(field)
	if should_wait_for_the_end:
		_pause.stop()
	else:
		_pause.start()


func _pass_on(edit: Dictionary) -> void:
	_has_just_added = not edit.has("swap_choices")
	edited.emit(edit)
