@tool
extends Control
## Both sides' boards as the game lays them out, with lit cells and anyone who stands there.
##
## A place is a number, as [MoveTool] describes.

signal pointed(place: int)
signal pressed(place: int)
## A press was dragged to another place. It comes for each place on the way.
signal dragged(place: int)

const LANES: int = 3
const COLUMNS: int = 6
## In cells: how far each lane lies beside the one behind, the gap between the sides, the depth of
## a lane, and the room above the board.
const SHEAR: float = 0.34
const GAP: float = 0.16
const DEPTH: float = 0.8
const HEADROOM: float = 1.0
const UNITS_IN_A_CELL: float = 200.0
const MARGIN: float = 26.0

var lit: Array = []:
	set(value):
		lit = value
		queue_redraw()
var lit_tone: String = "danger"
## Cells that are outlined, and not filled.
var outlined: Array = []
## The place with a crosshair, and the place of the chosen fighter, or -1.
var aim: int = -1
var chosen: int = -1

var _fighters: Array = []
var _sketches: Array[FigureSketch] = []
var _last_place: int = -1
## The way from where a drag began to the feet of whoever was there.
var _grip: Vector2

@onready var _labels: Control = $Labels


static func is_on_the_foes_side(place: int) -> bool:
	return place % COLUMNS >= LANES


## Returns a place's `{lane, rank}` on its own side.
static func cell_of(place: int) -> Dictionary:
	var column: int = place % COLUMNS
	var rank: int = column - LANES if column >= LANES else LANES - 1 - column
	return {"lane": _lane_of(place), "rank": rank}


static func _lane_of(place: int) -> int:
	return floori(place / float(COLUMNS))


func _ready() -> void:
	_labels.draw.connect(_draw_labels)


func _gui_input(event: InputEvent) -> void:
	var mouse: InputEventMouse = event as InputEventMouse
	if mouse == null:
		return
	var is_drag: bool = (
		event is InputEventMouseMotion and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT
	)
	var place: int = _place_at(mouse.position + (_grip if is_drag else Vector2.ZERO), not is_drag)
	if place < 0:
		return
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_grip = point_in(place) - mouse.position
		pressed.emit(place)
	elif event is InputEventMouseMotion and place != _last_place:
		(dragged if is_drag else pointed).emit(place)
	_last_place = place


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), _colour("page_color"))
	if _cell_width() < 8.0:
		return
	for place: int in LANES * COLUMNS:
		_draw_cell(place)
	for index: int in _fighters.size():
		var place: int = _fighters[index].place
		var facing: Vector2 = Vector2(-1 if is_on_the_foes_side(place) else 1, 1)
		_sketches[index].position = point_in(place)
		_sketches[index].scale = facing * _cell_width() / UNITS_IN_A_CELL
		_sketches[index].z_index = _lane_of(place)
		_sketches[index].queue_redraw()
	_labels.queue_redraw()


## `fighters` are as [method MoveTool.try_habits] gives them.
func show_fighters(fighters: Array) -> void:
	_fighters = fighters
	while _sketches.size() < fighters.size():
		_sketches.append(FigureSketch.new())
		add_child(_sketches[-1])
	for index: int in _sketches.size():
		_sketches[index].visible = index < fighters.size()
	for index: int in fighters.size():
		var fighter: Dictionary = fighters[index]
		var pose: String = "fall" if fighter.is_out else "wind_up" if fighter.is_winding_up else ""
		_sketches[index].show_figure(fighter.look.whole, fighter.look.tone)
		_sketches[index].blend(1.0, "", pose)
	queue_redraw()


## Returns the point that is so far across and down a place's cell, each from 0 to 1.
func point_in(place: int, within: Vector2 = Vector2(0.5, 0.56)) -> Vector2:
	var lanes: float = _lane_of(place) + within.y
	var columns: float = place % COLUMNS + within.x + SHEAR * (LANES - lanes)
	columns += GAP if is_on_the_foes_side(place) else 0.0
	var headroom: float = HEADROOM if _fighters else 0.0
	var extent: Vector2 = Vector2(COLUMNS + GAP + LANES * SHEAR, LANES * DEPTH + headroom)
	return size / 2.0 + (Vector2(columns, lanes * DEPTH + headroom) - extent / 2.0) * _cell_width()


