@tool
extends Control
## Chooses how scenes are previewed, and rebuilds the themes.

const Preview := preload("preview.gd")
const ThemeText := preload("res://tools/theme_text.gd")
const GALLERY: String = "res://addons/starmarch_tools/Gallery.tscn"

var preview: Preview

var _workshop: ContentWorkshop

@onready var _style: OptionButton = %Style
@onready var _size: OptionButton = %Size


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	for each: Vector2i in Preview.SIZES:
		_size.add_item("%d x %d" % [each.x, each.y])
	for choice: Signal in [_size.item_selected, _style.item_selected, %Live.toggled]:
		choice.connect(_apply.unbind(1))
	%Rebuild.pressed.connect(_rebuild)
	%Gallery.pressed.connect(EditorInterface.open_scene_from_path.bind(GALLERY))


func follow(workshop: ContentWorkshop) -> void:
	_workshop = workshop
	var chosen: String = _style.text
	var ids: Array = workshop.ids("styles")
	_style.clear()
	for id: String in ids:
		_style.add_item(id)
	_style.select(ids.find(chosen if chosen in ids else ThemeBuilder.style_ids()[0]))
	_apply()


func _apply() -> void:
	preview.is_on = %Live.button_pressed
	preview.size = Preview.SIZES[_size.selected]
	preview.theme = _workshop.theme_of(_style.text)
	if preview.theme == null:
		%Status.text = "%s has errors, which the Content tab lists." % _style.text
	preview.refresh()


func _rebuild() -> void:
	var failed: Array[String] = ThemeText.write_all()
	%Status.text = (
		"Could not write %s." % ", ".join(failed) if failed else "The themes are rebuilt."
	)
	EditorInterface.get_resource_filesystem().scan()
