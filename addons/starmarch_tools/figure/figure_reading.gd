@tool
extends RefCounted
## The whole figure that a scene's nodes describe.
##
## A figure can't scale or skew, so whatever the designer does of that goes into the corners.

const FigureNodes := preload("figure_nodes.gd")
const FigurePart := preload("figure_part.gd")

const FARTHEST: int = 32767

## While there are any of these, the figure can't be written.
var errors: Array[String] = []
var warnings: Array[String] = []

var _pose: String
var _joints: Dictionary = {}
var _poses: Dictionary = {}
## Each is `[order, place in the tree, part, is visible]`.
var _parts: Array[Array] = []


func _init(scene: Node2D, pose: String) -> void:
	_pose = pose
	for each: String in FigureTool.poses():
		_poses[each] = {"turns": {}}
	_read_children(scene, "", Transform2D.IDENTITY, true)
	_parts.sort_custom(
		func(one: Array, other: Array) -> bool: return one.slice(0, 2) < other.slice(0, 2)
	)


## A part that the designer has hidden is still part of the figure, but is not to be drawn.
func whole(size: int, has_hidden_parts: bool) -> Dictionary:
	var parts: Array = _parts.filter(func(row: Array) -> bool: return has_hidden_parts or row[3])
	parts = parts.map(func(row: Array) -> Dictionary: return row[2])
	return {"size": size, "joints": _joints, "poses": _poses, "parts": parts}


## `stretch` leads from the parent node's space to that of the joint as it is written.
func _read_children(parent: Node, joint: String, stretch: Transform2D, is_shown: bool) -> void:
	for node: Node in parent.get_children():
		if FigureNodes.is_part(node):
			_read_part(node, joint, stretch * node.transform, is_shown and node.visible)
			_read_children(node, joint, stretch * node.transform, is_shown and node.visible)
		elif node.has_meta(FigureNodes.IS_SHIFT):
			_read_children(node, joint, stretch * _read_shift(node), is_shown and node.visible)
		elif FigureNodes.is_joint(node):
			var inner: Transform2D = _read_joint(node, joint, stretch)
			_read_children(node, FigureNodes.name_of(node), inner, is_shown and node.visible)
		else:
			warnings.append(
				"%s is left out. A figure is made of Marker2D, Polygon2D and Line2D." % node.name
			)


func _read_shift(node: Node2D) -> Transform2D:
	var shifts: Dictionary = FigureNodes.poses_of(node, _pose)
	for pose: String in _poses:
		_poses[pose].shift = _pair(node, shifts.get(pose, Vector2.ZERO))
	if not is_zero_approx(node.rotation):
		warnings.append("%s can move but not turn. Turn the joint below it instead." % node.name)
	return Transform2D(0.0, node.scale, node.skew, shifts[FigureNodes.STANCE])


func _read_joint(node: Node2D, parent: String, stretch: Transform2D) -> Transform2D:
	var joint_name: String = FigureNodes.name_of(node)
	if joint_name in _joints:
		errors.append("Two joints are called %s. Rename one." % joint_name)
	var turns: Dictionary = FigureNodes.poses_of(node, _pose)
	var turn: int = turns[FigureNodes.STANCE]
	var placed: Transform2D = (
		stretch * Transform2D(deg_to_rad(turn), node.scale, node.skew, node.position)
	)
	# In a mirror, clockwise is anticlockwise.
	var sense: int = -1 if stretch.determinant() < 0 else 1
	_joints[joint_name] = {"at": _pair(node, placed.origin), "turn": sense * turn}
	if parent:
		_joints[joint_name].parent = parent
	for pose: String in _poses:
		_poses[pose].turns[joint_name] = sense * turns.get(pose, 0)
	return Transform2D(deg_to_rad(sense * turn), placed.origin).inverse() * placed


func _read_part(node: Node2D, joint: String, placed: Transform2D, is_shown: bool) -> void:
	var corners: PackedVector2Array = node.points if node is Line2D else node.polygon
	if corners.size() < 2:
		return
	if node is Polygon2D:
		placed = placed.translated_local(node.offset)
	elif node.closed:
		corners = corners + corners.slice(0, 1)
	var pairs: PackedStringArray = []
	for corner: Vector2 in placed * corners:
		pairs.append("%d,%d" % [roundi(corner.x), roundi(corner.y)])
	var fields: FigurePart = node as FigurePart
	var part: Dictionary = {
		"slot": fields.slot.to_lower() if fields and fields.slot else node.name.to_lower(),
		"layer": node.z_index,
		"paint": fields.paint if fields else "line" if node is Line2D else "body",
		"points": " ".join(pairs),
	}
	if joint:
		part.joint = joint
	var problem: String = FigureTool.problem_with_points(part.points)
	if problem:
		errors.append("%s %s." % [node.name, problem])
	elif part.paint != "line" and Geometry2D.triangulate_polygon(corners).is_empty():
		warnings.append("%s crosses itself or has no area, so it is not filled." % node.name)
	_parts.append([fields.order if fields else 1 << 30, _parts.size(), part, is_shown])


func _pair(node: Node, point: Vector2) -> Array:
	if maxf(absf(point.x), absf(point.y)) > FARTHEST:
		errors.append("%s is more than %d from its parent." % [node.name, FARTHEST])
	return [roundi(point.x), roundi(point.y)]
