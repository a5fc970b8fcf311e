@tool
extends Control
## The dock's tools for a figure's scene: its poses, their playback, and new joints and parts.

const FigureNodes := preload("figure_nodes.gd")
const FigureScene := preload("figure_scene.gd")
const PoseStrip := preload("pose_strip.gd")

const STANCE_HINT: String = "Click a part and drag its corners. Drag or turn (E) a joint's cross."
const POSE_HINT: String = (
	"Turn joints (E), and drag the cross at the feet to shift. Other edits change every pose."
)
const NEW_PART: PackedVector2Array = [Vector2(-10, 0), Vector2(0, -30), Vector2(10, 0)]
const NEW_JOINT: Vector2 = Vector2(0, -20)

var scene: FigureScene

@onready var _poses: PoseStrip = %Poses
@onready var _timer: Timer = %Timer


func _ready() -> void:
	if scene == null:
		return
	%PlayPose.icon = get_theme_icon("PlayStart", "EditorIcons")
	%PlayAll.icon = get_theme_icon("Animation", "EditorIcons")
	%AddPart.icon = get_theme_icon("Polygon2D", "EditorIcons")
	%AddJoint.icon = get_theme_icon("Marker2D", "EditorIcons")
	_poses.chosen.connect(scene.choose_pose)
	%PlayPose.pressed.connect(_play_the_pose)
	%PlayAll.pressed.connect(func() -> void: scene.stand.play(FigureTool.poses()))
	%AddPart.pressed.connect(_add_a_part)
	%AddJoint.pressed.connect(_add_a_joint)
	# Eight more pictures at each step of a drag would slow it.
	scene.redrawn.connect(_timer.start)
	_timer.timeout.connect(_refresh)
	EditorInterface.get_inspector().edited_object_changed.connect(_stay_in_front)
	_refresh()


## Selecting a Polygon2D brings up Godot's panel for textures and bones, which a figure has none of.
func _stay_in_front() -> void:
	await get_tree().process_frame
	await get_tree().process_frame
	var is_a_part: bool = EditorInterface.get_inspector().get_edited_object() is Polygon2D
	var dock: Node = get_parent()
	while dock and dock is not EditorDock:
		dock = dock.get_parent()
	if dock and is_a_part and not is_visible_in_tree():
		dock.make_visible()


func _refresh() -> void:
	if is_instance_valid(scene):
		_poses.show_figure(scene.shown, scene.tone, scene.pose)
		%Hint.text = STANCE_HINT if scene.pose == FigureNodes.STANCE else POSE_HINT


func _play_the_pose() -> void:
	match scene.pose:
		FigureNodes.STANCE:
			scene.stand.play([])
		"wind_up", "strike":
			scene.stand.play(["wind_up", "strike"])
		_:
			scene.stand.play([scene.pose])


func _add_a_part() -> void:
	var part: Polygon2D = Polygon2D.new()
	part.polygon = NEW_PART
	_add(part, "Part")


func _add_a_joint() -> void:
	var joint: Marker2D = FigureNodes.marker("joint")
	joint.position = NEW_JOINT
	var number: int = 1
	while scene.find_child("joint_%d" % number):
		number += 1
	_add(joint, "joint_%d" % number)


## Adds a node to the selected joint, or to the joint of the selected part.
func _add(node: Node2D, node_name: String) -> void:
	var selection: EditorSelection = EditorInterface.get_selection()
	var choices: Array[Node] = selection.get_selected_nodes().filter(scene.is_ancestor_of)
	choices.append_array(scene.get_children())
	choices.append(scene)
	var parent: Node = choices[0]
	while not FigureNodes.is_joint(parent):
		parent = parent.get_parent()
	node.name = node_name
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action("Add " + node_name, UndoRedo.MERGE_DISABLE, scene)
	history.add_do_method(scene, &"own", node, parent)
	history.add_do_reference(node)
	history.add_undo_method(parent, &"remove_child", node)
	history.commit_action()
	selection.clear()
	selection.add_node(node)
