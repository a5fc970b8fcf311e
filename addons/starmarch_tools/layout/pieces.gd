@tool
extends RefCounted
## What the nodes of a layout need: their places as an entry writes them, and pickers of ids.

const EntryScene := preload("../entry_scene.gd")
const Workspace := preload("../workspace.gd")

## What a picker shows for an id that is left out.
const NONE: String = "(none)"


## Returns a node's transform within its layout. The layout need not be in the tree.
static func transform_of(node: Node) -> Transform2D:
	if node is Node2D and node is not EntryScene:
		return transform_of(node.get_parent()) * node.transform
	return Transform2D.IDENTITY


## Returns where one of a node's points is in its layout, as `[x, y]`.
static func spot_of(node: Node2D, point: Vector2 = Vector2.ZERO) -> Array:
	var place: Vector2 = transform_of(node) * point
	return [roundi(place.x), roundi(place.y)]


static func spots_of(node: Node2D, points: PackedVector2Array) -> Array:
	return Array(points).map(func(point: Vector2) -> Array: return spot_of(node, point))


## Reads `[x, y]`. A file that was edited by hand may hold anything.
static func point_at(spot: Variant) -> Vector2:
	if spot is Array and spot.size() == 2:
		return Vector2(number(spot[0]), number(spot[1]))
	return Vector2.ZERO


static func number(value: Variant) -> int:
	return str(value).to_int()


## Returns a list of an entry, or an empty one if it is anything else.
static func list(value: Variant) -> Array:
	return value if value is Array else []


static func records(value: Variant) -> Array:
	return list(value).filter(func(item: Variant) -> bool: return item is Dictionary)


static func ids(value: Variant) -> Array[String]:
	var found: Array[String] = []
	found.assign(list(value).map(func(id: Variant) -> String: return str(id)).filter(is_an_id))
	return found


static func is_an_id(id: String) -> bool:
	return id != "" and id != NONE


## Returns an id for a picker that may have none.
static func optional_id(value: Variant) -> String:
	return value if value is String else NONE


## Moves `node` to the middle of `spots`, and returns them as its own points.
static func centre_on(node: Node2D, spots: Variant) -> PackedVector2Array:
	var points: PackedVector2Array = list(spots).map(point_at)
	var sum: Vector2 = Vector2.ZERO
	for point: Vector2 in points:
		sum += point
	node.position = (sum / maxi(1, points.size())).round()
	return Transform2D(0.0, -node.position) * points


## Has the Inspector offer the ids of a kind for a property, which is a string or a list of them.
static func offer_ids(property: Dictionary, kind: String, others: Array = []) -> void:
	if not is_instance_valid(Workspace.current):
		return
	var choices: String = ",".join(others + Workspace.current.ids(kind))
	if property.type == TYPE_ARRAY:
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = "%d/%d:%s" % [TYPE_STRING, PROPERTY_HINT_ENUM, choices]
	else:
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = choices


## Lets a node be clicked within `area`. It gets no handles, which would be in the way of a drag.
static func make_clickable(node: Node2D, area: Rect2) -> void:
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = blank_texture(area.size)
	sprite.position = area.get_center()
	node.add_child(sprite, false, Node.INTERNAL_MODE_FRONT)
	# As in an instanced scene, a click on the part then selects the whole.
	sprite.owner = node


static func blank_texture(size: Vector2i) -> Texture2D:
	var texture: GradientTexture2D = GradientTexture2D.new()
	texture.gradient = Gradient.new()
	texture.gradient.colors = [Color.TRANSPARENT, Color.TRANSPARENT]
	texture.width = size.x
	texture.height = size.y
	return texture
