extends RefCounted
## Plays the sky and the surface by what is drawn on the screen, with taps or with clicks.

var battles := 0
var notices := []

var _by_touch: bool
var _game: Node
var _input


func _init(input, game: Node, by_touch: bool) -> void:
	_input = input
	_game = game
	_by_touch = by_touch


## From the title screen to the sky, as the same reaver each time.
func set_out():
	for button in "NewGame Onward Race2 Calling3 Pool0 Pool1 Pool2 SuggestName SeedEdit".split(" "):
		await press(node(button))
	await _input.type_text("4242")
	for button in ["Enter", "Skip"]:
		await press(node(button))


## Sails to the nearest planet, lands, mines five rocks, takes every point and takes off.
func take_the_first_world() -> void:
	await wait(1.0)
	await go_to(nearest(node("Planets").get_children(), node("Fleet")))
	await press(node("Land"))
	await wait(1.0)
	for _each in 5:
		var rock = nearest(things("Rock"), node("Leader"))
		var place = things("Rock").find(rock)
		await _work_at("Rock", place, func(rock): return not rock.visible)
	for place in things("CapturePoint").size():
		await _work_at(
			"CapturePoint", place, func(point): return point.get_node("%Flag").tone == "good"
		)
	await press(node("TakeOff"))


func is_in_battle() -> bool:
	return _game.get_child(-1).is_class("BattleScreen")


## Steps out of lit cells, and then uses a power if there is one and otherwise tackles, until the
## battle ends and is left.
func fight(pressing: Callable = press) -> void:
	var menu = node("RetroList") if node("RetroList").visible else node("RadialMenu")
	battles += 1
	for _turn in 60:
		await wait_until(func(): return menu.modulate.a == 1.0)
		await wait(0.3)
		if node("Ending").visible:
			await pressing.call(node("Ending/%Continue"))
			await wait(0.5)
			return
		await dodge(pressing)
		await pressing.call(
			menu.get_node("%Wide" if menu.get_node("%Entry1").disabled else "%Entry1")
		)
		await wait(0.1)
		while node("Choices").visible:
			var cards = node("Choices/%Cards").get_children()
			await pressing.call(
				cards.filter(func(card): return card.visible and not card.disabled).back()
			)
			await wait(0.1)
	push_error("The battle never ended")


## Steps to a cell beside the leader's that no blow is about to land on, if theirs is not one.
func dodge(pressing: Callable) -> void:
	var here = Session.state.battle.party[0].cell
	var is_safe = func(lane, rank):
		var words = node("Board/%%Cell%d" % (6 * lane + 2 - rank)).accessibility_name
		return not "lands before" in words and (words.begins_with("Your") or "/" in words)
	for way in [Vector2i(0, 0), Vector2i(0, -1), Vector2i(-1, 0), Vector2i(1, 0), Vector2i(0, 1)]:
		var to = Vector2i(here.lane, here.rank) + way
		if Rect2i(0, 0, 3, 3).has_point(to) and is_safe.call(to.x, to.y):
			if way != Vector2i.ZERO:
				await pressing.call(node("Board/%%Cell%d" % (6 * to.x + 2 - to.y)))
				await wait(0.1)
			return


func build_the_first_structure() -> void:
	await press(node("Build"))
	await press(node("BuildMenu/%Rows").get_child(0))
	await press(node("BuildPopup/%Confirm"))


func wait_a_day() -> void:
	await press(node("Wait"))
	for _moment in 12:
		await wait(0.5)


## Points toward `target` until it is in the open part of the screen, and then at it.
func go_to(target) -> void:
	for _step in 30:
		if is_in_battle():
			return
		var open = node("Field").get_global_rect().grow(-110.0)
		var spot = target.global_position.clamp(open.position, open.end)
		var is_last = spot == target.global_position
		await _input.call("tap_at" if _by_touch else "click_at", spot)
		await wait(0.5)
		if is_last:
			break
	await wait_until(func(): return is_in_battle() or not node("Goal").visible)


func press(control: Control) -> void:
	await dismiss()
	await _input.call("tap" if _by_touch else "click", control)


func overlay(path: String) -> Node:
	return _game.get_node("%" + path)


## Reads any news or hint that has stopped the game.
func dismiss() -> void:
	while overlay("Notice").visible:
		notices.append(overlay("Notice/%Title").text)
		await _input.call("tap" if _by_touch else "click", overlay("Notice/%Dismiss"))
		await _game.get_tree().create_timer(0.1).timeout


func node(path: String) -> Node:
	return _game.get_child(-1).get_node("%" + path)


func things(scene: String) -> Array:
	return node("Things").get_children().filter(
		func(thing): return thing.scene_file_path.get_file() == scene + ".tscn"
	)


func wait(seconds: float) -> void:
	await _game.get_tree().create_timer(seconds).timeout
	await dismiss()


func wait_until(condition: Callable) -> void:
	for _tenth in 200:
		if condition.call():
			return
		await wait(0.1)
	push_error("The pilot waited 20 s for something that never came")


## A battle on the way replaces the surface, so the thing is known by its place in the list.
func _work_at(scene: String, place: int, is_done: Callable) -> void:
	for _try in 4:
		await go_to(things(scene)[place])
		await wait_until(func(): return is_in_battle() or is_done.call(things(scene)[place]))
		if not is_in_battle():
			return
		await fight()
		await wait(1.0)


static func nearest(nodes: Array, to: Node2D) -> Node2D:
	var shown = nodes.filter(func(each): return each.visible)
	var gaps = shown.map(func(each): return each.global_position.distance_to(to.global_position))
	return shown[gaps.find(gaps.min())]
