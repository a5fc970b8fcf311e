@tool
extends Control
## Chooses how scenes are previewed, and rebuilds the themes.

const Preview := preload("preview.gd")
const ThemeKeeper := preload("style/theme_keeper.gd")
const Workspace := preload("workspace.gd")
const GALLERY: String = "res://addons/starmarch_tools/Gallery.tscn"

var _preview: Preview
var _workshop: ContentWorkshop

@onready var _style: OptionButton = %Style
@onready var _size: OptionButton = %Size


func set_up(workspace: Workspace, preview: Preview) -> void:
	_workshop = workspace.workshop
	_preview = preview
	workspace.changed.connect(_list_styles)
	visibility_changed.connect(_list_styles)
	for each: Vector2i in Preview.SIZES:
		_size.add_item("%d x %d" % [each.x, each.y])
	for choice: Signal in [_size.item_selected, _style.item_selected, %Live.toggled]:
		choice.connect(_apply.unbind(1))
	%Rebuild.pressed.connect(_rebuild)
	%Gallery.pressed.connect(EditorInterface.open_scene_from_path.bind(GALLERY))


func _list_styles() -> void:
	if not is_visible_in_tree():
		return
	var chosen: String = _style.text
	var ids: Array = _workshop.ids("styles")
	_style.clear()
	for id: String in ids:
		_style.add_item(id)
	_style.select(ids.find(chosen if chosen in ids else ThemeBuilder.style_ids()[0]))
	_apply()


func _apply() -> void:
	_preview.is_on = %Live.button_pressed
	_preview.size = Preview.SIZES[_size.selected]
	_preview.theme = _workshop.theme_of(_style.text)
	if _preview.theme == null:
		%Status.text = "%s has errors, which the Starmarch screen lists." % _style.text
	_preview.refresh()


func _rebuild() -> void:
	%Status.text = "\n".join(ThemeKeeper.rebuild())
