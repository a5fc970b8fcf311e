@tool
extends "../entry_page.gd"
## Shows an arena.

const BoardScene := preload("board_scene.gd")

var _id: String = ""


func show_entry(kind: String, id: String) -> void:
	_id = id
	var entry: Dictionary = workspace.entry(kind, id)
	%Preview.show_entry(workspace.workshop, entry, BoardPreview.arrange(entry))
	%Picture.fit()


func scenario() -> Dictionary:
	return BoardScene.battle_on(workspace.full_id("arenas", _id), workspace.entry("arenas", _id))
