@tool
extends Control
## Browses and edits content. Each edit is a revision of one file, kept in the editor's history.

signal changed(workshop: ContentWorkshop)

const Form := preload("form.gd")

var _workshop: ContentWorkshop
var _folder: String = ""
var _index: int = 0

@onready var _source: OptionButton = %Source
@onready var _kind: OptionButton = %Kind
@onready var _entries: ItemList = %Entries
@onready var _name: LineEdit = %NewName
@onready var _form: Form = %Form


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	_workshop = ContentWorkshop.new()
	for kind: String in ContentWorkshop.kinds():
		_kind.add_item(kind)
	_source.item_selected.connect(_open)
	_kind.item_selected.connect(_choose.bind(0).unbind(1))
	_entries.item_selected.connect(_choose)
	_form.put.connect(_put, CONNECT_DEFERRED)
	%Add.pressed.connect(_add)
	%Patch.pressed.connect(_patch)
	%Remove.pressed.connect(_put.bind("", ""))
	%Found.pressed.connect(_found)
	%Reload.pressed.connect(reload)
	# A dock is shown before its tabs are, so the dock's own signal would come too early.
	visibility_changed.connect(reload)
	reload.call_deferred()


func reload() -> void:
	if not is_visible_in_tree():
		return
	var sources: Array = ContentWorkshop.sources()
	var place: int = maxi(
		0, sources.map(func(source: Dictionary) -> String: return source.folder).find(_folder)
	)
	_source.clear()
	for source: Dictionary in sources:
		_source.add_item(source.name)
	_source.select(place)
	_folder = sources[place].folder
	_workshop.open(_folder)
	_choose(_index)
	var errors: Array = _workshop.errors()
	%Status.text = "Errors: %d" % errors.size() if errors else "No errors."
	%Errors.text = "\n\n".join(errors)
	changed.emit(_workshop)


func _open(place: int) -> void:
	_folder = ContentWorkshop.sources()[place].folder
	_index = 0
	reload()


func _choose(index: int) -> void:
	var entries: Array = _workshop.entries(_kind.text)
	_index = mini(maxi(index, 0), entries.size() - 1)
	_entries.clear()
	for entry: Dictionary in entries:
		_entries.add_item(entry.label if entry.is_own else "%s (the game's)" % entry.label)
	var is_own: bool = _index >= 0 and entries[_index].is_own
	if _index >= 0:
		_entries.select(_index)
	%Patch.disabled = is_own
	%Remove.disabled = not is_own
	_form.show_rows(_workshop.form(_kind.text, _index), is_own)


func _put(pointer: String, value: String) -> void:
	_commit("Edit " + _kind.text + pointer, _workshop.put(_kind.text, _index, pointer, value))


func _add() -> void:
	_commit_entry("Add " + _name.text, _workshop.add(_kind.text, _index, _name.text))


func _patch() -> void:
	_commit_entry("Patch " + _kind.text, _workshop.patch(_kind.text, _index))


func _commit_entry(action: String, revision: Dictionary) -> void:
	var before: Array = _workshop.entries(_kind.text)
	_commit(action, revision)
	var is_new: Callable = func(entry: Dictionary) -> bool: return entry not in before
	var place: int = _workshop.entries(_kind.text).find_custom(is_new)
	if place >= 0:
		_name.clear()
		_choose(place)


func _found() -> void:
	var revision: Dictionary = ContentWorkshop.found(_name.text)
	if revision.has("file"):
		_folder = revision.file.get_base_dir()
		_name.clear()
	_commit("New mod", revision)


func _commit(action: String, revision: Dictionary) -> void:
	if revision.has("error"):
		_choose(_index)
		%Status.text = revision.error
		return
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, _workshop, false, false)
	history.add_do_method(self, "_apply", revision.file, revision.before, revision.after)
	history.add_undo_method(self, "_apply", revision.file, revision.after, revision.before)
	history.commit_action()


func _apply(file: String, before: Variant, after: Variant) -> void:
	var problem: String = _workshop.apply(file, before, after)
	reload()
	if problem:
		%Status.text = problem
