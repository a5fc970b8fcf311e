extends SceneTree
## Changes the style as a player would, and prints the items that `test_theme_overrides.gd` edits.


func _initialize() -> void:
	await process_frame
	var theme: Theme = load(ThemeBuilder.theme_path("parchment"))
	for style: String in ["plum", "parchment"]:
		root.get_node("Session").settings.style = style
		var items: Array = [
			theme.get_type_variation_base("Shout"),
			theme.get_font_size("font_size", "Shout"),
			theme.get_color("font_color", "Heading").to_html(false),
			theme.get_stylebox("panel", "ParchmentCard").border_width_top,
			theme.get_color("text", "Style").to_html(false),
		]
		print(style, ": ", " ".join(items.map(str)))
	quit()
