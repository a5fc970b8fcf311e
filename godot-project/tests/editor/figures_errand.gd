@tool
extends "errand.gd"

const SCENE = "res://addons/starmarch_tools/figure/FigureScene.tscn"
const FIGURE = "figures/horned_hound.json"
const FOES = "battle/foes.json"


func round_trip():
	var found = {"count": 0, "changed": [], "problems": []}
	for id in workspace.ids("figures"):
		var entry = workspace.entry("figures", id)
		var built = load(SCENE).instantiate()
		built.entry_id = id
		built.build(entry)
		var packed = PackedScene.new()
		packed.pack(built)
		built.free()
		var scene = packed.instantiate()
		# What the scene falls back on must not pass for what its nodes say.
		scene.good_fields = {"with": entry.get("with")}
		for pose in FigureTool.poses():
			scene.FigureNodes.change_pose(scene, scene.pose, pose)
			scene.pose = pose
		var fields = scene.to_fields().merged({"id": id})
		for field in fields.merged(entry):
			if JSON.stringify(fields.get(field)) != JSON.stringify(entry.get(field)):
				found.changed.append(id + "." + field)
		found.problems += scene.problems().map(func(problem): return id + ": " + problem)
		found.count += 1
		scene.free()
	return found


func draw_a_foe():
	await start_a_mod()
	await copy_entry("foes", "camp_hound", "Horned Hound")
	await click((await open_page("Figure")).get_node("%Copy"))
	await create_timer(0.6).timeout
	var scene = EditorInterface.get_edited_scene_root()
	var original = JSON.parse_string(
		FileAccess.get_file_as_string("res://content/figures/camp_hound.json")
	)
	var found = {"foe_figure": read(FOES)[0].figure}
	found.copy_is_the_same = ["joints", "parts", "poses"].all(
		func(field): return read(FIGURE)[field] == original[field]
	)
	var horn = Polygon2D.new()
	horn.name = "Horn"
	horn.polygon = [Vector2(0, 0), Vector2(10, 0), Vector2(5, -20)]
	horn.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(5, 0))
	scene.own(horn, scene.find_child("head"))
	await settle()
	await set_with_undo(horn, "paint", "bright")
	await set_with_undo(scene, "tone", "hue_tide")
	found.horn = read(FIGURE).parts[-1]
	found.tone = FigureTool.look_of_foe(workspace.workshop, "test_mod:horned_hound").tone
	found.shown_parts = scene.shown.parts.size()
	found.merge(await _pose(scene))
	found.merge(await _spoil(scene, horn))
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(scene.find_child("Tail"))
	await click(_tools().get_node("%AddJoint"))
	await click(_tools().get_node("%AddPart"))
	await create_timer(0.4).timeout
	found.tools_stay_in_front = _tools().is_visible_in_tree()
	var new_part = read(FIGURE).parts.filter(func(part): return part.slot == "part")[0]
	found.added = {"joint": read(FIGURE).joints.joint_1.parent, "part": new_part.joint}
	found.errors = workspace.workshop.errors()
	found.scenario = scene.scenario()
	found.keg_scenario_problem = _problem_with(scene.stand.battle_with(workspace, "keg"))
	return found


func paint_and_try():
	await start_a_mod()
	await copy_entry("foes", "levy", "Big Levy")
	var found = await _paint(await open_page("Shape"))
	found.merge(await _try(await open_page("Habits")))
	workspace.select("techniques", "hex")
	await settle()
	found.technique_scenario_problem = _problem_with((await open_page("Shape")).scenario())
	return found


func _pose(scene):
	var head = scene.find_child("head")
	await click(_tools().get_node("%Poses/strike"))
	await set_with_undo(head, "rotation_degrees", 50)
	await set_with_undo(scene.get_node("Figure"), "position", Vector2(7, -3))
	await click(_tools().get_node("%Poses/guard"))
	await create_timer(0.4).timeout
	var found = {"posed": _head_turns()}
	for step in 4:
		await undo()
	found.pose_undone = _head_turns()
	await set_with_undo(head, "name", "Skull")
	var figure = read(FIGURE)
	found.renamed = {
		"parent": figure.joints.jaw.parent,
		"strike": figure.poses.strike.turns.skull,
		"horn": figure.parts[-1].joint
	}
	await click(_tools().get_node("%PlayAll"))
	found.is_playing = scene.stand.is_playing()
	return found


