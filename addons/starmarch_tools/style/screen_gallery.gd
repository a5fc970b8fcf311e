@tool
extends VBoxContainer
## Shows every screen in one style: the chosen screen large, and the others small beneath it.

const ScreenPreview := preload("screen_preview.gd")

const PREVIEW: String = "res://addons/starmarch_tools/style/ScreenPreview.tscn"
const SCREENS: Dictionary[String, String] = {
	"Title": "title/Title",
	"Outset": "saga/Outset",
	"Creation": "creation/CharacterCreation",
	"Opening": "opening/Opening",
	"Sky": "sky/SkyMap",
	"Surface": "surface/Surface",
	"Battle": "battle/Battle",
	"Event": "saga/Encounter",
	"Offer": "saga/Offer",
	"Character": "folio/CharacterScreen",
	"Camp": "folio/Camp",
	"Chronicle": "saga/Chronicle",
	"Hall": "hall/Hall",
	"Saves": "saves/Saves",
	"Mods": "mods/Mods",
	"Settings": "settings/Settings",
	"Pause": "game/Pause",
	"Tabletop": "tabletop/Tabletop",
}
const FIRST_SCREEN: String = "Creation"

## While it is true, only the large screen follows the style, so that a drag stays smooth.
var is_dragging: bool = false
var chosen: ScreenPreview

var _style: Theme
var _out_of_date: Array[Node] = []


func _ready() -> void:
	set_process(false)
	if is_part_of_edited_scene():
		return
	var group: ButtonGroup = ButtonGroup.new()
	for title: String in SCREENS:
		var preview: ScreenPreview = load(PREVIEW).instantiate()
		preview.name = title
		preview.text = title
		preview.scene_path = "res://scenes/%s.tscn" % SCREENS[title]
		preview.button_group = group
		preview.pressed.connect(_choose.bind(preview))
		%Thumbnails.add_child(preview)
	_choose(%Thumbnails.get_node(FIRST_SCREEN))


## One screen is brought up to date in each frame.
func _process(_delta: float) -> void:
	if chosen in _out_of_date or not is_dragging:
		var next: ScreenPreview = chosen if chosen in _out_of_date else _out_of_date[0]
		_out_of_date.erase(next)
		next.show_in(_style)
	set_process(not _out_of_date.is_empty())


func show_style(style: Theme) -> void:
	_style = style
	_out_of_date = %Thumbnails.get_children()
	set_process(true)


func _choose(preview: ScreenPreview) -> void:
	chosen = preview
	preview.button_pressed = true
	%Large.texture = preview.icon
