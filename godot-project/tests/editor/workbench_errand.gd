@tool
extends "errand.gd"

const FOES = "battle/foes.json"


func edit_a_foe():
	await start_a_mod()
	var found = {"listed": workbench.get_node("%Browser/%Entries").item_count}
	await copy_entry("foes", "levy", "Big Levy")
	found.added = read(FOES)
	await _edit("/threat", func(cell): cell.set_range(1, 7))
	found.edited = read(FOES)
	await _edit("/blurb", func(cell): cell.set_text(1, ""))
	found.errors = _errors()

	workspace.select("items", "")
	await settle()
	var problems = workbench.get_node("%Problems")
	await click(problems, problems.get_item_area_rect(problems.get_root().get_child(0)).get_center())
	found.title_after_clicking_the_error = workbench.get_node("%Title").text
	workspace.select("items", "")
	await undo()
	found.title_after_undo = workbench.get_node("%Title").text
	await undo()
	found.undone = read(FOES)
	found.errors_undone = _errors()

	workspace.select("foes", "levy")
	await _edit("/threat", func(cell): cell.set_range(1, 5))
	found.patched = read(FOES)
	await click(workbench.get_node("%Browser/%Remove"))
	found.reverted = read(FOES)

	var dialog = workbench.get_node("%Browser/%NameDialog")
	await copy_entry("foes", "levy", "Big Levy")
	found.name_taken = [dialog.visible, dialog.get_node("%Problem").text]
	dialog.hide()
	found.merge(await _simulate())
	return found


func add_a_picture_and_zip():
	await start_a_mod()
	await click(workbench.get_node("%ModBar/%Blurb"))
	await type("All salt.")
	await press_key(KEY_ENTER)
	Files.write("user://Salt Mark.svg", '<svg viewBox="0 0 9 9"><path d="M0 0H9V9z"/></svg>')
	Files.write("user://notes.gd", "")
	await click(workbench.get_node("%ModBar/%Media"))
	var dialog = workbench.get_node("%ModBar/%MediaDialog")
	dialog.files_dropped.emit(
		["user://Salt Mark.svg", "user://notes.gd"].map(ProjectSettings.globalize_path)
	)
	await settle()
	var found = {
		"blurb": read("source.json").blurb,
		"listed": dialog.get_node("%Files").get_item_text(0),
		"refused": dialog.get_node("%Refusals").text,
		"first_emblem": workspace.ids("emblems/foes")[0],
	}
	dialog.hide()
	workspace.put("Emblem", "foes", "levy", {"/emblem": "salt_mark"})
	Files.write(MOD + "cheat.gd", "")
	found.zipped = await _zip()
	var archive = ZIPReader.new()
	archive.open("user://test_mod.zip")
	found.files = archive.get_files()
	workspace.put("Sketch", "events", "port_bailiff", {"/blurb": "…"})
	found.with_a_sketch = await _zip()
	await undo()
	workspace.put("Emblem", "foes", "levy", {"/emblem": "lost"})
	found.with_an_error = await _zip()
	await undo()
	await undo()
	await undo()
	found.left_after_undo = DirAccess.get_files_at(MOD + "pictures")
	["Salt Mark.svg", "notes.gd", "test_mod.zip"].map(DirAccess.open("user://").remove)
	return found


func edit_a_scene_and_its_fields():
	await start_a_mod()
	await copy_entry("arenas", "quarry", "Pit")
	var scene = await edit_as_scene()
	await set_with_undo(scene, "least_danger", 3)
	var found = {"from_the_scene": read("battle/arenas.json")[0].get("least_danger")}
	EditorInterface.get_selection().add_node(scene.get_child(-1))
	workspace.select("arenas", "pit")
	found.still_selected = EditorInterface.get_selection().get_selected_nodes().size()
	workspace.put("Danger", "arenas", "pit", {"/least_danger": 5})
	await create_timer(0.4).timeout
	found.is_workbench_showing = workbench.visible
	found.from_the_fields = (await edit_as_scene()).least_danger
	return found


func _zip():
	await click(workbench.get_node("%ModBar/%Zip"))
	var chooser = workbench.get_node("%ModBar").find_children("*", "EditorFileDialog", false, false)[0]
	if chooser.visible:
		chooser.hide()
		chooser.file_selected.emit(ProjectSettings.globalize_path("user://" + chooser.current_file))
	var result = workbench.get_node("%ModBar/%Result")
	result.hide()
	return result.dialog_text


func _simulate():
	var tab = dock.get_node("%Try")
	dock.make_visible()
	tab.show()
	await settle()
	tab.get_node("%Foe0").select(tab.get_node("%Foe0").item_count - 1)
	tab.get_node("%Seeds").value = 2
	tab.get_node("%Simulate").pressed.emit()
	var found = {"foe": tab.get_node("%Foe0").text, "while_running": tab.get_node("%Simulate").text}
	while tab.is_processing():
		await process_frame
	found.chart = tab.get_node("%Chart").get_children().map(
		func(bar): return bar.get_node("%Count").text
	)
	return found


func _errors():
	var lines = workbench.get_node("%Problems").get_root().get_children()
	return lines.map(func(line): return line.get_text(0))


## Changes a cell and ends the edit, as a click and typing do.
func _edit(pointer, change):
	var form = (await open_page("Fields")).get_node("%Form")
	var cell = form.get_root().get_next_in_tree()
	while cell.get_metadata(0).pointer != pointer:
		cell = cell.get_next_in_tree()
	cell.select(1)
	change.call(cell)
	form.edit_selected(true)
	for field in form.find_children("*", "Window", true, false):
		field.hide()
	await settle()
