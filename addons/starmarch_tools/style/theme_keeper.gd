@tool
extends Node
## Keeps the generated themes up to date with the game's styles and the designer's overrides.

const GeneratedNotice := preload("generated_notice.gd")
const ThemeText := preload("res://tools/theme_text.gd")
const Workspace := preload("../workspace.gd")

## A run of edits leads to one rebuild.
const SECONDS_TO_WAIT: float = 1.5

## What the styles and the overrides were at the last rebuild.
static var _sources_built: String

var _plugin: EditorPlugin
var _workspace: Workspace
var _notice: GeneratedNotice = GeneratedNotice.new()
var _timer: Timer = Timer.new()


func _init(plugin: EditorPlugin, workspace: Workspace) -> void:
	_plugin = plugin
	_workspace = workspace


func _ready() -> void:
	_sources_built = _sources_digest()
	_timer.one_shot = true
	_timer.timeout.connect(_follow_sources)
	add_child(_timer)
	_workspace.changed.connect(_timer.start.bind(SECONDS_TO_WAIT))
	_workspace.play_requested.connect(_follow_sources.unbind(1))
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_follow_sources)
	_notice.rebuild_requested.connect(_rebuild_and_tell, CONNECT_DEFERRED)
	_plugin.add_inspector_plugin(_notice)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_notice)


## Writes the themes again, and returns what the designer should be told, a line at a time.
static func rebuild() -> PackedStringArray:
	var result: Dictionary = ThemeText.write_all()
	_sources_built = _sources_digest()
	for path: String in result.written:
		_reload(path)
	EditorInterface.get_resource_filesystem().scan.call_deferred()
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


## A mod's styles are not among these, since the game builds their themes as it runs.
static func _sources_digest() -> String:
	var styles: String = ContentDB.default_content_root().path_join("styles")
	var digest: String = ""
	for folder: String in [styles, ThemeBuilder.overrides_path("").get_base_dir()]:
		if DirAccess.dir_exists_absolute(folder):
			for file: String in DirAccess.get_files_at(folder):
				digest += FileAccess.get_md5(folder.path_join(file))
	return digest


func _follow_sources() -> void:
	if _sources_digest() != _sources_built:
		_rebuild_and_tell()


func _rebuild_and_tell() -> void:
	EditorInterface.get_editor_toaster().push_toast("\n".join(rebuild()))
