@tool
extends Polygon2D
## An island. Drag its corners, or drag on an edge to add one.

const Pieces := preload("../layout/pieces.gd")


func _init() -> void:
	color = Color.TRANSPARENT


func read(outline: Variant) -> Node2D:
	name = "Island"
	polygon = Pieces.centre_on(self, outline)
	return self


func write() -> Variant:
	return Pieces.spots_of(self, Transform2D(0.0, offset) * polygon)
