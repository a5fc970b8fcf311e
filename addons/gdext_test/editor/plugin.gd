@tool
extends EditorPlugin
## Adds the Tests dock.

const DOCK: String = "res://addons/gdext_test/editor/TestsDock.tscn"

var _dock: EditorDock


func _enter_tree() -> void:
	_dock = load(DOCK).instantiate()
	add_dock(_dock)


func _exit_tree() -> void:
	remove_dock(_dock)
	_dock.free()
