extends SceneTree
## Starts the game, and prints the style that it shows and the one that is stored.


func _initialize() -> void:
	await process_frame
	var game: Control = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	var settings: GameSettings = root.get_node("Session").settings
	# Any change has the settings written.
	settings.hints = settings.hints
	var stored: Dictionary = ContentDB.load_json("user://settings.json")
	var shown: String = game.get_child(-1).get_theme_color("text", "Style").to_html(false)
	print("shown %s, stored %s" % [shown, stored.get("style", "parchment")])
	quit()
