@tool
extends Node
## The first autoload. Without the extension, every scene and script would fail with errors of its
## own, and the editor would drop its plugins from the project. This says what to do, and stops.

const UNBUILT: String = """This checkout of Starmarch has not been built yet.

In the folder above this project, run:

    cargo xtask editor

If you have no Rust, use the designers' kit, starmarch-kit-<system>.zip, which is already built."""
const UNLOADABLE: String = """Starmarch's library of rules could not be loaded.

Unpack the whole archive again, and check that it is the one for %s on %s."""


func _init() -> void:
	if ClassDB.class_exists(&"GameSession") and DirAccess.dir_exists_absolute("res://content"):
		return
	var is_checkout: bool = FileAccess.file_exists(
		ProjectSettings.globalize_path("res://").path_join("../Cargo.toml")
	)
	var message: String = (
		UNBUILT if is_checkout else UNLOADABLE % [OS.get_name(), Engine.get_architecture_name()]
	)
	printerr(message)
	if DisplayServer.get_name() != "headless":
		OS.alert(message, "Starmarch")
	# Quitting would wait for the end of the frame, after all those errors.
	OS.kill(OS.get_process_id())
