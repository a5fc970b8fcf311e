@tool
extends SceneTree
## Run with --editor: does the errand named after `--` in the real editor, and prints what it found.

const Files = preload("res://tests/support/files.gd")
const CREATION = "res://scenes/creation/CharacterCreation.tscn"

var _preview
var _dock


func _initialize():
	await create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	_preview = get_first_node_in_group("starmarch_preview")
	_dock = root.find_children("Starmarch", "EditorDock", true, false)[0]
	_close_all()
	var found = await call("_errand_" + OS.get_cmdline_user_args()[0])
	_close_all()
	print("found: ", JSON.stringify(found))
	root.find_children("*", "EditorNode", false, false)[0].notification(
		Node.NOTIFICATION_WM_CLOSE_REQUEST
	)


func _errand_resave():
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
		_close_all()
		if not is_same:
			Files.write("user://resaved/" + path.get_file(), FileAccess.get_file_as_string(path))
			Files.write(path, before)
	return found


func _errand_rearrange():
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


func _errand_dock():
	var file = "user://sources/test_mod/battle/foes.json"
	_dock.make_visible()
	await process_frame
	var at_first = [_node("Content/%Entries").item_count, _node("Try/%Foe0").item_count]
	_node("Content/%NewName").text = "Test Mod"
	_node("Content/%Found").pressed.emit()
	if _node("Content/%Source").text != "Test Mod":
		return {"status": _node("Content/%Status").text}
	_node("Content/%NewName").text = "Big Levy"
	_node("Content/%Add").pressed.emit()
	var found = {"at_first": at_first, "added": _read(file)}
	await _edit("/threat", func(cell): cell.set_range(1, 7))
	found.edited = _read(file)
	await _edit("/blurb", func(cell): cell.set_text(1, ""))
	found.errors = _node("Content/%Errors").text
	for step in 2:
		EditorInterface.get_editor_undo_redo().get_history_undo_redo(0).undo()
	found.undone = _read(file)
	found.errors_undone = _node("Content/%Errors").text

	_node("Try/%Foe0").select(_node("Try/%Foe0").item_count - 1)
	_node("Try/%Seeds").value = 2
	_node("Try/%Simulate").pressed.emit()
	found.while_running = _node("Try/%Simulate").text
	while _node("Try").is_processing():
		await process_frame
	found.chart = _node("Try/%Chart").get_children().map(
		func(bar): return bar.get_node("%Count").text
	)
	return found


func _errand_reload():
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


func _close_all():
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()


func _node(path):
	return _dock.get_node("%" + path)


## Changes a cell and ends the edit, as a click and typing do.
func _edit(pointer, change):
	var form = _node("Content/%Form")
	var cell = form.get_root().get_next_in_tree()
	while cell.get_metadata(0).pointer != pointer:
		cell = cell.get_next_in_tree()
	cell.select(1)
	change.call(cell)
	form.edit_selected(true)
	for field in form.find_children("*", "Window", true, false):
		field.hide()
	for frame in 3:
		await process_frame


func _read(file):
	return JSON.parse_string(FileAccess.get_file_as_string(file))


## What the Scene dock says about the root.
func _warnings():
	var dock = root.find_children("*", "SceneTreeDock", true, false)[0]
	var said = ""
	for tree in dock.find_children("*", "Tree", true, false).filter(
		func(list): return list.get_root()
	):
		for index in tree.get_root().get_button_count(0):
			said += tree.get_root().get_button_tooltip_text(0, index)
	return said
