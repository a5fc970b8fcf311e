extends RefCounted
## Plays the sky and the surface by what is drawn on the screen, with taps or with clicks.

const STORY_SCREENS = ["EncounterScreen", "OfferScreen"]

var battles := 0
var notices := []
## The titles of the story events and the offers that were answered, and the ore that they brought.
var stories := []
var story_ore := 0

var _by_touch: bool
var _game: Node
var _input


func _init(input, game: Node, by_touch: bool) -> void:
	_input = input
	_game = game
	_by_touch = by_touch


## From the title screen to the sky, as the same reaver each time.
func set_out():
	for button in ["NewGame", "SkySeed"]:
		await press(node(button))
	await _input.type_text("4242")
	for button in "Onward Race2 Calling3 Pool0 Pool1 Pool2 SuggestName SeedEdit".split(" "):
		await press(node(button))
	await _input.type_text("4242")
	for button in ["Enter", "Skip"]:
		await press(node(button))


## Sails to the nearest planet, lands, mines, takes every site by force and takes off.
func take_the_first_world() -> void:
	await wait(1.0)
	await _sail_to(nearest(node("Planets").get_children(), node("Fleet")))
	await press(node("Land"))
	await wait(1.0)
	await see_off_stories()
	await work_the_ground()
	await press(node("TakeOff"))
	await see_off_stories()


## Answers each story event and takes the first card of each offer, until none is left. It avoids a
## choice that is shown as grave, and fights any battle that follows all the same.
func see_off_stories(pressing: Callable = press, screens: Array = STORY_SCREENS) -> void:
	var before = stories.size()
	for _step in 40:
		await wait(0.1)
		var screen = _game.get_child(-1)
		if is_in_battle() and stories.size() > before:
			await fight(pressing)
		elif screen.get_class() in screens:
			var ore = Session.state.ore
			stories.append(node("Title").text)
			await wait(0.5 if screen.is_class("OfferScreen") else 0.0)
			await pressing.call(node("Card0") if screen.is_class("OfferScreen") else _answer())
			story_ore += Session.state.ore - ore
			await wait(0.3)
		else:
			return
	push_error("The stories never ended")


func _answer() -> Button:
	var open = range(4).map(func(index): return node("Choice%d" % index)).filter(
		func(card): return card.visible and not card.disabled
	)
	var calm = open.filter(
		func(card): return card.get_node("%Stakes").theme_type_variation != "BodySmallTroubled"
	)
	var free = calm.filter(func(card): return "costs" not in card.get_node("%Terms").text.to_lower())
	return (free + calm + open + [node("Onward")]).front()


## The list of places has the sites first, with the keep last of them, and then the rocks.
func work_the_ground(pressing: Callable = press) -> void:
	for _rock in 3:
		await pressing.call(node("Places"))
		await walk_by(rows().back(), pressing)
	for _site in 8:
		if Session.state.planet_capture.values().any(func(planet): return planet.conquered):
			return
		await pressing.call(node("Places"))
		await walk_by(rows()[0], pressing)
		if not is_in_battle():
			await choose(rows()[0], pressing)
		await _wait_until(is_in_battle)
		await fight(pressing)
		await see_off_stories(pressing)
		await wait(1.0)


## Chooses a place and the safest way there, and waits until the party has nothing more to do.
func walk_by(option: Button, pressing: Callable = press) -> void:
	var place = option.accessibility_name
	await choose(option, pressing)
	if rows() and node("MenuSheet/%Title").text != place:
		await choose(rows()[0], pressing)
	await wait_for_stillness()


## The options of the menu that is open on the sky map or the surface.
func rows() -> Array:
	return node("MenuSheet/%Rows").get_children().filter(
		func(row): return row.is_visible_in_tree()
	)


func row(title: String) -> Button:
	return rows().filter(func(each): return each.accessibility_name == title).front()


func choose(option: Button, pressing: Callable = press) -> void:
	await wait(0.2)
	await pressing.call(option)
	await wait(0.1)


func is_in_battle() -> bool:
	return _game.get_child(-1).is_class("BattleScreen")


## Steps out of lit cells, and then uses a power if there is one and otherwise tackles, until the
## battle ends and is left.
func fight(pressing: Callable = press) -> void:
	var menu = node("RetroList") if node("RetroList").visible else node("RadialMenu")
	battles += 1
	for _turn in 60:
		await _wait_until(func(): return menu.modulate.a == 1.0)
		await wait(0.3)
		if node("Ending").visible:
			await pressing.call(node("Ending/%Continue"))
			await wait(0.5)
			return
		await _dodge(pressing)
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
func _dodge(pressing: Callable) -> void:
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


func rest(title: String, pressing: Callable = press) -> void:
	await pressing.call(node("Rest"))
	# A hint that came up just then has taken the press.
	if overlay("Notice").visible and not rows():
		await wait(0.5)
		await pressing.call(node("Rest"))
	await choose(row(title), pressing)
	await wait(0.5)
	await see_off_stories(pressing)


## Three sleeps make a day.
func wait_a_day() -> void:
	for _sleep in 3:
		await rest("Sleep")


## Points at `target`, or toward it while it is out of view, and takes the first route on offer.
func _sail_to(target: Node2D) -> void:
	for _leg in 10:
		var open = node("Field").get_global_rect().grow(-30.0)
		var spot = target.global_position.clamp(open.position, open.end)
		var is_last = spot == target.global_position
		await point_at(spot)
		await choose(rows()[0])
		await wait_for_stillness()
		await see_off_stories()
		if is_last or is_in_battle():
			return


func point_at(spot: Vector2) -> void:
	await _dismiss()
	await _input.call("tap_at" if _by_touch else "click_at", spot)
	await wait(0.1)


## Time stands still once the ship or the party has done what it was told.
func wait_for_stillness() -> void:
	for _moment in 200:
		var before = [Session.state.digest(), notices.size()]
		await wait(0.3)
		if before == [Session.state.digest(), notices.size()]:
			return
	push_error("Time never stood still")


func press(control: Control) -> void:
	await _dismiss()
	await _input.call("tap" if _by_touch else "click", control)


func overlay(path: String) -> Node:
	return _game.get_node("%" + path)


## Reads any news or hint that has stopped the game.
func _dismiss() -> void:
	while overlay("Notice").visible:
		notices.append(overlay("Notice/%Title").text)
		await _input.call("tap" if _by_touch else "click", overlay("Notice/%Dismiss"))
		await _game.get_tree().create_timer(0.1).timeout


func node(path: String) -> Node:
	return _game.get_child(-1).get_node("%" + path)


func wait(seconds: float) -> void:
	await _game.get_tree().create_timer(seconds).timeout
	await _dismiss()


func _wait_until(condition: Callable) -> void:
	for _tenth in 200:
		if condition.call():
			return
		await wait(0.1)
	push_error("The pilot waited 20 s for something that never came")


static func nearest(nodes: Array, to: Node2D) -> Node2D:
	var shown = nodes.filter(func(each): return each.visible)
	var gaps = shown.map(func(each): return each.global_position.distance_to(to.global_position))
	return shown[gaps.find(gaps.min())]
