extends SceneTree
## Compiles every script that isn't a test, with an untyped declaration as an error. The project
## itself only warns, so that other people's untyped scripts still run against it.


func _initialize() -> void:
	ProjectSettings.set_setting("debug/gdscript/warnings/untyped_declaration", 2)
	await ProjectSettings.settings_changed

	# This script was compiled before the setting changed, so a copy of it is checked.
	var copy: GDScript = GDScript.new()
	copy.source_code = get_script().source_code
	var failures: int = int(copy.reload() != OK) + _check("res://")
	print("%d scripts failed to compile" % failures)
	quit(mini(failures, 1))


func _check(folder: String) -> int:
	var failures: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			failures += int(script == null or not script.can_instantiate())
	for inner: String in DirAccess.get_directories_at(folder):
		if folder.path_join(inner) != "res://tests":
			failures += _check(folder.path_join(inner))
	return failures
