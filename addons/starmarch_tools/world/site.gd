@tool
extends Node2D
## A site. This node's position is the middle of its ring.

const Pieces := preload("../layout/pieces.gd")

const AREA: Rect2 = Rect2(-80, -200, 160, 235)

## What stands here. A world needs exactly one keep.
@export var site: String = "keep"
## Its guards. If empty, they are those of its arena, or else are picked for the danger.
@export var foes: Array[String] = []
## The board that it is fought on. With none, it is one of the planet's.
@export var arena: String = Pieces.NONE


func _init() -> void:
	Pieces.make_clickable(self, AREA)


func _validate_property(property: Dictionary) -> void:
	match property.name:
		"site":
			Pieces.offer_ids(property, "sites")
		"foes":
			Pieces.offer_ids(property, "foes")
		"arena":
			Pieces.offer_ids(property, "arenas", [Pieces.NONE])


func read(laid: Dictionary) -> Node2D:
	site = str(laid.get("site", site))
	name = site.to_pascal_case()
	position = Pieces.point_at(laid.get("at"))
	foes = Pieces.ids(laid.get("foes"))
	arena = Pieces.optional_id(laid.get("arena"))
	return self


func write() -> Variant:
	var laid: Dictionary = {"site": site, "at": Pieces.spot_of(self)}
	if Pieces.ids(foes):
		laid.foes = Pieces.ids(foes)
	if Pieces.is_an_id(arena):
		laid.arena = arena
	return laid
