@tool
extends Node2D
## The ship. The party steps down at this node's position.

const Pieces := preload("../layout/pieces.gd")


func _init() -> void:
	Pieces.make_clickable(self, Rect2(-110, -240, 220, 255))


func read(landing: Variant) -> Node2D:
	name = "Ship"
	position = Pieces.point_at(landing)
	return self


func write() -> Variant:
	return Pieces.spot_of(self)
