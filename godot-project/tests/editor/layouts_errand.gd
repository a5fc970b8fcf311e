@tool
extends "errand.gd"

const WORLDS = "world/worlds.json"
const ARENAS = "battle/arenas.json"


func lay_out_both():
	await start_a_mod()
	return {"world": await _lay_out_a_world(), "board": await _lay_out_a_board()}


func _lay_out_a_world():
	await copy_entry("worlds", "", "Harrow")
	var found = {"new": read(WORLDS)[0], "errors_when_new": workspace.workshop.errors()}
	var scene = await _open()
	found.from_nodes = found.new.merged(scene.to_fields(), true)
	var keep = scene.get_node("Sites/Keep")
	found.arenas_offered = _choices(keep, "arena")

	await set_with_undo(keep, "position", Vector2(3000, 3000))
	found.keep_in_the_void = read(WORLDS)[0].sites[-1].at
	found.marked = _marks(scene)
	found.errors = workspace.workshop.errors()
	await undo()
	found.undone = read(WORLDS)[0]
	found.marked_once_undone = _marks(scene)

	await _drag_from_palette("Ground", "Rock", Vector2(-120, 30))
	found.dropped = read(WORLDS)[0].ore[-1].at
	await _drag_from_palette("Foes", "Camp Hound", keep.position + Vector2(0, -80))
	found.guards = read(WORLDS)[0].sites[-1].get("foes")
	found.refusal = workspace.workshop.problem_with(workspace.with_open_mod(scene.scenario()))
	found.scenario = scene.scenario()
	await undo()
	await undo()
	found.undone_again = read(WORLDS)[0]
	return found


func _lay_out_a_board():
	var found = {"arenas": 0, "changed_by_a_scene": []}
	for id in workspace.ids("arenas"):
		var entry = workspace.entry("arenas", id)
		var board = load("res://addons/starmarch_tools/board/BoardScene.tscn").instantiate()
		board.build(entry)
		var packed = PackedScene.new()
		packed.pack(board)
		board.free()
		board = packed.instantiate()
		var fields = board.to_fields()
		board.free()
		found.arenas += 1
		if fields.keys().any(func(key): return not _is_same(fields[key], entry.get(key))):
			found.changed_by_a_scene.append(id)

	await copy_entry("arenas", "quarry", "Gate")
	var scene = await _open()
	var corner = BoardPreview.feet(Vector3i(1, 2, 2))
	await _drag_from_palette("Foes", "Levy", corner + Vector2(30, -20))
	found.foes = read(ARENAS)[0].get("foes")
	found.has_snapped = scene.get_node("Foes/Levy").position.is_equal_approx(corner)
	await set_with_undo(scene.get_node("Features/Keg"), "position", corner)
	found.fixed = read(ARENAS)[0].features[0]
	found.marked = _marks(scene)
	await undo()
	found.scattered = read(ARENAS)[0].features[0]
	await click(_palette_button("Sergeant"))
	await set_with_undo(scene, "objective", "officer")
	found.final = read(ARENAS)[0]
	found.refusal = workspace.workshop.problem_with(workspace.with_open_mod(scene.scenario()))
	return found


func _open():
	var scene = await edit_as_scene()
	await create_timer(0.6).timeout
	return scene


func _is_same(first, second):
	return JSON.stringify(first) == JSON.stringify(second)


func _choices(node, property):
	var listed = node.get_property_list().filter(func(other): return other.name == property)
	return listed[0].hint_string.split(",")


func _marks(scene):
	return scene.get_child(-1, true).problems.map(func(mark): return mark.problem)


func _palette_button(label):
	return dock.find_child("Palette", true, false).get_node("%Buttons/" + label)


## Drags a piece with the mouse, to a place in the scene.
func _drag_from_palette(tab_title, label, place):
	var tabs = dock.find_child("Palette", true, false).get_node("%Tabs")
	for index in tabs.tab_count:
		if tabs.get_tab_title(index) == tab_title:
			await click(tabs, tabs.get_tab_rect(index).get_center())
	var view = EditorInterface.get_editor_viewport_2d()
	var from = _palette_button(label).get_global_rect().get_center()
	var to = view.get_parent().global_position + view.global_canvas_transform * place
	_press_mouse(from, true)
	for next in [from + Vector2(0, -12), from.lerp(to, 0.5), to, to]:
		var motion = InputEventMouseMotion.new()
		motion.position = next
		motion.relative = next - from
		from = next
		motion.button_mask = MOUSE_BUTTON_MASK_LEFT
		root.push_input(motion)
		await process_frame
	# With no window the mouse is never over anything, so the engine would not deliver the drop.
	var at = view.global_canvas_transform * place
	dock.find_child("Palette", true, false)._drop(at, root.gui_get_drag_data())
	_press_mouse(to, false)
	await create_timer(0.4).timeout


func _press_mouse(at, is_pressed):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = at
	event.pressed = is_pressed
	root.push_input(event)
