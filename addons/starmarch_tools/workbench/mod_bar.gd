@tool
extends Control
## Chooses the open mod, and does what concerns the whole of it.

const NameDialog := preload("name_dialog.gd")
const Workspace := preload("../workspace.gd")

var _workspace: Workspace

@onready var _mods: OptionButton = %Mod
@onready var _dialog: NameDialog = %NameDialog


func set_up(workspace: Workspace) -> void:
	_workspace = workspace
	%NewMod.icon = get_theme_icon("New", "EditorIcons")
	%Folder.icon = get_theme_icon("Folder", "EditorIcons")
	%Warning.add_theme_color_override("font_color", get_theme_color("warning_color", "Editor"))
	_mods.item_selected.connect(func(row: int) -> void: workspace.open(_mods.get_item_metadata(row)))
	_mods.get_popup().about_to_popup.connect(_list_mods)
	%NewMod.pressed.connect(
		_dialog.ask.bind("New mod", "Players see this name in Mods.", workspace.create_mod)
	)
	%Folder.pressed.connect(_show_folder)
	workspace.changed.connect(_refresh)
	visibility_changed.connect(_refresh)


func _refresh() -> void:
	if is_visible_in_tree():
		%Warning.visible = _workspace.folder.is_empty()
		if _mods.selected < 0 or _mods.get_selected_metadata() != _workspace.folder:
			_list_mods()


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
