@tool
extends RefCounted
## Moves `user://`, so that tests can't touch anyone's saves, mods or settings.

## If this is set, it names the folder to use.
const FOLDER_VARIABLE: String = "GDEXT_TEST_USER_DATA"
## A project whose tests write to `user://` turns this on, so that no run can forget.
const SETTING: String = "gdext_test/separate_user_data"
const DEFAULT_FOLDER: String = "res://.godot/gdext_test"


## Call this before any autoload is made. Programs that the tests start inherit the move.
static func separate_if_wanted() -> void:
	var folder: String = OS.get_environment(FOLDER_VARIABLE)
	if not folder and ProjectSettings.get_setting(SETTING, false):
		folder = ProjectSettings.globalize_path(DEFAULT_FOLDER)
	if folder:
		var homes: Dictionary[String, String] = {"Windows": "APPDATA", "macOS": "HOME"}
		OS.set_environment(homes.get(OS.get_name(), "XDG_DATA_HOME"), folder)
		DirAccess.make_dir_recursive_absolute(OS.get_user_data_dir())
