extends SceneTree
## `cargo xtask theme`: writes the theme of every style.

const ThemeText := preload("res://tools/theme_text.gd")


func _initialize() -> void:
	var result: Dictionary = ThemeText.write_all()
	for note: String in result.notes:
		print(note)
	for error: String in result.errors:
		printerr(error)
	quit(mini(result.errors.size(), 1))