func _cell_width() -> float:
	var extent: Vector2 = Vector2(COLUMNS + GAP + LANES * SHEAR, LANES * DEPTH + HEADROOM)
	var room: Vector2 = (size - Vector2(0.5, 2.0) * MARGIN) / extent
	return minf(room.x, room.y)


func _outline(place: int, inset: float) -> PackedVector2Array:
	var corners: PackedVector2Array = []
	for corner: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
		corners.append(point_in(place, corner.lerp(Vector2.ONE / 2.0, inset)))
	return corners


## A figure stands up over the cells behind it, so its body counts as its own cell.
func _place_at(point: Vector2, do_bodies_count: bool) -> int:
	if do_bodies_count:
		for fighter: Dictionary in _fighters:
			var from_feet: Vector2 = (point - point_in(fighter.place)) / _cell_width()
			if Rect2(-0.2, -0.9, 0.4, 0.9).has_point(from_feet):
				return fighter.place
	for place: int in LANES * COLUMNS:
		if Geometry2D.is_point_in_polygon(point, _outline(place, 0.0)):
			return place
	return -1


func _draw_cell(place: int) -> void:
	var corners: PackedVector2Array = _outline(place, 0.06)
	var ring: PackedVector2Array = corners + corners.slice(0, 1)
	var colour: Color = _colour(lit_tone if place in lit else "text_dim")
	draw_colored_polygon(corners, Color(colour, 0.3 if place in lit else 0.04))
	draw_polyline(ring, Color(colour, 1.0 if place in lit else 0.3), 1.0, true)
	if place in outlined:
		var inner: PackedVector2Array = _outline(place, 0.2)
		for index: int in inner.size():
			draw_dashed_line(inner[index - 1], inner[index], _colour("loot"), 2.0, 5.0)
	if place == chosen:
		draw_polyline(ring, _colour("text"), 1.5, true)
	if place == aim:
		var middle: Vector2 = point_in(place, Vector2.ONE / 2.0)
		draw_circle(middle, 0.16 * _cell_width(), _colour("text"), false, 1.5, true)
		draw_circle(middle, 2.5, _colour("text"), true, -1.0, true)


func _draw_labels() -> void:
	var below: Vector2 = Vector2(0.5, 1.0)
	_caption(point_in(13, below) + Vector2(0, 18), "The party", "text_dim")
	_caption(point_in(16, below) + Vector2(0, 18), "The foes", "text_dim")
	for fighter: Dictionary in _fighters:
		var bar: Rect2 = Rect2(point_in(fighter.place), Vector2(0.55 * _cell_width(), 4))
		bar.position += Vector2(-bar.size.x / 2.0, 4)
		_labels.draw_rect(bar, Color.BLACK)
		bar.size.x *= fighter.health / maxf(fighter.maximum, 1.0)
		_labels.draw_rect(bar, _colour("danger" if is_on_the_foes_side(fighter.place) else "good"))
		var statuses: String = ", ".join(fighter.statuses.values())
		_caption(point_in(fighter.place) + Vector2(0, 21), statuses, "text")


func _caption(middle: Vector2, words: String, tone: String) -> void:
	var font: Font = get_parent_control().get_theme_font("font", "Label")
	var start: Vector2 = middle - Vector2(font.get_string_size(words, 0, -1, 12).x / 2.0, 0)
	_labels.draw_string_outline(font, start, words, 0, -1, 12, 4, _colour("page_color"))
	_labels.draw_string(font, start, words, 0, -1, 12, _colour(tone))


func _colour(tone: String) -> Color:
	return get_theme_color(tone, "Style")
