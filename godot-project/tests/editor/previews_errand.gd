@tool
extends "errand.gd"

const CREATION = "res://scenes/creation/CharacterCreation.tscn"

var _preview:
	get:
		return get_first_node_in_group("starmarch_preview")


func resave():
	var found = {}
	for path in Files.below("res://scenes", "*.tscn"):
		var scene = await _open(path)
		var was_previewed = (
			scene is Control and scene.anchor_right == 1.0 and await _preview.shown != null
		)
		var before = FileAccess.get_file_as_string(path)
		EditorInterface.save_scene_as(path, false)
		var is_same = FileAccess.get_file_as_string(path) == before
		found[path] = {"is_same": is_same, "was_previewed": was_previewed}
		close_all()
		if not is_same:
			Files.write("user://resaved/" + path.get_file(), FileAccess.get_file_as_string(path))
			Files.write(path, before)
	return found


func rearrange():
	var scene = await _open(CREATION)
	var found = {"authored": scene.get_node("%Ab0/%Value").text, "at_first": _warnings()}
	scene.get_node("%Race1/%Title").text = "Stand-in"
	_preview.refresh()
	found.previewed = (await _preview.shown).get_node("%Race1/%Title").text
	found.edited = scene.get_node("%Race1/%Title").text
	scene.get_node("%Race1").reparent(scene)
	_preview.refresh()
	found.moved = (await _preview.shown).get_node("%Race1/%Title").text
	found.once_moved = _warnings()
	scene.get_node("%Enter").free()
	_preview.refresh()
	await _preview.shown
	await create_timer(0.8).timeout
	found.once_deleted = _warnings()
	return found


func reload():
	await _open(CREATION)
	await _preview.shown
	var status = GDExtensionManager.reload_extension("res://starmarch.gdextension")
	_preview.refresh()
	var title = (await _preview.shown).get_node("%Race1/%Title").text
	EditorInterface.get_script_editor().goto_help("class_name:GameState")
	await create_timer(1.0).timeout
	var pages = EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	var help = "".join(pages.map(func(page): return page.get_parsed_text()))
	return {"status": status, "title": title, "help": help}


func _open(path):
	EditorInterface.open_scene_from_path(path)
	await process_frame
	return EditorInterface.get_edited_scene_root()


## What the Scene dock says about the root.
func _warnings():
	var scene_dock = root.find_children("*", "SceneTreeDock", true, false)[0]
	var said = ""
	for tree in scene_dock.find_children("*", "Tree", true, false).filter(
		func(list): return list.get_root()
	):
		for index in tree.get_root().get_button_count(0):
			said += tree.get_root().get_button_tooltip_text(0, index)
	return said
