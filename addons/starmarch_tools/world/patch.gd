@tool
extends Sprite2D
## A round wood, height or hazard. Drag a handle to resize it.

const Pieces := preload("../layout/pieces.gd")

const UNSCALED_RADIUS: float = 50.0
const LEAST_RADIUS: int = 20
const GREATEST_RADIUS: int = 300

## A wood hides the party. A height can't be climbed or seen through. The hazard is the planet's.
@export_enum("wood", "height", "hazard") var kind: String = "wood"
## It is another way to set the node's scale.
@export_range(LEAST_RADIUS, GREATEST_RADIUS) var radius: int:
	get:
		var size: Vector2 = scale.abs() * UNSCALED_RADIUS
		return clampi(roundi((size.x + size.y) / 2.0), LEAST_RADIUS, GREATEST_RADIUS)
	set(value):
		scale = Vector2.ONE * value / UNSCALED_RADIUS


func _init() -> void:
	texture = Pieces.blank_texture(Vector2.ONE * 2.0 * UNSCALED_RADIUS)


func _validate_property(property: Dictionary) -> void:
	if property.name == "texture":
		property.usage = PROPERTY_USAGE_NONE
	elif property.name == "radius":
		property.usage &= ~PROPERTY_USAGE_STORAGE


func read(patch: Dictionary) -> Node2D:
	kind = str(patch.get("kind", kind))
	name = kind.to_pascal_case()
	position = Pieces.point_at(patch.get("at"))
	radius = maxi(LEAST_RADIUS, Pieces.number(patch.get("radius")))
	return self


func write() -> Variant:
	return {"kind": kind, "at": Pieces.spot_of(self), "radius": radius}
