@tool
extends Button
## One of the game's screens, running on sample data in a style of its own.
## It is made when it is first given a style, and does no work once that has settled.

const Preview := preload("../preview.gd")

const GAME_THEME: String = "res://assets/theme/game_theme.tres"
const FRAMES_TO_SETTLE: int = 8

var scene_path: String
var screen: Control

var _style: Theme = Theme.new()
var _frames_left: int = 0

@onready var _viewport: SubViewport = %Viewport


func _ready() -> void:
	set_process(false)
	if is_part_of_edited_scene():
		return
	_viewport.add_to_group(Preview.GROUP)
	icon = _viewport.get_texture()
	# The editor tints a button's icon, and this one must keep its own colours.
	for state: String in ["normal", "hover", "pressed", "hover_pressed", "focus"]:
		add_theme_color_override("icon_%s_color" % state, Color.WHITE)


func _process(_delta: float) -> void:
	_frames_left -= 1
	_restyle_sub_scenes()
	if _frames_left <= 0:
		set_process(false)
		screen.process_mode = PROCESS_MODE_DISABLED
	if _frames_left <= 0 or button_pressed:
		_viewport.render_target_update_mode = SubViewport.UPDATE_ONCE


func show_in(style: Theme) -> void:
	_style.set_block_signals(true)
	_style.clear()
	_style.set_block_signals(false)
	_style.merge_with(style)
	if screen == null:
		screen = load(scene_path).instantiate()
		_restyle_sub_scenes()
		_viewport.add_child(screen)
		_frames_left = FRAMES_TO_SETTLE
	screen.process_mode = PROCESS_MODE_INHERIT
	_frames_left = maxi(_frames_left, 2)
	set_process(true)


func _restyle_sub_scenes() -> void:
	var game_theme: Theme = load(GAME_THEME)
	for control: Control in [screen] + screen.find_children("*", "Control", true, false):
		if control.theme == game_theme:
			control.theme = _style
