extends SceneTree
## `cargo xtask theme`: writes the theme of every style.

const ThemeText := preload("res://tools/theme_text.gd")


func _initialize() -> void:
	var failures: int = 0
	for style_id: String in ThemeBuilder.style_ids():
		var path: String = ThemeBuilder.theme_path(style_id)
		var text: String = ThemeText.of(style_id)
		var file: FileAccess = FileAccess.open(path, FileAccess.WRITE) if text else null
		if file != null and file.store_string(text):
			print("Wrote ", path)
		else:
			printerr("Could not write ", path)
			failures += 1
	quit(mini(failures, 1))
