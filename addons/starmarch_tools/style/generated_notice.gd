@tool
extends EditorInspectorPlugin
## Says at the top of the Inspector that a theme is generated, and what becomes of changes to it.

signal rebuild_requested

const BANNER: String = "res://addons/starmarch_tools/style/GeneratedNotice.tscn"


func _can_handle(object: Object) -> bool:
	return object is Theme and object.has_meta("generated")


func _parse_begin(object: Object) -> void:
	var banner: Control = load(BANNER).instantiate()
	var editor_theme: Theme = EditorInterface.get_editor_theme()
	var notice: Label = banner.get_node("%Notice")
	notice.text = object.get_meta("generated")
	notice.add_theme_color_override("font_color", editor_theme.get_color("warning_color", "Editor"))
	banner.get_node("%Rebuild").pressed.connect(rebuild_requested.emit)
	banner.get_node("%Overrides").pressed.connect(_open_overrides, CONNECT_DEFERRED)
	add_custom_control(banner)


func _open_overrides() -> void:
	var path: String = ThemeBuilder.overrides_path("")
	if not FileAccess.file_exists(path):
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		ResourceSaver.save(Theme.new(), path)
	EditorInterface.edit_resource(load(path))
