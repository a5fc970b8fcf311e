extends RefCounted
## The steps that `stages.gd` takes to put a screen into a state: adding it, and pressing things.

const Names := preload("res://tools/names.gd")
const BATTLE: String = "res://scenes/battle/Battle.tscn"


## The row of a character or camp screen with this title, or null.
static func row_of(screen: Control, title: String) -> Button:
	for row: Button in screen.find_children("*", "CardButton", true, false):
		var is_named: bool = Names.equals(row.accessibility_name, title)
		if row.is_visible_in_tree() and is_named:
			return row
	return null


## The menu is chosen only while the screen opens, so the player's own setting is left as it was.
static func _battle(
	parent: Node, state: GameState, foes: Array, menu: String, setting: Dictionary = {}
) -> Control:
	state.send({"fight": setting.merged({"foes": foes, "danger": 1 + foes.size() / 3})})
	var settings: GameSettings = parent.get_node("/root/Session").settings
	var before: String = settings.battle_menu
	settings.battle_menu = menu
	var screen: Control = _add(BATTLE, parent, {"state": state})
	settings.battle_menu = before
	return screen


static func _command(screen: Control, entry: String) -> Control:
	_press(
		screen, ("RetroList/%" if screen.get_node("%RetroList").visible else "RadialMenu/%") + entry
	)
	await screen.get_tree().process_frame
	return screen


## Sets out for the first of the places, and walks for some ticks.
static func _set_out(screen: Control, ticks: int) -> Control:
	_choose(_press(screen, "Places"), 0)
	if screen.get_node("%MenuSheet").visible:
		_choose(screen, 0)
	await screen.get_tree().process_frame
	screen.state.send({"advance": {"ticks": ticks}})
	return screen


static func _zoom(screen: Control, button: String) -> Control:
	for _step: int in 5:
		_press(screen, button)
		await screen.get_tree().process_frame
	return screen


static func _choose(screen: Control, option: int) -> Control:
	screen.get_node("%MenuSheet/%Rows").get_child(option).pressed.emit()
	return screen


static func _open_tab(screen: Control, title: String) -> Control:
	for tab: Button in screen.find_children("Tab?", "Button"):
		if Names.equals(tab.text, title):
			tab.pressed.emit()
	return screen


static func _open_first_tile(screen: Control, list: String) -> Control:
	screen.get_node("%" + list).get_child(0).pressed.emit()
	return screen


static func _sheet(scene: String, parent: Node) -> Control:
	var sheet: Sheet = _add(scene, parent, {"visible": false})
	sheet.open()
	return sheet


static func _inspect(screen: Control, title: String) -> Control:
	row_of(screen, title).pressed.emit()
	return screen


static func _add(scene: String, parent: Node, properties: Dictionary = {}) -> Control:
	var screen: Control = load(scene).instantiate()
	for property: String in properties:
		screen.set(property, properties[property])
	parent.add_child(screen)
	return screen


static func _press(screen: Control, button: String) -> Control:
	screen.get_node("%" + button).pressed.emit()
	return screen
