@tool
extends Control
## Chooses the open mod, and does what concerns the whole of it.

const NameDialog := preload("name_dialog.gd")
const Workspace := preload("../workspace.gd")

## In the kit, and in a checkout.
const GUIDES: Array[String] = ["docs/designing.md", "../docs/designing.md"]

var _workspace: Workspace
var _zip_chooser: EditorFileDialog

@onready var _mods: OptionButton = %Mod
@onready var _dialog: NameDialog = %NameDialog


func set_up(workspace: Workspace) -> void:
	_workspace = workspace
	%NewMod.icon = get_theme_icon("New", "EditorIcons")
	%Folder.icon = get_theme_icon("Folder", "EditorIcons")
	%Media.icon = get_theme_icon("Image", "EditorIcons")
	%Zip.icon = get_theme_icon("Save", "EditorIcons")
	%Guide.icon = get_theme_icon("Help", "EditorIcons")
	%Warning.add_theme_color_override("font_color", get_theme_color("warning_color", "Editor"))
	_mods.item_selected.connect(func(row: int) -> void: workspace.open(_mods.get_item_metadata(row)))
	_mods.get_popup().about_to_popup.connect(_list_mods)
	%NewMod.pressed.connect(
		_dialog.ask.bind("New mod", "Players see this name in Mods.", workspace.create_mod)
	)
	%Folder.pressed.connect(_show_folder)
	%Media.pressed.connect(%MediaDialog.popup_centered)
	%MediaDialog.set_up(workspace)
	%Zip.pressed.connect(_ask_where_to_zip)
	%Blurb.text_submitted.connect(%Blurb.release_focus.unbind(1))
	%Blurb.focus_exited.connect(_describe)
	%Guide.pressed.connect(_open_the_guide)
	_zip_chooser = EditorFileDialog.new()
	_zip_chooser.access = EditorFileDialog.ACCESS_FILESYSTEM
	_zip_chooser.filters = ["*.zip ; Mods"]
	_zip_chooser.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_DOCUMENTS)
	_zip_chooser.file_selected.connect(zip)
	add_child(_zip_chooser)
	workspace.changed.connect(_refresh)
	visibility_changed.connect(_refresh)


## Writes the open mod's archive, and says how that went.
func zip(path: String) -> void:
	var outcome: Dictionary = ModFiles.zip(_workspace.workshop, path)
	if outcome.has("error"):
		_say_not_zipped(outcome.error)
		return
	%Result.dialog_text = "Wrote %s.\n\nA player puts it in their mods folder." % path
	if outcome.left_out:
		%Result.dialog_text += (
			"\n\nA mod can't bring these, so they were left out: " + ", ".join(outcome.left_out)
		)
	var findings: Array = _story_findings()
	if findings:
		%Result.dialog_text += (
			"\n\nIts stories still have dead ends or unwritten texts (%d). The first is in %s: %s"
			% [findings.size(), findings[0].node, findings[0].message]
		)
	%Result.popup_centered()


func _story_findings() -> Array:
	var own: Array = _workspace.workshop.entries("events").filter(
		func(entry: Dictionary) -> bool: return entry.is_own
	)
	var ids: Array = own.map(func(entry: Dictionary) -> String: return entry.id)
	return StoryWorkshop.of(_workspace.workshop).story(ids, false).findings


func _say_not_zipped(reason: String) -> void:
	%Result.dialog_text = "The mod was not zipped.\n\n" + reason
	%Result.popup_centered()


func _refresh() -> void:
	if is_visible_in_tree():
		%Warning.visible = _workspace.folder.is_empty()
		for control: Control in [%Media, %Zip, %Blurb]:
			control.visible = not %Warning.visible
		if not %Blurb.has_focus():
			%Blurb.text = ModFiles.blurb(_workspace.workshop)
		if _mods.selected < 0 or _mods.get_selected_metadata() != _workspace.folder:
			_list_mods()


func _describe() -> void:
	if _workspace.folder and %Blurb.text != ModFiles.blurb(_workspace.workshop):
		_workspace.commit("Describe the mod", ModFiles.describe(_workspace.workshop, %Blurb.text))


func _list_mods() -> void:
	_mods.clear()
	for source: Dictionary in ContentWorkshop.sources():
		_mods.add_item(source.name if source.folder else "The game itself")
		_mods.set_item_metadata(-1, source.folder)
		if source.folder == _workspace.folder:
			_mods.select(_mods.item_count - 1)


func _show_folder() -> void:
	var folder: String = _workspace.folder if _workspace.folder else "res://content"
	OS.shell_show_in_file_manager(ProjectSettings.globalize_path(folder))


func _ask_where_to_zip() -> void:
	var errors: Array = _workspace.workshop.errors()
	if errors:
		_say_not_zipped(errors[0])
		return
	_zip_chooser.current_file = _workspace.workshop.source_id() + ".zip"
	_zip_chooser.popup_file_dialog()


func _open_the_guide() -> void:
	for guide: String in GUIDES:
		var path: String = ProjectSettings.globalize_path("res://").path_join(guide).simplify_path()
		if FileAccess.file_exists(path):
			OS.shell_open(path)
			return
