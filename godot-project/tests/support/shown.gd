extends RefCounted


## Everything that a player can read or hear on a screen, as it is shown, each once.
static func texts(screen: Node) -> Array:
	var found = {}
	for node in screen.find_children("*", "CanvasItem", true, false):
		if node.is_visible_in_tree():
			for text in _texts_of(node):
				found[text] = true
	found.erase("")
	return found.keys()


static func _texts_of(node: CanvasItem) -> Array:
	var texts = [node.caption] if node is NeonPiece else []
	if node is Control:
		var is_final = node.tooltip_auto_translate_mode == Node.AUTO_TRANSLATE_MODE_DISABLED
		texts.append(node.tooltip_text if is_final else node.tr(node.tooltip_text))
		texts.append(node.accessibility_name)
	if node is Label or node is Button:
		texts.append(node.atr(node.text))
	if node is LineEdit or node is TextEdit:
		texts.append(node.atr(node.placeholder_text))
	return texts
