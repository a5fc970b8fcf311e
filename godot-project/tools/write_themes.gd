extends SceneTree
## `cargo xtask theme`: writes the theme of every style.

const ThemeText := preload("res://tools/theme_text.gd")


func _initialize() -> void:
	var failed: Array[String] = ThemeText.write_all()
	for path: String in failed:
		printerr("Could not write ", path)
	quit(mini(failed.size(), 1))
