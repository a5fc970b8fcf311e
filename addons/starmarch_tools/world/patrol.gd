@tool
extends Line2D
## A patrol's path. If it is not Closed, the patrol turns back at each end. It answers to the
## nearest site.

const Pieces := preload("../layout/pieces.gd")

## Who walks it. They also join the fight at its site. If empty, one of the site's guards does.
@export var foes: Array[String] = []


func _init() -> void:
	width = 14.0
	default_color = Color(1.0, 0.35, 0.3, 0.28)
	joint_mode = LINE_JOINT_ROUND


func _validate_property(property: Dictionary) -> void:
	if property.name == "foes":
		Pieces.offer_ids(property, "foes")


func read(patrol: Dictionary) -> Node2D:
	name = "Patrol"
	foes = Pieces.ids(patrol.get("foes"))
	closed = str(patrol.get("is_loop")) == "true"
	points = Pieces.centre_on(self, patrol.get("path"))
	return self


func write() -> Variant:
	var patrol: Dictionary = {"path": Pieces.spots_of(self, points)}
	if closed:
		patrol.is_loop = true
	if Pieces.ids(foes):
		patrol.foes = Pieces.ids(foes)
	return patrol
