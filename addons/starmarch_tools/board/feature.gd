@tool
extends "board_piece.gd"
## A feature. It is always on this cell, unless it is scattered.

const SIDES: Array[String] = ["party", "foes"]
const NOWHERE: Vector3i = Vector3i(-1, -1, -1)
const ANY: int = 0b111

@export var feature: String = ""
## Whether each battle picks its cells by chance. Dragging it to another cell fixes it there.
@export var is_scattered: bool:
	get:
		return scattered_at == cell
	set(value):
		scattered_at = cell if value else NOWHERE
		notify_property_list_changed()
		queue_redraw()
## The lanes that it may be in.
@export_flags("Far", "Middle", "Near") var lanes: int = ANY:
	set(value):
		lanes = value if value else ANY
		queue_redraw()
## The ranks that it may be in.
@export_flags("Front", "Centre", "Back") var ranks: int = ANY:
	set(value):
		ranks = value if value else ANY
		queue_redraw()
## How many of those cells get one. With 0, they all do.
@export_range(0, 9) var count: int = 1
## Where it stands while it is scattered. Undoing a drag therefore scatters it again.
@export_storage var scattered_at: Vector3i = NOWHERE


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		EditorInterface.get_selection().selection_changed.connect(queue_redraw)


func _exit_tree() -> void:
	if Engine.is_editor_hint():
		EditorInterface.get_selection().selection_changed.disconnect(queue_redraw)


## While it is selected, it lights the cells that it may be on.
func _draw() -> void:
	if not is_scattered or self not in EditorInterface.get_selection().get_selected_nodes():
		return
	draw_set_transform_matrix(Pieces.transform_of(self).affine_inverse())
	for lane: int in _numbers(lanes):
		for rank: int in _numbers(ranks):
			var corners: PackedVector2Array = BoardPreview.outline(Vector3i(cell.x, lane, rank))
			draw_colored_polygon(corners, Color(1.0, 0.82, 0.25, 0.22))


func _validate_property(property: Dictionary) -> void:
	if property.name == "feature":
		Pieces.offer_ids(property, "features")
	elif property.name == "is_scattered":
		property.usage &= ~PROPERTY_USAGE_STORAGE
	elif property.name in ["lanes", "ranks", "count"] and not is_scattered:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func read(placement: Dictionary, shown_on: Vector3i) -> Node2D:
	feature = str(placement.get("feature", ""))
	name = feature.to_pascal_case() if feature else "Feature"
	cell = shown_on
	var allowed: Array[int] = [_flags(placement.get("lanes")), _flags(placement.get("ranks"))]
	if allowed != [1 << cell.y, 1 << cell.z]:
		lanes = allowed[0]
		ranks = allowed[1]
		count = Pieces.number(placement.get("count", 0))
		is_scattered = true
	return self


func write() -> Dictionary:
	var placement: Dictionary = {"feature": feature, "side": SIDES[cell.x]}
	if not is_scattered:
		return placement.merged({"lanes": [cell.y], "ranks": [cell.z]})
	if lanes != ANY:
		placement.lanes = _numbers(lanes)
	if ranks != ANY:
		placement.ranks = _numbers(ranks)
	if count > 0:
		placement.count = count
	return placement


static func _numbers(flags: int) -> Array:
	return range(3).filter(func(number: int) -> bool: return flags & (1 << number))


static func _flags(numbers: Variant) -> int:
	var flags: int = 0
	for number: Variant in Pieces.list(numbers):
		flags |= 1 << clampi(Pieces.number(number), 0, 2)
	return flags
