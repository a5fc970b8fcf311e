@tool
extends SceneTree
## Run with --editor: calls the method named after `--` in the real editor, and prints its result.

const Files = preload("res://tests/support/files.gd")
const Workspace = preload("res://addons/starmarch_tools/workspace.gd")
const MOD = "user://sources/test_mod/"

var workspace
var workbench
var dock


func _initialize():
	await create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	root.size = Vector2i(1920, 1080)
	workspace = Workspace.current
	workbench = EditorInterface.get_editor_main_screen().get_node("Workbench")
	dock = root.find_children("Starmarch", "EditorDock", true, false)[0]
	close_all()
	var found = await call(OS.get_cmdline_user_args()[0])
	close_all()
	workspace.open("")
	print("found: ", JSON.stringify(found))
	root.find_children("*", "EditorNode", false, false)[0].notification(
		Node.NOTIFICATION_WM_CLOSE_REQUEST
	)


## Makes the mod at MOD, with the workbench's own button and dialog.
func start_a_mod():
	EditorInterface.set_main_screen_editor("Starmarch")
	await settle()
	await click(workbench.get_node("%ModBar/%NewMod"))
	await give_name(workbench.get_node("%ModBar/%NameDialog"), "Test Mod")


## Adds a copy of an entry to the mod, and leaves it chosen.
func copy_entry(kind, id, new_name):
	workspace.select(kind, id)
	await settle()
	await click(workbench.get_node("%Browser/%Add"))
	await give_name(workbench.get_node("%Browser/%NameDialog"), new_name)


## Clicks the workbench's tab of this title, and returns its page.
func open_page(title):
	var pages = workbench.get_node("%Pages")
	var page = pages.get_children().filter(func(other): return other.title == title)[0]
	await click(pages.get_tab_bar(), pages.get_tab_bar().get_tab_rect(page.get_index()).get_center())
	return page


## Presses Edit as scene, and returns the scene's root.
func edit_as_scene():
	await click(workbench.get_node("%EditScene"))
	await create_timer(0.4).timeout
	return EditorInterface.get_edited_scene_root()


## Sets a property of a node as the Inspector does, and waits for the entry to follow.
func set_with_undo(node, property, value):
	var history = EditorInterface.get_editor_undo_redo()
	history.create_action("Set " + property)
	history.add_do_property(node, property, value)
	history.add_undo_property(node, property, node.get(property))
	history.commit_action()
	await create_timer(0.4).timeout


func undo():
	await press_key(KEY_Z | KEY_MASK_CTRL)
	await create_timer(0.4).timeout


func click(control, at = null):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = control.get_global_transform() * (control.size / 2 if at == null else at)
	var motion = InputEventMouseMotion.new()
	motion.position = event.position
	control.get_viewport().push_input(motion)
	for is_pressed in [true, false]:
		event = event.duplicate()
		event.pressed = is_pressed
		control.get_viewport().push_input(event)
	await settle()


func press_key(key, viewport = root):
	for is_pressed in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key & KEY_CODE_MASK
		event.ctrl_pressed = key & KEY_MASK_CTRL
		event.pressed = is_pressed
		viewport.push_input(event)
	await settle()


## Types into whatever has the focus.
func type(text, viewport = root):
	for letter in text:
		var event = InputEventKey.new()
		event.unicode = ord(letter)
		event.pressed = true
		viewport.push_input(event)
	await settle()


func give_name(dialog, text):
	await type(text, dialog)
	await press_key(KEY_ENTER, dialog)


func settle():
	for frame in 4:
		await process_frame


func close_all():
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()


## Reads one of the mod's files, or gives null if there is none.
func read(file):
	if FileAccess.file_exists(MOD + file):
		return JSON.parse_string(FileAccess.get_file_as_string(MOD + file))
