@tool
extends Line2D
## A way over the void. Drag its ends onto two islands.

const Pieces := preload("../layout/pieces.gd")

@export_enum("bridge", "causeway", "stones") var kind: String = "bridge"


func _init() -> void:
	width = 50.0
	default_color = Color.TRANSPARENT


func read(crossing: Dictionary) -> Node2D:
	kind = str(crossing.get("kind", kind))
	name = kind.to_pascal_case()
	points = Pieces.centre_on(self, crossing.get("path"))
	return self


func write() -> Variant:
	return {"kind": kind, "path": Pieces.spots_of(self, points)}
