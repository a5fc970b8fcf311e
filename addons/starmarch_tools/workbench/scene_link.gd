@tool
extends Node
## Keeps an entry and the scene that stands for it the same, whichever of them is changed.
##
## Undo needs nothing of its own here: it changes the nodes, and the entry follows them.

## Another scene is being edited, or its nodes have changed.
signal refreshed

const EntryScene := preload("../entry_scene.gd")
const ToolScenes := preload("tool_scenes.gd")
const Workspace := preload("../workspace.gd")

const FOLDER: String = "res://workbench"
const SECONDS_TO_WAIT: float = 0.15

var workspace: Workspace
## The scene being edited, if it stands for an entry.
var scene: EntryScene:
	get:
		return EditorInterface.get_edited_scene_root() as EntryScene
## Remaking a scene brings the 2D editor to the front, so that waits until the designer goes there.
var is_scene_hidden: bool = false:
	set(value):
		is_scene_hidden = value
		_sync_soon()

var _templates: Dictionary[String, PackedScene] = {}
var _timer: Timer = Timer.new()
## For each open scene, what its nodes said when it and its entry last agreed.
var _fields_when_synced: Dictionary[int, Dictionary] = {}


func _ready() -> void:
	for template: PackedScene in ToolScenes.named("Scene"):
		_templates[ToolScenes.root_property(template, &"kind", "")] = template
	_timer.one_shot = true
	_timer.timeout.connect(_sync)
	add_child(_timer)
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	for change: Signal in [history.version_changed, history.history_changed, workspace.changed]:
		change.connect(_sync_soon)


func can_edit(kind: String) -> bool:
	return kind in _templates


## Opens an entry in the 2D editor.
func edit(kind: String, id: String) -> void:
	var source: String = workspace.workshop.source_id()
	var path: String = "%s/%s/%s/%s.tscn" % [FOLDER, source if source else "game", kind, id]
	if FileAccess.file_exists(path) or _generate(kind, id, path):
		# The editor won't change screens while it is changing scenes.
		EditorInterface.set_main_screen_editor("2D")
		EditorInterface.open_scene_from_path(path)


## Call this when another scene comes to the front.
func follow_scene() -> void:
	if scene:
		if not scene.edited.is_connected(_sync_soon):
			scene.edited.connect(_sync_soon)
		if scene.entry_id and scene.mod_folder != workspace.folder:
			workspace.open(scene.mod_folder)
		flush()
	_sync_soon()


## Whether the scene being edited has its entry in the open source.
func is_linked() -> bool:
	return (
		scene != null
		and scene.mod_folder == workspace.folder
		and workspace.index_of(scene.kind, scene.entry_id) >= 0
	)


## Writes any change to the nodes into the entry now.
func flush() -> void:
	if is_linked() and not _is_outdated():
		_write(scene.to_fields())


func _sync() -> void:
	if is_linked() and _is_outdated() and not is_scene_hidden:
		_rebuild()
	else:
		flush()
	if scene:
		scene.update_configuration_warnings()
	refreshed.emit()


func _sync_soon() -> void:
	_timer.start(SECONDS_TO_WAIT)


## Whether the entry was changed somewhere else.
func _is_outdated() -> bool:
	return _entry_as_json(scene, scene.to_fields()) != scene.entry_when_synced


## Only what the designer changed is written, so opening a scene never rewords a file.
func _write(fields: Dictionary) -> void:
	var before: Dictionary = _fields_when_synced.get_or_add(scene.get_instance_id(), fields)
	var changes: Dictionary = {}
	for field: String in fields.merged(before):
		if not _is_same_json(fields.get(field), before.get(field)):
			changes["/" + field] = fields.get(field)
	if changes.is_empty():
		return
	var index: int = workspace.index_of(scene.kind, scene.entry_id)
	if not workspace.write(workspace.workshop.put_all(scene.kind, index, changes)):
		_fields_when_synced[scene.get_instance_id()] = fields
		scene.entry_when_synced = _entry_as_json(scene, fields)


func _rebuild() -> void:
	var path: String = scene.scene_file_path
	if _generate(scene.kind, scene.entry_id, path):
		EditorInterface.close_scene()
		EditorInterface.open_scene_from_path(path)


func _generate(kind: String, id: String, path: String) -> bool:
	var root: EntryScene = _templates[kind].instantiate()
	root.scene_file_path = ""
	root.name = id.to_pascal_case()
	root.mod_folder = workspace.folder
	root.entry_id = id
	root.build(workspace.entry(kind, id))
	root.entry_when_synced = _entry_as_json(root, root.to_fields())
	var packed: PackedScene = PackedScene.new()
	var error: Error = packed.pack(root)
	root.free()
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	if error == OK:
		error = ResourceSaver.save(packed, path)
	if error != OK:
		workspace.refused.emit("%s can't be written: %s." % [path, error_string(error)])
		return false
	EditorInterface.get_resource_filesystem().update_file(path)
	return true


func _entry_as_json(root: EntryScene, fields: Dictionary) -> String:
	var entry: Dictionary = workspace.entry(root.kind, root.entry_id)
	for field: String in entry.keys():
		if field not in fields:
			entry.erase(field)
	return JSON.stringify(entry)


static func _is_same_json(first: Variant, second: Variant) -> bool:
	return JSON.stringify(first) == JSON.stringify(second)
