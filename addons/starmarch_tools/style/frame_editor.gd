@tool
extends VBoxContainer
## Edits the rings of a window's frame, from the outside in.

signal edited(rings: Array)

const TokenRow := preload("token_row.gd")
const ROW: String = "res://addons/starmarch_tools/style/TokenRow.tscn"
const NEW_RING: Dictionary = {"color": "#808080", "width": 2}

var _rings: Array = []


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	%AddRing.pressed.connect(func() -> void: edited.emit(_rings + [NEW_RING]))
	%RemoveRing.pressed.connect(func() -> void: edited.emit(_rings.slice(0, -1)))


func show_rings(value: Variant) -> void:
	var written: Array = value if value is Array else []
	_rings = written.filter(func(ring: Variant) -> bool: return ring is Dictionary)
	%RemoveRing.disabled = _rings.size() < 2
	while %Rings.get_child_count() < 2 * _rings.size():
		_add_row()
	for row: TokenRow in %Rings.get_children():
		var ring: int = row.get_index() >> 1
		row.visible = ring < _rings.size()
		if row.visible and row.get_index() % 2 == 0:
			row.show_colour(_rings[ring].get("color"))
		elif row.visible:
			row.show_number(_rings[ring].get("width"), "px")


## Each ring has a row for its colour, and then one for its width.
func _add_row() -> void:
	var row: TokenRow = load(ROW).instantiate()
	%Rings.add_child(row)
	var ring: int = row.get_index() >> 1
	var is_width: bool = row.get_index() % 2 == 1
	row.describe(("ring %d width" if is_width else "ring %d") % (ring + 1), "")
	row.edited.connect(_edit.bind(ring, "width" if is_width else "color"))


func _edit(value: Variant, ring: int, key: String) -> void:
	var rings: Array = _rings.duplicate(true)
	rings[ring][key] = value
	edited.emit(rings)
