@tool
extends Node
## The mod that is open in the editor. Every tool reads and edits content through this.
##
## Each edit is written to its file at once, and is one step in the editor's history. An `id` here
## is as the mod's own files write it, with no `mod:` in front.

## The content has changed, or another mod was opened. It comes once a frame at most.
signal changed
signal selected(kind: String, id: String)
## Something that the designer asked for was not done.
signal refused(reason: String)
signal scene_requested(kind: String, id: String)
signal play_requested(scenario: Dictionary)

const SETTINGS_SECTION: String = "starmarch"

## The editor's one workspace, for the nodes of an edited scene, which nothing can hand it to.
static var current: Node

var workshop: ContentWorkshop = ContentWorkshop.new()
## The open mod's folder, or "" for the game's own content.
var folder: String = ""

var _is_change_pending: bool = false
var _is_in_a_step: bool = false
var _revisions: Array[Dictionary] = []
## The kind and id that were last selected.
var _selection: Array[String] = []


func _ready() -> void:
	current = self
	open(EditorInterface.get_editor_settings().get_project_metadata(SETTINGS_SECTION, "mod", ""))


func _notification(what: int) -> void:
	# The designer may have been in a text editor.
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and workshop.is_stale():
		open(folder)


## Opens the mod in `mod_folder`, or else the game's own content.
func open(mod_folder: String) -> void:
	folder = mod_folder if mod_folder and DirAccess.dir_exists_absolute(mod_folder) else ""
	EditorInterface.get_editor_settings().set_project_metadata(SETTINGS_SECTION, "mod", folder)
	workshop.open(folder)
	_announce_change()


## Makes a mod and opens it. Returns why it could not, or "".
func create_mod(mod_name: String) -> String:
	var revision: Dictionary = ContentWorkshop.found(mod_name)
	var problem: String = revision.get("error", "")
	if not problem:
		problem = workshop.apply(revision.file, revision.before, revision.after)
	if not problem:
		open(revision.file.get_base_dir())
	return problem


## Returns an entry with the mod's changes to it, or an empty dictionary if there is none.
func entry(kind: String, id: String) -> Dictionary:
	return workshop.value(kind, index_of(kind, id))


## Returns the rows of an entry's form, as [method ContentWorkshop.form] describes them.
func form(kind: String, id: String) -> Array:
	return workshop.form(kind, index_of(kind, id))


func index_of(kind: String, id: String) -> int:
	return workshop.entries(kind).find_custom(func(row: Dictionary) -> bool: return row.id == id)


## Returns the ids of a kind, or the pictures in a folder, as this mod refers to them. Its own come
## first.
func ids(kind: String) -> Array:
	var all: Array = workshop.ids(kind)
	var own: Array = all.filter(func(id: String) -> bool: return local_id(id) != id)
	return own.map(local_id) + all.filter(func(id: String) -> bool: return id not in own)


func local_id(id: String) -> String:
	return id.trim_prefix(workshop.source_id() + ":")


## Returns an id as the rules and a scenario know it.
func full_id(kind: String, id: String) -> String:
	var prefixed: String = "%s:%s" % [workshop.source_id(), id]
	return prefixed if prefixed in workshop.ids(kind) else id


## Whether the open source has this entry, or a patch of it. Any entry can be edited.
func is_own(kind: String, id: String) -> bool:
	var index: int = index_of(kind, id)
	return index >= 0 and workshop.entries(kind)[index].is_own


## Returns `{message, kind, id, field, problem}` for each error in one entry.
func problems_in(kind: String, id: String) -> Array:
	return workshop.problems().filter(
		func(problem: Dictionary) -> bool: return problem.kind == kind and problem.id == id
	)


## Sets the field at each JSON pointer in turn. Null removes one, and a pointer that ends in `/-`
## adds to a list. Returns why it could not, or "".
func put(action: String, kind: String, id: String, fields: Dictionary) -> String:
	return commit(action, workshop.put_all(kind, index_of(kind, id), fields))


## Adds an entry, and returns its id, or "" if it was refused.
func add(kind: String, entry_name: String, value: Dictionary) -> String:
	var problem: String = commit("Add " + entry_name, workshop.create(kind, entry_name, value))
	return "" if problem else ContentWorkshop.id_for(entry_name)


## Removes the mod's entry, or its changes to one of the game's. Returns why it could not, or "".
func remove(kind: String, id: String) -> String:
	return commit("Remove " + id, workshop.put(kind, index_of(kind, id), "", ""))


## Makes all the edits in `edits` one step to undo.
func as_one_step(action: String, edits: Callable) -> void:
	var was_in_a_step: bool = _is_in_a_step
	_is_in_a_step = true
	edits.call()
	_is_in_a_step = was_in_a_step
	_record(action)


## Carries out a revision from the workshop as a step to undo. Returns why it could not, or "".
func commit(action: String, revision: Dictionary) -> String:
	var problem: String = write(revision)
	if not problem and revision.before != revision.after:
		_revisions.append(revision)
		_record(action)
	return problem


## Carries out a revision, and leaves the history alone. Returns why it could not, or "".
func write(revision: Dictionary) -> String:
	if revision.has("error"):
		_announce_change()
		refused.emit(revision.error)
		return revision.error
	return _apply(revision.file, revision.before, revision.after)


func select(kind: String, id: String) -> void:
	_selection = [kind, id]
	selected.emit(kind, id)


## Opens an entry in the 2D editor.
func edit_as_scene(kind: String, id: String) -> void:
	scene_requested.emit(kind, id)


## Starts the game in a scenario, with the open mod on. Its ids are as [method full_id] gives them.
func play(scenario: Dictionary) -> void:
	var with_mod: Dictionary = with_open_mod(scenario)
	var problem: String = workshop.problem_with(with_mod)
	if problem:
		refused.emit("The game can't start. " + problem)
	else:
		play_requested.emit(with_mod)


func with_open_mod(scenario: Dictionary) -> Dictionary:
	return scenario.merged({"sources": [workshop.source_id()] if workshop.source_id() else []})


func _record(action: String) -> void:
	if _is_in_a_step or _revisions.is_empty():
		return
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, workshop, true, false)
	history.add_undo_method(self, "_go_back_to", _selection)
	for revision: Dictionary in _revisions:
		history.add_do_method(self, "_apply", revision.file, revision.before, revision.after)
		history.add_undo_method(self, "_apply", revision.file, revision.after, revision.before)
	_revisions.clear()
	history.commit_action(false)


## An undo that the designer can't see would look like nothing, and lose their work.
func _go_back_to(selection: Array[String]) -> void:
	if selection and selection != _selection:
		select(selection[0], selection[1])


func _apply(file: String, before: Variant, after: Variant) -> String:
	var problem: String = workshop.apply(file, before, after)
	_announce_change()
	if problem:
		refused.emit(problem)
	return problem


func _announce_change() -> void:
	if not _is_change_pending:
		_is_change_pending = true
		_emit_changed.call_deferred()


func _emit_changed() -> void:
	_is_change_pending = false
	changed.emit()
