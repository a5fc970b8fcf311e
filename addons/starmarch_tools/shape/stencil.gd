@tool
extends Control
## The cells around a move's aim, to paint by click and drag, or with the arrow keys and Accept.

## A stroke has ended.
signal painted

## How far a cell can be from another on one board.
const REACH: int = 2
const WIDTH: int = 2 * REACH + 1
const MARGIN: float = 24.0
const ARROWS: Dictionary[StringName, Vector2i] = {
	&"ui_up": Vector2i(-1, 0),
	&"ui_down": Vector2i(1, 0),
	&"ui_left": Vector2i(0, -1),
	&"ui_right": Vector2i(0, 1),
}

## The covered cells, each as lanes (x) and ranks (y) from the aim.
var steps: Array[Vector2i] = []
## 1 if ranks run to the right, as on the foes' board, and -1 if to the left.
var backward: int = 1
var tone: String = "danger"

var _cursor: Vector2i = Vector2i.ZERO
var _is_in_a_stroke: bool = false
var _is_erasing: bool = false


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index <= MOUSE_BUTTON_RIGHT:
		if event.pressed:
			var step: Vector2i = _step_at(event.position)
			_is_erasing = event.button_index == MOUSE_BUTTON_RIGHT
			_is_erasing = _is_erasing or step in steps and step != Vector2i.ZERO
			_paint(step)
		elif _is_in_a_stroke:
			painted.emit()
		_is_in_a_stroke = event.pressed
	elif event is InputEventMouseMotion and _is_in_a_stroke:
		_paint_along(event.position - event.relative, event.position)
	elif event.is_action_pressed(&"ui_accept"):
		_is_erasing = _cursor in steps
		_paint(_cursor)
		painted.emit()
	for arrow: StringName in ARROWS:
		if event.is_action_pressed(arrow, true):
			_cursor = (_cursor + ARROWS[arrow] * Vector2i(1, backward)).clampi(-REACH, REACH)
			accept_event()
			queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), _colour("page_color"))
	for lanes: int in range(-REACH, REACH + 1):
		for ranks: int in range(-REACH, REACH + 1):
			var is_covered: bool = Vector2i(lanes, ranks) in steps
			var colour: Color = _colour(tone if is_covered else "text_dim")
			var cell: Rect2 = cell_of(Vector2i(lanes, ranks)).grow(-2.0)
			draw_rect(cell, Color(colour, 0.3 if is_covered else 0.04))
			draw_rect(cell, Color(colour, 1.0 if is_covered else 0.3), false, 1.0)
	var aim: Rect2 = cell_of(Vector2i.ZERO)
	draw_circle(aim.get_center(), 0.26 * aim.size.x, _colour("text"), false, 1.5, true)
	draw_circle(aim.get_center(), 2.5, _colour("text"), true, -1.0, true)
	if has_focus(true):
		draw_rect(cell_of(_cursor), _colour("text"), false, 2.0)
	var font: Font = get_parent_control().get_theme_font("font", "Label")
	for end: int in [-1, 1]:
		var cell: Rect2 = cell_of(Vector2i(REACH, end * REACH))
		var start: Vector2 = Vector2(cell.position.x, cell.end.y + 15.0)
		var words: String = "Front" if end < 0 else "Back"
		draw_string(
			font, start, words, HORIZONTAL_ALIGNMENT_CENTER, cell.size.x, 12, _colour("text_dim")
		)


func cell_of(step: Vector2i) -> Rect2:
	var middle: Vector2 = size / 2.0 + Vector2(step.y * backward, step.x) * _cell_width()
	return Rect2(middle, Vector2.ZERO).grow(_cell_width() / 2.0)


func _cell_width() -> float:
	return maxf(minf(size.x, size.y) - 2.0 * MARGIN, 40.0) / WIDTH


func _step_at(point: Vector2) -> Vector2i:
	var cells: Vector2i = Vector2i(((point - size / 2.0) / _cell_width()).round())
	return Vector2i(cells.y, cells.x * backward)


## A quick drag jumps over cells, and a diagonal one clips corners that it doesn't mean.
func _paint_along(from: Vector2, to: Vector2) -> void:
	for pixels: int in range(0, ceili(from.distance_to(to)) + 1):
		var point: Vector2 = from.move_toward(to, pixels)
		if cell_of(_step_at(point)).get_center().distance_to(point) < _cell_width() / 2.0:
			_paint(_step_at(point))


func _paint(step: Vector2i) -> void:
	var is_paintable: bool = step != Vector2i.ZERO and step == step.clampi(-REACH, REACH)
	if is_paintable and (step in steps) == _is_erasing:
		if _is_erasing:
			steps.erase(step)
		else:
			steps.append(step)
		queue_redraw()


func _colour(token: String) -> Color:
	return get_theme_color(token, "Style")
