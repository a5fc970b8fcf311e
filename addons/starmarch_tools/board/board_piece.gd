@tool
extends Node2D
## Something that stands on one cell of a board, and snaps to the nearest.

const Pieces := preload("../layout/pieces.gd")

## Its side, lane and rank, as BoardPreview gives them.
var cell: Vector3i:
	get:
		return BoardPreview.cell_near(Pieces.transform_of(self).origin, _is_a_foe())
	set(value):
		position = Pieces.transform_of(get_parent()).affine_inverse() * BoardPreview.feet(value)


func _init() -> void:
	Pieces.make_clickable(self, _area())
	set_notify_transform(true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		if not Pieces.transform_of(self).origin.is_equal_approx(BoardPreview.feet(cell)):
			cell = cell
		queue_redraw()


func _is_a_foe() -> bool:
	return false


## Where it can be clicked.
func _area() -> Rect2:
	return Rect2(-65, -70, 130, 105)
