@tool
extends Control
## Shows a figure on one cell of the board, in a pose or playing through some.

const Workspace := preload("../workspace.gd")

## The colour tokens that read well on the board.
const TONES: Array = [
	"danger",
	"hue_ember",
	"loot",
	"hue_sand",
	"hue_moss",
	"good",
	"hue_tide",
	"hue_frost",
	"hue_dusk",
	"accent",
	"text",
	"text_dim"
]
## A cell's corners in a figure's units, as seen from the feet.
const CELL: PackedVector2Array = [
	Vector2(-62, -50), Vector2(138, -50), Vector2(70, 40), Vector2(-130, 40), Vector2(-62, -50)
]
## The room that a human needs with a weapon raised, and how far down it the feet are.
const ROOM: Vector2 = Vector2(300, 340)
const FEET: float = 0.84
const SECONDS_TO_MOVE: float = 0.16
const SECONDS_TO_HOLD: float = 0.4
const SECONDS_TO_BREATHE: float = 2.8

## At 0, the figure fits the control.
@export var figure_scale: float = 0.0

var _pose: String = ""
var _figure_size: float = 1.0
var _tween: Tween

@onready var _sketch: FigureSketch = $Sketch


## Returns a scenario in which a figure is on the board.
static func battle_with(workspace: Workspace, figure: String) -> Dictionary:
	var id: String = workspace.full_id("figures", figure)
	var foes: Array = FigureTool.foes_drawn_as(workspace.workshop, id)
	if foes:
		return {"foes": [foes[-1]]}
	return {"foes": workspace.workshop.ids("foes").slice(0, 1), "figure": id}


func _draw() -> void:
	var stretch: float = figure_scale
	if stretch == 0.0:
		stretch = minf(size.x / ROOM.x, size.y / ROOM.y) / maxf(_figure_size, 1.0)
	_sketch.transform = Transform2D(0.0, Vector2.ONE * maxf(stretch, 0.01), 0.0, feet())
	_sketch.queue_redraw()
	draw_rect(Rect2(Vector2.ZERO, size), get_theme_color("page_color", "Style"))
	var edge: Color = get_theme_color("text_dim", "Style")
	draw_polyline(_sketch.transform * CELL, Color(edge, 0.3), 1.0, true)


func feet() -> Vector2:
	return size * Vector2(0.5, FEET)


## `whole` is a whole figure from [FigureTool].
func show_figure(whole: Dictionary, tone: String, pose: String) -> void:
	_figure_size = whole.get("size", 100) / 100.0 * _bulk_of(whole)
	_sketch.show_figure(whole, tone)
	if pose != _pose:
		_pose = pose
		_stop()
	queue_redraw()


## Moves from the stance through `poses`, and ends in the pose on show. For none, it idles.
func play(poses: Array) -> void:
	_stop()
	_tween = create_tween()
	if poses.is_empty():
		_tween.tween_method(_breathe, 0.0, TAU, SECONDS_TO_BREATHE)
		return
	var path: Array = [_pose, "stance"] + poses + [_pose]
	for index: int in range(1, path.size()):
		if path[index] != path[index - 1]:
			var blend: Callable = _sketch.blend.bind(path[index - 1], path[index])
			_tween.tween_method(blend, 0.0, 1.0, SECONDS_TO_MOVE).set_trans(Tween.TRANS_SINE)
			_tween.tween_interval(SECONDS_TO_HOLD)


func is_playing() -> bool:
	return _tween != null and _tween.is_running()


## How many times a human's room its parts need. It is over 1 for ships and buildings.
func _bulk_of(whole: Dictionary) -> float:
	var farthest: float = ROOM.y * FEET
	for part: Dictionary in whole.get("parts", []):
		for number: float in part.points.replace(" ", ",").split_floats(","):
			farthest = maxf(farthest, absf(number))
	return farthest / (ROOM.y * FEET)


func _stop() -> void:
	if _tween:
		_tween.kill()
	_sketch.blend(1.0, "", _pose)
	_sketch.sway(0.0)


func _breathe(angle: float) -> void:
	_sketch.sway(sin(angle))
