@tool
extends Node
## Keeps the generated themes up to date with the game's styles and the designer's overrides.

const GeneratedNotice := preload("generated_notice.gd")
const ThemeText := preload("res://tools/theme_text.gd")
const Workspace := preload("../workspace.gd")

## A run of edits leads to one rebuild.
const SECONDS_TO_WAIT: float = 1.5

var _plugin: EditorPlugin
var _workspace: Workspace
var _notice: GeneratedNotice = GeneratedNotice.new()
var _timer: Timer = Timer.new()
var _styles_built: String = _styles_digest()


func _init(plugin: EditorPlugin, workspace: Workspace) -> void:
	_plugin = plugin
	_workspace = workspace


func _ready() -> void:
	_timer.one_shot = true
	_timer.timeout.connect(_follow_styles)
	add_child(_timer)
	_workspace.changed.connect(_timer.start.bind(SECONDS_TO_WAIT))
	_workspace.play_requested.connect(_follow_styles.unbind(1))
	_plugin.resource_saved.connect(_follow_overrides, CONNECT_DEFERRED)
	_notice.rebuild_requested.connect(_rebuild_and_tell, CONNECT_DEFERRED)
	_plugin.add_inspector_plugin(_notice)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_notice)


## Writes the themes again, and returns what the designer should be told, a line at a time.
static func rebuild() -> PackedStringArray:
	var result: Dictionary = ThemeText.write_all()
	if result.ok:
		for style_id: String in ThemeBuilder.style_ids():
			_reload(ThemeBuilder.theme_path(style_id))
	EditorInterface.get_resource_filesystem().scan()
	var lines: Array = result.errors if result.errors else ["The themes are rebuilt."]
	for note: String in result.notes:
		print(note)
	return PackedStringArray(lines + result.notes)


## The editor would miss a file that changed within a second of being saved.
static func _reload(path: String) -> void:
	var open: Theme = ResourceLoader.get_cached_ref(path)
	if open == null:
		return
	var written: Theme = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	open.set_block_signals(true)
	open.clear()
	for key: StringName in written.get_meta_list():
		open.set_meta(key, written.get_meta(key))
	open.set_block_signals(false)
	open.merge_with(written)


static func _styles_digest() -> String:
	var folder: String = ContentDB.default_content_root().path_join("styles")
	var digest: String = ""
	for file: String in DirAccess.get_files_at(folder):
		digest += FileAccess.get_md5(folder.path_join(file))
	return digest


## A mod's styles have no files, since the game builds them as it runs.
func _follow_styles() -> void:
	if _styles_digest() != _styles_built:
		_styles_built = _styles_digest()
		_rebuild_and_tell()


func _follow_overrides(saved: Resource) -> void:
	if saved.resource_path.get_base_dir() == ThemeBuilder.overrides_path("").get_base_dir():
		if _is_any_theme_stale():
			_rebuild_and_tell()


## A rebuild may itself save the overrides, and must not lead to another.
func _is_any_theme_stale() -> bool:
	for style_id: String in ThemeBuilder.style_ids():
		var written: String = FileAccess.get_file_as_string(ThemeBuilder.theme_path(style_id))
		if written != ThemeText.of(style_id):
			return true
	return false


func _rebuild_and_tell() -> void:
	EditorInterface.get_editor_toaster().push_toast("\n".join(rebuild()))
