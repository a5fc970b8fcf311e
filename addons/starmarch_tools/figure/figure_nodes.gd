@tool
extends RefCounted
## Makes the nodes that stand for a whole figure, and keeps each joint's turn in every pose.
##
## A node's own rotation or position is that of the pose being edited. The others are in its
## metadata, so they follow it when it is renamed, copied or moved.

const EntryScene := preload("../entry_scene.gd")
const FigurePart := preload("figure_part.gd")

const STANCE: String = "stance"
## The stance's value, and what each pose adds to it.
const POSES: StringName = &"_poses"
## Marks the node whose position is a pose's shift.
const IS_SHIFT: StringName = &"_is_shift"
## A joint's name in the file, which a node's name may not be able to spell.
const WRITTEN_NAME: StringName = &"_written_name"


static func build(scene: EntryScene, whole: Dictionary) -> void:
	var shift: Marker2D = scene.own(marker("Figure", 14.0), scene)
	var shifts: Dictionary = {}
	for pose: String in whole.poses:
		shifts[pose] = _vector(whole.poses[pose].get("shift", [0, 0]))
	shift.set_meta(IS_SHIFT, true)
	shift.set_meta(POSES, shifts)
	var joints: Dictionary[String, Node2D] = {"": shift}
	_add_joints(scene, whole, "", joints)
	var counts: Dictionary[Node2D, int] = {}
	for order: int in whole.parts.size():
		var part: Dictionary = whole.parts[order]
		var joint: Node2D = joints[part.get("joint", "")]
		# A joint's parts are listed before the joints that hang from it.
		joint.move_child(scene.own(_part(part, order), joint), counts.get_or_add(joint, 0))
		counts[joint] += 1


## Makes a joint. It lies over every part, so that a click finds it first.
static func marker(marker_name: String, extents: float = 3.0) -> Marker2D:
	var node: Marker2D = Marker2D.new()
	node.name = marker_name
	node.gizmo_extents = extents
	node.z_as_relative = false
	node.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	return node


static func is_part(node: Node) -> bool:
	return node is Polygon2D or node is Line2D


static func is_joint(node: Node) -> bool:
	return node.get_class() in ["Node2D", "Marker2D", "Bone2D"]


## Gives a plain Polygon2D or Line2D its fields, and puts it on top of its joint's other parts.
static func adopt(part: Node2D) -> void:
	var others: Array[Node] = part.get_parent().get_children()
	if not others.any(_is_adopted):
		others = part.owner.find_children("*", "Node2D")
	var layers: Array = others.filter(_is_adopted).map(func(other: Node) -> int: return other.layer)
	_make_a_part(part)
	if part.z_index == 0 and layers:
		part.z_index = layers.max()
	part.notify_property_list_changed()


## Returns a node's stance, and what each pose adds to it, while it stands in `pose`.
static func poses_of(node: Node2D, pose: String) -> Dictionary:
	var poses: Dictionary = node.get_meta(POSES, {}).duplicate()
	var now: Variant = node.position if node.has_meta(IS_SHIFT) else roundi(node.rotation_degrees)
	var stance: Variant = poses.get_or_add(STANCE, now * 0)
	poses[pose] = now if pose == STANCE else now - stance
	return poses


static func change_pose(scene: Node, from: String, to: String) -> void:
	for node: Node in scene.find_children("*", "Node2D").filter(is_joint):
		var poses: Dictionary = poses_of(node, from)
		node.set_meta(POSES, poses)
		var value: Variant = poses[STANCE]
		if to != STANCE and to in poses:
			value += poses[to]
		node.set("position" if node.has_meta(IS_SHIFT) else "rotation_degrees", value)


static func name_of(joint: Node) -> String:
	var written: String = joint.get_meta(WRITTEN_NAME, "")
	return written if joint.name == written.validate_node_name() else joint.name.to_lower()


static func _add_joints(
	scene: EntryScene, whole: Dictionary, parent: String, joints: Dictionary[String, Node2D]
) -> void:
	for joint_name: String in whole.joints:
		var joint: Dictionary = whole.joints[joint_name]
		if joint.get("parent", "") != parent or joint_name in joints:
			continue
		var node: Marker2D = scene.own(marker(joint_name), joints[parent])
		var turns: Dictionary = {}
		for pose: String in whole.poses:
			turns[pose] = whole.poses[pose].get("turns", {}).get(joint_name, 0)
		node.position = _vector(joint.at)
		node.rotation_degrees = joint.get("turn", 0)
		node.set_meta(POSES, turns)
		node.set_meta(WRITTEN_NAME, joint_name)
		joints[joint_name] = node
		_add_joints(scene, whole, joint_name, joints)


static func _part(part: Dictionary, order: int) -> Node2D:
	var points: PackedVector2Array = []
	for point: String in part.points.split(" "):
		points.append(_vector(Array(point.split_floats(","))))
	var node: Node2D = Polygon2D.new() if part.paint != "line" else Line2D.new()
	node.set("points" if node is Line2D else "polygon", points)
	var suffix: String = part.paint if part.paint not in ["body", "far", "cloth"] else ""
	var part_name: String = ("%s %s" % [part.slot, suffix]).to_pascal_case()
	node.name = part_name if part_name else "Part"
	_make_a_part(node)
	for field: String in ["paint", "layer", "slot"]:
		node.set(field, part[field])
	node.set("order", order)
	return node


## The node itself is invisible, as the scene draws the figure in the game's way.
static func _make_a_part(node: Node2D) -> void:
	node.set_script(FigurePart)
	node.self_modulate = Color.TRANSPARENT
	node.z_as_relative = false
	if node is Line2D:
		node.set("paint", "line")
		node.width = 4.0


static func _is_adopted(node: Node) -> bool:
	return node is FigurePart


static func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])
