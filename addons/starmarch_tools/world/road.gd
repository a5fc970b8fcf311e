@tool
extends Line2D
## A road, which curves toward the points between its ends. It is only scenery.

const Pieces := preload("../layout/pieces.gd")


func _init() -> void:
	width = 24.0
	default_color = Color.TRANSPARENT


func read(path: Variant) -> Node2D:
	name = "Road"
	points = Pieces.centre_on(self, path)
	return self


func write() -> Variant:
	return Pieces.spots_of(self, points)
