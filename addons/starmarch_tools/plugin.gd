@tool
extends EditorPlugin
## Adds the workbench, the dock and the live preview, and hands scenarios to the game.

const Preview := preload("preview.gd")
const SceneLink := preload("workbench/scene_link.gd")
const ThemeKeeper := preload("style/theme_keeper.gd")
const Workbench := preload("workbench/workbench.gd")
const Workspace := preload("workspace.gd")

const NAME: String = "Starmarch"
const DOCK: String = "res://addons/starmarch_tools/Dock.tscn"
const WORKBENCH: String = "res://addons/starmarch_tools/workbench/Workbench.tscn"

var _workspace: Workspace = Workspace.new()
var _scene_link: SceneLink = SceneLink.new()
var _preview: Preview = Preview.new()
var _workbench: Workbench
var _dock: EditorDock
var _scenario: String = ""
var _was_distraction_free: bool = false


func _enter_tree() -> void:
	_scene_link.workspace = _workspace
	for part: Node in [_workspace, _scene_link, _preview]:
		add_child(part)
	add_child(ThemeKeeper.new(self, _workspace))
	_workspace.play_requested.connect(_play)
	_workspace.scene_requested.connect(_scene_link.edit)
	_workspace.refused.connect(_tell)
	_workspace.selected.connect(EditorInterface.set_main_screen_editor.bind(NAME).unbind(2))

	_workbench = load(WORKBENCH).instantiate()
	_workbench.hide()
	EditorInterface.get_editor_main_screen().add_child(_workbench)
	_workbench.set_up(_workspace, _scene_link)

	_dock = load(DOCK).instantiate()
	add_dock(_dock)
	_dock.get_node("%Scene").set_up(_workspace, _scene_link)
	_dock.get_node("%Look").set_up(_workspace, _preview)
	_dock.get_node("%Try").set_up(_workspace)

	scene_changed.connect(_follow_scene.unbind(1))
	get_undo_redo().version_changed.connect(_preview.refresh)
	get_undo_redo().history_changed.connect(_preview.refresh)
	GDExtensionManager.extensions_reloaded.connect(_preview.refresh)


func _exit_tree() -> void:
	remove_dock(_dock)
	_dock.free()
	_workbench.free()


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return NAME


func _get_plugin_icon() -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon("Favorites", "EditorIcons")


## The workbench has no use for the side docks, and its graphs need their room.
func _make_visible(is_showing: bool) -> void:
	if _workbench == null or _workbench.visible == is_showing:
		return
	_workbench.visible = is_showing
	_scene_link.is_scene_hidden = is_showing
	if is_showing:
		# The Scene dock's shortcuts, such as Delete, still reach the hidden scene.
		EditorInterface.get_selection().clear()
		_was_distraction_free = EditorInterface.distraction_free_mode
		hide_bottom_panel()
	EditorInterface.distraction_free_mode = is_showing or _was_distraction_free


func _apply_changes() -> void:
	_scene_link.flush()


func _run_scene(_scene: String, arguments: PackedStringArray) -> PackedStringArray:
	if _scenario:
		arguments.append_array(["--scenario"] if "--" in arguments else ["--", "--scenario"])
		arguments.append(_scenario)
	_scenario = ""
	return arguments


func _follow_scene() -> void:
	_preview.refresh()
	_scene_link.follow_scene()
	if _scene_link.scene and not _workbench.visible:
		_dock.get_node("%Scene").show()
		_dock.make_visible()


func _play(scenario: Dictionary) -> void:
	_scenario = JSON.stringify(scenario)
	EditorInterface.play_main_scene()
	# Playing opens the Output panel, in place of the tools or over a third of the workbench.
	if _workbench.visible:
		hide_bottom_panel()
	elif _scene_link.scene:
		_dock.make_visible()


func _tell(reason: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(reason, EditorToaster.SEVERITY_WARNING)