func _spoil(scene, horn):
	var bow_tie = PackedVector2Array(
		[Vector2(0, 0), Vector2(20, 20), Vector2(20, 0), Vector2(0, 20)]
	)
	await set_with_undo(horn, "polygon", bow_tie)
	var found = {"crossed": scene.problems()}
	var before = read(FIGURE)
	var circle = range(65).map(func(step): return Vector2.from_angle(step * TAU / 65) * 90)
	await set_with_undo(horn, "polygon", PackedVector2Array(circle))
	found.too_many = scene.problems()
	found.kept_the_last_good_figure = read(FIGURE) == before
	await set_with_undo(
		horn, "polygon", PackedVector2Array([Vector2.ONE, Vector2.ONE, Vector2.ONE])
	)
	await set_with_undo(horn, "polygon", PackedVector2Array([Vector2.ZERO, Vector2.ONE]))
	await set_with_undo(scene.find_child("jaw"), "name", "tail")
	found.twins = scene.problems()
	await undo()
	return found


func _paint(page):
	var stencil = page.get_node("%Stencil")
	var cells = func(steps): return steps.map(func(step): return stencil.cell_of(step).get_center())
	await _drag(stencil, cells.call([Vector2i(0, 0), Vector2i(0, 2), Vector2i(1, 2)]))
	var found = {"painted": read(FOES)[0].habits[0].move.shape}
	await click(page.get_node("%Board"), page.get_node("%Board").point_in(2))
	found.lit = page.get_node("%Board").lit
	found.words = page.get_node("%Words").text
	await _drag(stencil, cells.call([Vector2i(1, 2), Vector2i(0, 2)]))
	found.erased = read(FOES)[0].habits[0].move.shape
	await undo()
	found.undone = read(FOES)[0].habits[0].move.shape
	return found


func _try(page):
	var board = page.get_node("%Board")
	var found = {"alone": _column(page, 1)}
	await click(board, board.point_in(13))
	var statuses = page.get_node("%Statuses").get_popup()
	statuses.about_to_popup.emit()
	statuses.index_pressed.emit(workspace.index_of("statuses", "braced"))
	found.braced = _column(page, 1)
	found.lit_on_the_braced = 13 in board.lit
	await _drag(board, [board.point_in(13), board.point_in(0)])
	found.lit_follows_a_drag = 0 in board.lit and board.chosen == 0

	page.get_node("%Habits").get_root().get_child(3).select(0)
	await click(page.get_node("%Up"))
	found.moved = _column(page, 0)
	found.moved_errors = workspace.workshop.errors()
	await undo()
	await click(page.get_node("%Add"))
	found.added = _column(page, 0)
	await click(page.get_node("%Remove"))
	found.removed = read(FOES)[0].habits.map(func(habit): return habit.name)
	workspace.put("Cool", "foes", "big_levy", {"/habits/0/move/cooldown": 2})
	await settle()
	await click(page.get_node("%NextTurn"))
	found.next_turn = _column(page, 1)
	return found


func _drag(control, points):
	var path = points.map(func(point): return control.get_global_transform() * point)
	var button = InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.position = path[0]
	button.pressed = true
	root.push_input(button)
	for index in range(1, path.size()):
		var motion = InputEventMouseMotion.new()
		motion.position = path[index]
		motion.relative = path[index] - path[index - 1]
		motion.button_mask = MOUSE_BUTTON_MASK_LEFT
		root.push_input(motion)
	button = button.duplicate()
	button.position = path[-1]
	button.pressed = false
	root.push_input(button)
	await settle()


func _column(page, column):
	var habits = page.get_node("%Habits").get_root().get_children()
	return habits.map(func(habit): return habit.get_text(column))


func _head_turns():
	var figure = read(FIGURE)
	return {
		"stance": figure.joints.head.get("turn"),
		"strike": figure.poses.strike.turns.head,
		"shift": figure.poses.strike.shift,
		"guard": figure.poses.guard.turns.head,
	}


func _tools():
	return dock.get_node("%Scene/%Tools").get_child(0)


func _problem_with(scenario):
	return workspace.workshop.problem_with(workspace.with_open_mod(scenario))
