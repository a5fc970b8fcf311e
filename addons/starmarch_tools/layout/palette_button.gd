@tool
extends Button
## One piece of a palette, with its picture.

const Workspace := preload("../workspace.gd")

const THEME: String = "res://assets/theme/game_theme.tres"

## As the layout scene's `offer` returns it.
var offer: Dictionary = {}


func _enter_tree() -> void:
	if offer.is_empty():
		return
	name = offer.label
	tooltip_text = "%s\n%s" % [offer.label, offer.hint]
	accessibility_name = offer.label
	custom_minimum_size = Vector2(76, 58) * EditorInterface.get_editor_scale()
	%Caption.text = offer.label
	%Stage.scale = Vector2.ONE * 0.78 * EditorInterface.get_editor_scale()
	if offer.icon is Array:
		%Stage.theme = load(THEME)
		%Picture.scale = Vector2.ONE * offer.icon[2]
		%Picture.show_piece(Workspace.current.workshop, offer.icon[0], offer.icon[1])
	else:
		%Symbol.texture = EditorInterface.get_editor_theme().get_icon(offer.icon, "EditorIcons")


func _get_drag_data(_at: Vector2) -> Variant:
	var ghost: Button = load(scene_file_path).instantiate()
	ghost.offer = offer
	ghost.modulate.a = 0.7
	set_drag_preview(ghost)
	return self
