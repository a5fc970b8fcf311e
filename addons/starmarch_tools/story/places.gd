@tool
extends RefCounted
## Remembers where the writer put each card. It is kept with the editor's own state, not in the mod.

## A move was undone or redone.
signal restored(positions: Dictionary)

const Workspace := preload("../workspace.gd")

const FILE: String = "starmarch_story_cards_%s.cfg"
const SECTION: String = "cards"

var workspace: Workspace


static func path_for(source: String) -> String:
	return EditorInterface.get_editor_paths().get_project_settings_dir().path_join(FILE % source)


## Returns a card's position, or null if it was never put anywhere.
func recall(node: String) -> Variant:
	var file: ConfigFile = _read(_source())
	return file.get_value(SECTION, node) if file.has_section_key(SECTION, node) else null


func remember(positions: Dictionary) -> void:
	_store(_source(), positions)


## Remembers a move that has been made, as a step to undo.
func record(action: String, before: Dictionary, after: Dictionary) -> void:
	if before == after:
		return
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, workspace.workshop, true, false)
	history.add_do_method(self, "_restore", _source(), after)
	history.add_undo_method(self, "_restore", _source(), before)
	history.commit_action()


func _restore(source: String, positions: Dictionary) -> void:
	_store(source, positions)
	if source == _source():
		restored.emit(positions)


func _source() -> String:
	return workspace.workshop.source_id()


func _read(source: String) -> ConfigFile:
	var file: ConfigFile = ConfigFile.new()
	file.load(path_for(source))
	return file


## It has a file of its own because the editor's project metadata is lost in a crash.
func _store(source: String, positions: Dictionary) -> void:
	var file: ConfigFile = _read(source)
	for node: String in positions:
		file.set_value(SECTION, node, positions[node])
	var error: Error = file.save(path_for(source))
	if error != OK:
		workspace.refused.emit("The cards' places can't be kept: %s." % error_string(error))
