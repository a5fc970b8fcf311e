@tool
extends MenuButton
## Says which branches Play takes where the player has no say: tests, deadlines and earlier flags.

enum Item { ROLL, PASS, FAIL, LATE }

## Enough for any choice's price.
const ORE: int = 500

var _tests: Item = Item.ROLL
var _is_late: bool = false
var _flags: PackedStringArray = []
var _flags_set: Dictionary[String, bool] = {}


func _ready() -> void:
	about_to_popup.connect(_fill)
	get_popup().hide_on_checkable_item_selection = false
	get_popup().index_pressed.connect(_choose)


func offer_flags(flags: PackedStringArray) -> void:
	_flags = flags


func scenario_for(event: String) -> Dictionary:
	var rehearsal: Dictionary = {"is_late": _is_late}
	if _tests != Item.ROLL:
		rehearsal.passes_tests = _tests == Item.PASS
	return {
		"event": event,
		"rehearsal": rehearsal,
		"flags": Array(_flags).filter(_is_set),
		"ore": ORE,
		# With the usual fixed seed, each test would go the same way every time.
		"seed": randi(),
	}


func _fill() -> void:
	var menu: PopupMenu = get_popup()
	menu.clear()
	for label: String in ["Roll skill tests", "Pass every test", "Fail every test"]:
		menu.add_radio_check_item(label)
	menu.add_check_item("Miss every deadline")
	if _flags:
		menu.add_separator("Begin with these flags")
	for flag: String in _flags:
		menu.add_check_item(flag)
	_show_checks()


func _choose(index: int) -> void:
	if index < Item.LATE:
		_tests = index as Item
	elif index == Item.LATE:
		_is_late = not _is_late
	else:
		_flags_set[get_popup().get_item_text(index)] = not get_popup().is_item_checked(index)
	_show_checks()


func _show_checks() -> void:
	var menu: PopupMenu = get_popup()
	for index: int in menu.item_count:
		var is_set: bool = index > Item.LATE and _is_set(menu.get_item_text(index))
		menu.set_item_checked(index, is_set or index == _tests or index == Item.LATE and _is_late)


func _is_set(flag: String) -> bool:
	return _flags_set.get(flag, false)
