@tool
extends "errand.gd"

const Places = preload("res://addons/starmarch_tools/story/places.gd")
const EVENTS = "saga/events.json"
const OUTCOME = "/choices/0/outcome"

var _page
var _graph


func write_a_story():
	await _open_the_page()
	await click(_page.get_node("%NewStory"))
	await _name_it("The Toll")
	var found = await _type_across_a_write()

	await click(_widget("/choices", 0))
	await _rest()
	await type("Run")
	await click(_widget("/choices/1", 1))
	await _rest()
	found.labels = read(EVENTS)[0].choices.map(func(choice): return choice.label)
	await _pick(_widget("/choices/0", 0), "Skill test")
	found.tested = read(EVENTS)[0].choices[0].keys()

	var view = _view()
	var before = read(EVENTS)
	await _drag(_port("events/the_toll", OUTCOME), _on_graph(0.6, 0.2))
	await _choose(_page.get_node("%Menus"), "An event some hours later…")
	await _name_it("Paid")
	found.sequel = read(EVENTS)[0].choices[0].outcome.get("brings")
	found.has_view_stayed = view == _view()
	await click(_graph, _graph.size * Vector2(0.9, 0.9))
	await undo()
	found.is_one_step = read(EVENTS) == before and _graph.cards.keys() == ["events/the_toll"]
	await press_key(KEY_Y | KEY_MASK_CTRL)
	await _rest()

	found.merge(await _link_a_flag())
	found.merge(await _move_and_delete())
	found.play_problem = workspace.workshop.problem_with(workspace.with_open_mod(_page.scenario()))
	found.played = _page.scenario().event
	return found


func show_every_story():
	await _open_the_page()
	var found = {"seen": 0, "overlapping": [], "unwired": []}
	var left = workspace.ids("events")
	while left:
		var id = left[0]
		workspace.select("events", id)
		await _graph.arranged
		var rects = _graph.cards.values().map(
			func(card): return Rect2(card.position_offset, card.size)
		)
		if rects.any(func(rect): return rects.filter(rect.intersects).size() > 1):
			found.overlapping.append(id)
		if _graph.connections.any(func(link): return mini(link.from_port, link.to_port) < 0):
			found.unwired.append(id)
		found.seen += left.size()
		left = left.filter(func(other): return "events/" + other not in _graph.cards)
		found.seen -= left.size()
	return found


func _type_across_a_write():
	var scene = _widget("/blurb", 0)
	await type("{mate} waits. ")
	await press_key(KEY_LEFT)
	await create_timer(1.5).timeout
	await type("..")
	await create_timer(1.5).timeout
	var found = {"blurb": read(EVENTS)[0].blurb, "has_focus": scene.has_focus()}
	found.error = _graph.cards["events/the_toll"].get_child(1).get_node("%Findings").text
	await _pick(_widget("", 1), "Role")
	await type("mate")
	await press_key(KEY_ENTER)
	found.errors_once_cast = workspace.workshop.errors()
	await click(scene)
	await press_key(KEY_TAB)
	found.has_tab_skipped_the_role = _widget("/choices/0/label", 0).has_focus()
	return found


func _link_a_flag():
	await _drag(_port("events/the_toll", "/choices/0/failure"), _on_graph(0.4, 0.85))
	await _choose(_page.get_node("%Menus"), "Set a flag…")
	await _name_it("Ran Off")
	var found = {"unread": _findings().filter(func(line): return "nothing reads" in line)}
	var list = _page.get_node("%Findings")
	var width = _graph.size.x
	list.show()
	await settle()
	found.has_graph_kept_its_size = _graph.size.x == width
	await click(list, list.get_item_area_rect(list.get_root().get_child(0)).get_center())
	await _rest()
	found.jumped_to = [
		workbench.get_node("%Title").text,
		root.gui_get_focus_owner() == _widget("/choices/0/failure/text", 0)
	]
	var paid = _graph.cards["events/paid"]
	await _drag(_port("flag/ran_off", ""), paid.get_global_transform() * Vector2(100, 50))
	found.required = read(EVENTS)[1].get("when")

	var from = _port("flag/ran_off", "")
	var to = paid.get_global_transform() * paid.get_input_port_position(0)
	await _drag((from + to) / 2, (from + to) / 2, MOUSE_BUTTON_RIGHT)
	await _choose(_page.get_node("%Menus"), "Cut this link")
	found.once_cut = read(EVENTS)[1].get("when")
	return found


func _move_and_delete():
	var paid = _graph.cards["events/paid"]
	var place = paid.position_offset
	var grip = paid.get_global_transform() * Vector2(100, 10)
	await _drag(grip, grip + Vector2(60, 0))
	var moved = paid.position_offset
	workspace.select("events", "port_bailiff")
	await _rest()
	workspace.select("events", "paid")
	await _rest()
	paid = _graph.cards["events/paid"]
	var found = {"is_remembered": moved != place and paid.position_offset == moved}
	await undo()
	found.is_move_undone = paid.position_offset == place
	await click(paid, Vector2(100, 10))
	await press_key(KEY_DELETE)
	await _rest()
	found.once_deleted = [read(EVENTS).size(), read(EVENTS)[0].choices[0].outcome.get("brings")]
	return found


func _open_the_page():
	await start_a_mod()
	DirAccess.remove_absolute(Places.path_for("test_mod"))
	workspace.select("events", "")
	await settle()
	_page = await open_page("Story")
	_graph = _page.get_node("%Graph")


func _rest():
	await settle()
	await settle()


func _name_it(text):
	await give_name(_page.get_node("%NameDialog"), text)
	await _rest()


func _view():
	return [_graph.zoom, _graph.scroll_offset, _graph.cards["events/the_toll"].position_offset]


func _findings():
	var items = _page.get_node("%Findings").get_root().get_children()
	return items.map(func(item): return item.get_text(0))


func _widget(pointer, index):
	var lines = _page.get_node("%Lines").get_children()
	var line = lines.filter(func(other): return other.pointer == pointer)[0]
	var fields = line.get_node("%Fields").get_children() + line.get_node("%Tools").get_children()
	return fields[index].get_child(2)


func _pick(button, label):
	await click(button)
	await _choose(button.get_popup(), label)


func _choose(menu, label):
	menu.set_focused_item(range(menu.item_count).map(menu.get_item_text).find(label))
	menu.index_pressed.emit(menu.get_focused_item())
	menu.hide()
	await _rest()


func _on_graph(across, down):
	return _graph.global_position + _graph.size * Vector2(across, down)


func _port(node, pointer):
	var card = _graph.cards[node]
	return card.get_global_transform() * card.get_output_port_position(card.outputs.find(pointer))


func _drag(from, to, button = MOUSE_BUTTON_LEFT):
	for step in [[from, true], [to, false]]:
		var motion = InputEventMouseMotion.new()
		motion.position = step[0]
		motion.relative = step[0] - from
		root.push_input(motion)
		var event = InputEventMouseButton.new()
		event.button_index = button
		event.position = step[0]
		event.pressed = step[1]
		root.push_input(event)
		await settle()
	await _rest()
