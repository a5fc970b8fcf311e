@tool
extends Node
## Runs a copy of the scene being edited in a viewport of its own, and draws it over the original.
## Rust classes act only below a node in this group, so the edited nodes are never touched.

signal shown(copy: Control)

const GROUP: StringName = &"starmarch_preview"
const SIZES: Array[Vector2i] = [Vector2i(1920, 1080), Vector2i(1280, 720), Vector2i(720, 1280)]
## Other sizes than the scene's own stand beside it.
const BESIDE: Vector2 = Vector2(2000, 0)
const SECONDS_TO_WAIT: float = 0.25
const FRAMES_TO_SETTLE: int = 8

var is_on: bool = true
var size: Vector2i = SIZES[0]
## Null for the scene's own.
var theme: Theme

var _viewport: SubViewport = SubViewport.new()
var _timer: Timer = Timer.new()
var _picture: RID = RenderingServer.canvas_item_create()
var _copy: Control
var _frames_left: int = 0


func _ready() -> void:
	add_to_group(GROUP)
	_viewport.gui_disable_input = true
	_viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	)
	add_child(_viewport)
	_timer.one_shot = true
	_timer.timeout.connect(_run_a_copy)
	add_child(_timer)
	var canvas: RID = EditorInterface.get_editor_viewport_2d().find_world_2d().canvas
	RenderingServer.canvas_item_set_parent(_picture, canvas)
	RenderingServer.canvas_item_set_z_index(_picture, RenderingServer.CANVAS_ITEM_Z_MAX)
	refresh()


func _exit_tree() -> void:
	RenderingServer.free_rid(_picture)


## The copy is stopped once it has settled, so an idle editor does no work.
func _process(_delta: float) -> void:
	_frames_left -= 1
	if _copy and theme:
		for control: Control in [_copy] + _copy.find_children("*", "Control", true, false):
			if control.theme and control.theme.resource_path:
				control.theme = theme
	if _frames_left > 0:
		return
	set_process(false)
	if _copy:
		_copy.process_mode = PROCESS_MODE_DISABLED
		_viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
		var place: Rect2 = Rect2(Vector2.ZERO if size == SIZES[0] else BESIDE, size)
		RenderingServer.canvas_item_add_texture_rect(_picture, place, _viewport.get_texture())
		shown.emit(_copy)


func refresh() -> void:
	RenderingServer.canvas_item_clear(_picture)
	set_process(false)
	if _copy:
		_copy.free()
	_timer.start(SECONDS_TO_WAIT)


func _run_a_copy() -> void:
	var original: Control = EditorInterface.get_edited_scene_root() as Control
	if original == null:
		return
	original.update_configuration_warnings()
	var scene: PackedScene = PackedScene.new()
	# A part of a screen is filled in by that screen, and shows its own sample text.
	if is_on and original.get_anchor(SIDE_RIGHT) == 1.0 and scene.pack(original) == OK:
		_viewport.size = size
		_viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
		_copy = scene.instantiate()
		_viewport.add_child(_copy)
		_frames_left = FRAMES_TO_SETTLE
		set_process(true)
