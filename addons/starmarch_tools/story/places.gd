@tool
extends RefCounted
## Remembers where the writer put each card. It is kept with the editor's own state, not in the mod.

## A move was undone or redone.
signal restored(positions: Dictionary)

const Workspace := preload("../workspace.gd")

const SECTION: String = "starmarch_story_cards"

var workspace: Workspace


## Returns a card's position, or null if it was never put anywhere.
func recall(node: String) -> Variant:
	return _stored(_source()).get(node)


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
	return "mod_" + workspace.workshop.source_id()


func _stored(source: String) -> Dictionary:
	return EditorInterface.get_editor_settings().get_project_metadata(SECTION, source, {})


func _store(source: String, positions: Dictionary) -> void:
	var all: Dictionary = _stored(source).merged(positions, true)
	EditorInterface.get_editor_settings().set_project_metadata(SECTION, source, all)
