@tool
extends "../layout/layout_scene.gd"
## The board of an arena.

const Feature := preload("feature.gd")
const Foe := preload("foe.gd")

## Where it comes up: on these kinds of planet, or in the sky. If empty, it is only fought on at a
## site of a hand-laid world that names it.
@export var found: Array[String] = []
## The lowest danger at which it comes up.
@export_range(0, 20, 1, "or_greater") var least_danger: int = 0
## A way to win besides beating the foes.
@export var objective: String = Pieces.NONE
@export var backdrop: String = ""


func _validate_property(property: Dictionary) -> void:
	match property.name:
		"found":
			Pieces.offer_ids(property, "planets", ["sky"])
		"objective":
			Pieces.offer_ids(property, "objectives", [Pieces.NONE])
		"backdrop":
			Pieces.offer_ids(property, "backdrops")


func build(entry: Dictionary) -> void:
	found = Pieces.ids(entry.get("found"))
	least_danger = Pieces.number(entry.get("least_danger", 0))
	objective = Pieces.optional_id(entry.get("objective"))
	backdrop = str(entry.get("backdrop", ""))
	var placements: Array = Pieces.records(entry.get("features"))
	var cells: Array[Vector3i] = BoardPreview.arrange(entry.merged({"features": placements}, true))
	var features: Node2D = add_group("Features")
	for index: int in placements.size():
		own(Feature.new().read(placements[index], cells[index]), features)
	var foes: Node2D = add_group("Foes")
	for post: Dictionary in Pieces.records(entry.get("foes")):
		own(Foe.new().read(post), foes)


func to_fields() -> Dictionary:
	var write: Callable = func(piece: Node) -> Dictionary: return piece.write()
	var fields: Dictionary = {
		"found": Pieces.ids(found),
		"backdrop": backdrop,
		"features": pieces(Feature).map(write),
		"foes": pieces(Foe).map(write),
		"objective": objective if Pieces.is_an_id(objective) else "",
		"least_danger": least_danger,
	}
	for optional: String in ["foes", "objective", "least_danger"]:
		if not fields[optional]:
			fields[optional] = null
	return fields


func problems() -> Array[String]:
	var found_problems: Array[String] = []
	var fixed: Dictionary[Vector3i, Feature] = {}
	for feature: Feature in pieces(Feature):
		if feature.is_scattered:
			continue
		var first: Feature = fixed.get_or_add(feature.cell, feature)
		if first != feature:
			var names: Array = [feature.name, first.name]
			found_problems.append("%s shares a cell with %s, so it is left out." % names)
	return found_problems


func scenario() -> Dictionary:
	return battle_on(workspace.full_id(kind, entry_id), {"least_danger": least_danger})


static func battle_on(arena: String, entry: Dictionary) -> Dictionary:
	var danger: int = maxi(1, Pieces.number(entry.get("least_danger", 1)))
	return {"arena": arena, "danger": danger, "companions": 3}


func offers() -> Dictionary[String, Array]:
	return {
		"Features": offer_each("features", "feature", _new_feature),
		"Foes": offer_each("foes", "foe", _new_foe),
	}


func _new_feature(id: String) -> Node2D:
	return Feature.new().read({"feature": id, "lanes": [0], "ranks": [0]}, Vector3i.ZERO)


func _new_foe(id: String) -> Node2D:
	return Foe.new().read({"foe": id})


func _make_preview() -> Node2D:
	return BoardPreview.new()


func _show(entry: Dictionary) -> Array:
	var cells: Array[Vector3i] = []
	cells.assign(pieces(Feature).map(func(feature: Feature) -> Vector3i: return feature.cell))
	return preview.show_entry(workspace.workshop, entry, cells)


func _parent_for(piece: Node2D) -> Node:
	var group: Node = get_node_or_null("Foes" if piece is Foe else "Features")
	return group if group else self


func _free_place_for(_piece: Node2D) -> Vector2:
	var all: Array[Node] = pieces(Foe) + pieces(Feature)
	var taken: Array = all.map(func(piece: Node) -> Vector3i: return piece.cell)
	for side: int in [1, 0]:
		for rank: int in 3:
			for lane: int in [1, 0, 2]:
				if Vector3i(side, lane, rank) not in taken:
					return BoardPreview.feet(Vector3i(side, lane, rank))
	return Vector2.ZERO
