@tool
extends SceneTree
## Run with --editor in a scratch project: clicks through the Tests dock, and prints what it saw.

var _dock


func _initialize():
	await create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	root.size = Vector2i(1920, 1080)
	_dock = root.find_children("Tests", "EditorDock", true, false)[0]
	_dock.make_visible()
	var found = {"all": await _run("%All")}

	var results = _dock.get_node("%Results")
	var failure = results.get_root().get_child(1).get_child(0).get_child(0)
	await _click(results, results.get_item_area_rect(failure).get_center())
	var code = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	found.line = code.get_line(code.get_caret_line())
	code.set_line(code.get_caret_line(), found.line.replace("false", "true"))
	found.cursor = await _run("%Cursor")
	found.file = await _run("%File")

	code.text += "\tfunc test_stuck():\n\t\twhile true: pass\n"
	await _press("%Folder")
	found.stopped = await _run("%Stop")
	print("found: ", JSON.stringify(found))
	root.find_children("*", "EditorNode", false, false)[0].notification(
		Node.NOTIFICATION_WM_CLOSE_REQUEST
	)


func _run(button):
	await _press(button)
	while not _dock.get_node("%Stop").disabled:
		await process_frame
	return _dock.get_node("%Summary").text


func _press(button):
	await create_timer(0.2).timeout
	await _click(_dock.get_node(button), _dock.get_node(button).size / 2)


func _click(control, point):
	for is_pressed in [true, false]:
		var event = InputEventMouseButton.new()
		event.position = control.get_global_transform() * point
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_pressed
		root.push_input(event)
	await create_timer(0.2).timeout
