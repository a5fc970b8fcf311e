@tool
extends Node2D
## One part of a figure. The figure's scene puts this script on each Polygon2D and Line2D in it.

## Its look or its place has changed, as it does throughout a drag of any joint above it.
signal changed

## How it is shaded from the figure's one colour: a dark fill with a bright edge (body), darker
## (far), a sheen with no edge (facet), richer (cloth), pale (bright), shining (glow) or a line.
@export_enum("body", "far", "facet", "cloth", "bright", "glow", "line") var paint: String = "body":
	set(value):
		paint = value
		changed.emit()
## Parts of a higher layer are drawn over those of a lower. It is the same as the Z Index.
@export_range(-100, 100, 1, "or_greater", "or_less") var layer: int:
	get:
		return z_index
	set(value):
		z_index = clampi(
			value, RenderingServer.CANVAS_ITEM_Z_MIN, RenderingServer.CANVAS_ITEM_Z_MAX
		)
## What it is, such as hat, so that a figure laid over this one can replace it. If it is empty, it
## is the node's name.
@export var slot: String = ""
## Its place in the file, which decides among parts of one layer. A new part comes last.
@export_storage var order: int = 1 << 30


func _init() -> void:
	set_notify_transform(true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		# The engine tells of the next change only once this one has been read.
		get_global_transform()
		changed.emit()
