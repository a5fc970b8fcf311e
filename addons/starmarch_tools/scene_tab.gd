@tool
extends Control
## The tools, the errors and Play for the entry that is open in the 2D editor.

const EntryScene := preload("entry_scene.gd")
const ProblemList := preload("workbench/problem_list.gd")
const Scenarios := preload("workbench/scenarios.gd")
const SceneLink := preload("workbench/scene_link.gd")
const Workspace := preload("workspace.gd")

const NO_SCENE: String = (
	"Choose a world, an arena or a figure on the Starmarch screen, and press Edit as scene."
)
const NO_ENTRY: String = "This scene's entry is not in the open mod, so changes here go nowhere."

var _workspace: Workspace
var _link: SceneLink
## The instance id of the scene whose tools are showing.
var _scene_shown: int = 0

@onready var _problems: ProblemList = %Problems


func set_up(workspace: Workspace, scene_link: SceneLink) -> void:
	_workspace = workspace
	_link = scene_link
	%Play.icon = get_theme_icon("Play", "EditorIcons")
	%Play.pressed.connect(_play)
	%Fields.pressed.connect(func() -> void: workspace.select(_link.scene.kind, _link.scene.entry_id))
	scene_link.refreshed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	var scene: EntryScene = _link.scene if _link.is_linked() else null
	for part: Control in [%Play, %Fields, _problems]:
		part.visible = scene != null
	_show_tools_of(scene)
	if scene:
		%Title.text = str(_workspace.entry(scene.kind, scene.entry_id).get("name", scene.entry_id))
		_problems.show_problems(_workspace, scene.problems(), [scene.kind, scene.entry_id])
	else:
		%Title.text = NO_ENTRY if _link.scene else NO_SCENE


func _show_tools_of(scene: EntryScene) -> void:
	var scene_id: int = scene.get_instance_id() if scene else 0
	if scene_id == _scene_shown:
		return
	_scene_shown = scene_id
	for old_tools: Node in %Tools.get_children():
		%Tools.remove_child(old_tools)
		old_tools.queue_free()
	var tools: Control = scene.make_tools() if scene else null
	%Tools.visible = tools != null
	if tools:
		%Tools.add_child(tools)


func _play() -> void:
	_link.flush()
	var scene: EntryScene = _link.scene
	var scenario: Dictionary = scene.scenario()
	_workspace.play(scenario if scenario else Scenarios.usual(_workspace, scene.kind, scene.entry_id))
