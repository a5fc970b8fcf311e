@tool
extends "../entry_scene.gd"
## A figure as a scene: each Marker2D is a joint, and each Polygon2D or Line2D is a part.

## The figure, or the pose that it is edited in, has changed.
signal redrawn

const FigureNodes := preload("figure_nodes.gd")
const FigurePart := preload("figure_part.gd")
const FigureReading := preload("figure_reading.gd")
const FigureStand := preload("figure_stand.gd")

const STAND: String = "res://addons/starmarch_tools/figure/FigureStand.tscn"
const TOOLS: String = "res://addons/starmarch_tools/figure/FigureTools.tscn"
const FIELDS: Array[String] = ["with", "size", "tone", "hides", "joints", "parts", "poses"]
const NO_TONE: String = "default"
## How much larger than in a battle it is shown, and where, so that a human fills the 2D editor's
## first view.
const MAGNIFICATION: float = 1.7
const FEET: Vector2 = Vector2(400, 290)
const ROOM: Vector2 = Vector2(3000, 3000)

## The pose that turning a joint changes. Each pose is added to the stance.
@export var pose: String = FigureNodes.STANCE:
	set(value):
		if is_node_ready():
			FigureNodes.change_pose(self, pose, value)
		pose = value
		_redraw_soon()
## The colour of a foe that is drawn as this figure, unless the foe has a tone of its own.
@export var tone: String = NO_TONE:
	set(value):
		tone = value
		_redraw_soon()
## Scales the whole figure. A human is 100.
@export_range(10, 300, 1, "suffix:%") var size: int = 100:
	set(value):
		size = value
		_redraw_soon()
## The entry as it was opened, from [method FigureTool.open]. It is empty if that can't be read.
@export_storage var draft: Dictionary = {}
## The last fields that could be written. They stand while the nodes have an error.
@export_storage var good_fields: Dictionary = {}

## The whole figure that is on show.
var shown: Dictionary = {}
var stand: FigureStand

var _is_redraw_pending: bool = false


func _ready() -> void:
	if not entry_id or not Engine.is_editor_hint():
		return
	stand = load(STAND).instantiate()
	stand.top_level = true
	stand.figure_scale = MAGNIFICATION
	add_child(stand, false, INTERNAL_MODE_FRONT)
	stand.size = ROOM
	stand.position = FEET - stand.feet()
	stand.z_index = RenderingServer.CANVAS_ITEM_Z_MIN
	for node: Node in find_children("*", "Node2D"):
		_watch(node)
	get_tree().node_added.connect(_watch_if_own)
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.version_changed.connect(_redraw_soon)
	history.history_changed.connect(_redraw_soon)
	_redraw_soon()


func _validate_property(property: Dictionary) -> void:
	if property.name in ["pose", "tone"]:
		var poses: Array = [FigureNodes.STANCE] + FigureTool.poses()
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(
			poses if property.name == "pose" else [NO_TONE] + FigureStand.TONES
		)


func build(entry: Dictionary) -> void:
	for field: String in FIELDS:
		good_fields[field] = entry.get(field)
	var opened: Dictionary = FigureTool.open(workspace.workshop, workspace.full_id(kind, entry_id))
	set_meta(&"_edit_lock_", true)
	if opened:
		draft = opened.draft
		size = draft.entry["size"] if draft.entry["size"] else 100
		tone = draft.entry.tone if draft.entry.tone else NO_TONE
		FigureNodes.build(self, opened.whole)


func to_fields() -> Dictionary:
	var reading: FigureReading = FigureReading.new(self, pose)
	var answer: Dictionary = FigureTool.fields(draft, reading.whole(size, true))
	if reading.errors.is_empty() and answer.has("fields"):
		answer.fields.tone = null if tone == NO_TONE else tone
		good_fields = good_fields.merged(answer.fields, true)
	return good_fields


func problems() -> Array[String]:
	if draft.is_empty():
		return ["This figure can't be read. Press Fields, and mend its errors there."]
	var reading: FigureReading = FigureReading.new(self, pose)
	var errors: Array[String] = reading.errors
	if errors.is_empty():
		var answer: Dictionary = FigureTool.fields(draft, reading.whole(size, true))
		if answer.has("problem"):
			errors.append(answer.problem)
	if errors:
		errors.append("Nothing more is written to the mod until that is mended.")
	return errors + reading.warnings


func make_tools() -> Control:
	var tools: Control = load(TOOLS).instantiate()
	tools.set("scene", self)
	return tools


func scenario() -> Dictionary:
	return FigureStand.battle_with(workspace, entry_id)


## Changes the pose as a step in the scene's history, so that undoing a turn finds its own pose.
func choose_pose(chosen: String) -> void:
	if chosen != pose:
		var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
		history.create_action("Edit the pose " + chosen, UndoRedo.MERGE_DISABLE, self)
		history.add_do_property(self, &"pose", chosen)
		history.add_undo_property(self, &"pose", pose)
		history.commit_action()


func _watch_if_own(node: Node) -> void:
	if is_ancestor_of(node) and not stand.is_ancestor_of(node) and node is Node2D:
		_adopt.call_deferred(node.get_instance_id())


## It waits for the editor to give the node an owner, by when the node may be gone.
func _adopt(node_id: int) -> void:
	var node: Node2D = instance_from_id(node_id)
	if node and node.owner == self:
		if FigureNodes.is_part(node) and node.get_script() == null:
			FigureNodes.adopt(node)
		_watch(node)
		_redraw_soon()


func _watch(node: Node2D) -> void:
	var changes: Array[Signal] = [node.draw, node.visibility_changed]
	if node is FigurePart:
		changes.append(node.changed)
	for change: Signal in changes:
		if not change.is_connected(_redraw_soon):
			change.connect(_redraw_soon)


func _redraw_soon() -> void:
	if stand and not _is_redraw_pending:
		_is_redraw_pending = true
		_redraw.call_deferred()


func _redraw() -> void:
	_is_redraw_pending = false
	if not is_inside_tree():
		return
	var reading: FigureReading = FigureReading.new(self, pose)
	shown = FigureTool.fields(draft, reading.whole(size, false)).get("whole", shown)
	if shown:
		var magnified: Vector2 = Vector2.ONE * MAGNIFICATION * maxi(shown["size"], 1) / 100.0
		# Setting the transform moves every part, which asks for another redraw.
		if not transform.is_equal_approx(Transform2D(0.0, magnified, 0.0, FEET)):
			transform = Transform2D(0.0, magnified, 0.0, FEET)
		stand.show_figure(shown, tone, pose)
		redrawn.emit()
