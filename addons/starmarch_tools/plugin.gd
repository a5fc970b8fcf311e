@tool
extends EditorPlugin
## Adds the dock and the live preview, and hands the Try tab's scenario to the game.

const Preview := preload("preview.gd")
const DOCK: String = "res://addons/starmarch_tools/Dock.tscn"

var _dock: EditorDock
var _preview: Preview
var _scenario: String = ""


func _enter_tree() -> void:
	_preview = Preview.new()
	add_child(_preview)
	_dock = load(DOCK).instantiate()
	add_dock(_dock)
	var content: Control = _dock.get_node("%Content")
	_dock.get_node("%Look").preview = _preview
	for tab: String in ["%Look", "%Try"]:
		content.changed.connect(_dock.get_node(tab).follow)
	_dock.get_node("%Try").play_requested.connect(_play)
	scene_changed.connect(_preview.refresh.unbind(1))
	get_undo_redo().version_changed.connect(_preview.refresh)
	get_undo_redo().history_changed.connect(_preview.refresh)
	GDExtensionManager.extensions_reloaded.connect(_preview.refresh)


func _exit_tree() -> void:
	remove_dock(_dock)
	_dock.free()
	_preview.free()


func _run_scene(_scene: String, arguments: PackedStringArray) -> PackedStringArray:
	if _scenario:
		arguments.append_array(["--scenario"] if "--" in arguments else ["--", "--scenario"])
		arguments.append(_scenario)
	_scenario = ""
	return arguments


func _play(scenario: Dictionary) -> void:
	_scenario = JSON.stringify(scenario)
	EditorInterface.play_main_scene()
