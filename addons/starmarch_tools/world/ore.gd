@tool
extends Node2D
## A rock to mine.

const Pieces := preload("../layout/pieces.gd")

## A rich seam takes longer than a rock, and gives far more.
@export var is_seam: bool = false


func _init() -> void:
	Pieces.make_clickable(self, Rect2(-18, -58, 72, 66))


func read(ore: Dictionary) -> Node2D:
	is_seam = str(ore.get("is_seam")) == "true"
	name = "Seam" if is_seam else "Rock"
	position = Pieces.point_at(ore.get("at"))
	return self


func write() -> Variant:
	return {"at": Pieces.spot_of(self)}.merged({"is_seam": true} if is_seam else {})
