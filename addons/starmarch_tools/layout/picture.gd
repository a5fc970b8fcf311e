@tool
extends Control
## Shows the whole of a world or a board, as large as fits. Its grandchild is the preview.

const THEME: String = "res://assets/theme/game_theme.tres"

@onready var _frame: Node2D = get_child(0)


func _ready() -> void:
	if not is_part_of_edited_scene():
		theme = load(THEME)
		resized.connect(fit)


## Call this when the preview shows something new.
func fit() -> void:
	var bounds: Rect2 = _frame.get_child(0).get_bounds()
	if bounds.has_area() and size.x * size.y > 0.0:
		_frame.scale = Vector2.ONE * minf(size.x / bounds.size.x, size.y / bounds.size.y)
		_frame.position = size / 2.0 - bounds.get_center() * _frame.scale
