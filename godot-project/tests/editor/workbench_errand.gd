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
	await click(problems, problems.get_item_rect(0).get_center())
	found.title_after_clicking_the_error = workbench.get_node("%Title").text
	await undo()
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
	var list = workbench.get_node("%Problems")
	return range(list.item_count).map(list.get_item_text)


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
