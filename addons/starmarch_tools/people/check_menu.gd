@tool
extends MenuButton
## Picks any number of ids from a list, and shows the picked ones.

signal toggled_id(id: String, is_picked: bool)

## What it says while nothing is picked.
@export var empty_text: String = "none"


func _init() -> void:
	flat = false
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	focus_mode = Control.FOCUS_ALL
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	get_popup().hide_on_checkable_item_selection = false
	get_popup().index_pressed.connect(_toggle)


## A picked id that is not on offer is listed last, so that it can be dropped.
func show_ids(offered: Array, picked: Array) -> void:
	var popup: PopupMenu = get_popup()
	var ids: Array = offered + picked.filter(func(id: Variant) -> bool: return id not in offered)
	popup.item_count = ids.size()
	for index: int in ids.size():
		popup.set_item_text(index, str(ids[index]))
		popup.set_item_as_checkable(index, true)
		popup.set_item_checked(index, ids[index] in picked)
	icon = get_theme_icon("arrow", "OptionButton")
	text = ", ".join(picked.map(str)) if picked else empty_text


func _toggle(index: int) -> void:
	toggled_id.emit(get_popup().get_item_text(index), not get_popup().is_item_checked(index))
