@tool
extends "board_piece.gd"
## A foe, who begins the battle on this cell.

@export var foe: String = ""


func _validate_property(property: Dictionary) -> void:
	if property.name == "foe":
		Pieces.offer_ids(property, "foes")


func read(post: Dictionary) -> Node2D:
	foe = str(post.get("foe", ""))
	name = foe.to_pascal_case() if foe else "Foe"
	cell = Vector3i(1, Pieces.number(post.get("lane")), Pieces.number(post.get("rank")))
	return self


func write() -> Dictionary:
	return {"foe": foe, "lane": cell.y, "rank": cell.z}


func _is_a_foe() -> bool:
	return true


func _area() -> Rect2:
	return Rect2(-42, -190, 84, 205)
