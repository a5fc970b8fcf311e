@tool
extends Control
## Lists the entries of one kind, and adds and removes them.

const NameDialog := preload("name_dialog.gd")
const Workspace := preload("../workspace.gd")

## What designers make most, and have tools of their own for. The other kinds follow by name.
const FIRST_KINDS: Array[String] = [
	"races", "callings", "foes", "figures", "techniques", "worlds", "arenas", "events", "styles"
]
const SITES_IN_A_NEW_WORLD: int = 3

var workspace: Workspace
var kind: String = "foes"
var id: String = ""

var _kinds: Array = []

@onready var _kind_picker: OptionButton = %Kind
@onready var _entries: ItemList = %Entries
@onready var _dialog: NameDialog = %NameDialog


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	var all: Array = ContentWorkshop.kinds()
	all.sort()
	_kinds = FIRST_KINDS.filter(all.has)
	_kinds += [""] + all.filter(func(other: String) -> bool: return other not in FIRST_KINDS)
	for each: String in _kinds:
		if each:
			_kind_picker.add_item(each.capitalize())
		else:
			_kind_picker.add_separator()
	%Filter.right_icon = get_theme_icon("Search", "EditorIcons")
	%Add.icon = get_theme_icon("Add", "EditorIcons")
	%Remove.icon = get_theme_icon("Remove", "EditorIcons")
	_kind_picker.item_selected.connect(_choose_kind)
	_entries.resized.connect(_entries.ensure_current_is_visible)
	_entries.item_selected.connect(_choose_entry)
	%Filter.text_changed.connect(refresh.unbind(1))
	%Add.pressed.connect(_ask_for_a_name)
	%Remove.pressed.connect(func() -> void: workspace.remove(kind, id))


## Shows the list again. If the chosen entry is gone, the first one is chosen.
func refresh() -> void:
	var entries: Array = workspace.workshop.entries(kind)
	if workspace.index_of(kind, id) < 0:
		id = entries[0].id if entries else ""
	_kind_picker.select(_kinds.find(kind))
	_entries.clear()
	%Remove.disabled = true
	for entry: Dictionary in entries:
		if not %Filter.text or ("%s %s" % [entry.label, entry.id]).containsn(%Filter.text):
			_add_row(entry)
	_entries.ensure_current_is_visible()


func _add_row(entry: Dictionary) -> void:
	var row: int = _entries.add_item(entry.label + (" (changed)" if entry.is_patched else ""))
	_entries.set_item_metadata(row, entry.id)
	_entries.set_item_tooltip(row, entry.id)
	if not entry.is_own:
		_entries.set_item_custom_fg_color(row, get_theme_color("font_readonly_color", "Editor"))
	elif workspace.folder:
		_entries.set_item_icon(row, get_theme_icon("Edit", "EditorIcons"))
	if entry.id == id and not _entries.is_anything_selected():
		_entries.select(row)
		%Remove.disabled = not entry.is_own
		%Remove.text = "Revert" if entry.is_patched else "Remove"


func _choose_kind(index: int) -> void:
	%Filter.clear()
	workspace.select(_kinds[index], "")


func _choose_entry(row: int) -> void:
	workspace.select(kind, _entries.get_item_metadata(row))


func _ask_for_a_name() -> void:
	var model: Dictionary = workspace.entry(kind, id)
	var explanation: String = "It starts as a copy of %s." % model.get("name", id) if model else ""
	_dialog.ask("New entry in " + kind.capitalize(), explanation, _add)


func _add(entry_name: String) -> String:
	var model: Dictionary = workspace.entry(kind, id)
	# The game has no hand-laid world of its own to copy.
	if kind == "worlds" and model.is_empty():
		model = WorldPreview.generate(workspace.workshop, "", SITES_IN_A_NEW_WORLD, hash(entry_name))
	var revision: Dictionary = workspace.workshop.create(kind, entry_name, model)
	var problem: String = revision.get("error", "")
	if not problem:
		problem = workspace.commit("Add " + entry_name, revision)
	if not problem:
		%Filter.clear()
		workspace.select(kind, ContentWorkshop.id_for(entry_name))
	return problem
