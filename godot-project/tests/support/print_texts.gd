extends SceneTree
## Prints what two screens say, in a Godot that has started as a player's would.


func _initialize():
	await process_frame
	# Loaded late, since the stages need the autoloads.
	var stages = load("res://tools/stages.gd")
	for stage in ["title", "character_new"]:
		var screen = await stages.put_on(stage, root)
		if screen is Folio:
			screen.get_node("%Tab4").pressed.emit()
			await process_frame
		print("\n", "\n".join(load("res://tests/support/shown.gd").texts(screen)))
		screen.free()
	quit()
