extends RefCounted
## Gives one random input at a time, by any device, to whatever is on the screen.

const KEYS = [
	KEY_UP,
	KEY_DOWN,
	KEY_LEFT,
	KEY_RIGHT,
	KEY_TAB,
	KEY_ENTER,
	KEY_SPACE,
	KEY_BACKSPACE,
	KEY_PAGEUP,
	KEY_PAGEDOWN,
	KEY_W,
	KEY_A,
	KEY_S,
	KEY_D,
	KEY_Q,
	KEY_E,
]
const WORDS = ["7", "-3", "99999999999999999999", "2d6+1", "d0", "é龍", "[b]{x}%s", "../x", " ", "a"]
const WHEELS = [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN, MOUSE_BUTTON_RIGHT]
## These are passed over most of the time, so that it gets deep into a screen.
const WAYS_OUT = [&"Back", &"Leave", &"Settings", &"Mods", &"Camp", &"Company"]
const LEAVING_CHANCE = 0.15
## How often each kind of input is given, against the others.
const HABITS = {
	"_press_a_control": 30,
	"_click_anywhere": 7,
	"_hover": 4,
	"_press_a_key": 16,
	"_press_the_pad": 12,
	"_tilt_a_stick": 3,
	"_hold_a_key": 3,
	"_touch_with_a_second_finger": 1,
	"_swipe": 2,
	"_scroll": 4,
	"_type": 4,
	"_cancel": 1,
}

var dice = RandomNumberGenerator.new()
var _input
var _root: Window


func _init(input, root: Window, from_seed: int) -> void:
	_input = input
	_root = root
	dice.seed = from_seed
	if not DisplayServer.has_feature(DisplayServer.FEATURE_CLIPBOARD):
		root.get_tree().node_added.connect(_keep_from_the_clipboard)


## A file dialog would show the monkey the whole disk.
static func keep_from_files(screen: Node) -> void:
	if not screen.child_entered_tree.is_connected(_close_if_a_file_dialog):
		screen.child_entered_tree.connect(_close_if_a_file_dialog)


static func _close_if_a_file_dialog(node):
	if node is FileDialog and not node.about_to_popup.is_connected(node.hide):
		node.about_to_popup.connect(node.hide, CONNECT_DEFERRED)


func act() -> void:
	await call(HABITS.keys()[dice.rand_weighted(HABITS.values())])


func pick(among):
	return among[dice.randi() % among.size()]


## The engine's own menu on a text field offers Paste, and logs an error if there is no clipboard.
func _keep_from_the_clipboard(node):
	if node is LineEdit or node is TextEdit:
		node.context_menu_enabled = false


## Disabled ones too, since they must not fire.
func _press_a_control():
	var controls = _pressable_controls()
	if dice.randf() > LEAVING_CHANCE:
		controls = controls.filter(func(control): return control.name not in WAYS_OUT)
	if controls:
		var control = pick(controls)
		var ancestor = control.get_parent()
		while ancestor:
			if ancestor is ScrollContainer:
				ancestor.ensure_control_visible(control)
			ancestor = ancestor.get_parent()
		await _root.get_tree().process_frame
		if is_instance_valid(control) and control.is_inside_tree():
			await pick([_input.click_at, _input.tap_at]).call(
				control.get_global_rect().get_center()
			)


func _pressable_controls() -> Array:
	var controls = []
	_gather(_root, controls)
	return controls


func _gather(parent, controls):
	for child in parent.get_children():
		if child is Control and child.visible:
			if child.get_focus_mode_with_override() == Control.FOCUS_ALL:
				controls.append(child)
			else:
				_gather(child, controls)


func _click_anywhere():
	await pick([_input.click_at, _input.tap_at]).call(_anywhere())


func _hover():
	await _input.move_mouse(_anywhere())


func _press_a_key():
	await _input.press_key(pick(KEYS))


func _press_the_pad():
	await _input.press_pad(dice.randi_range(JOY_BUTTON_A, JOY_BUTTON_DPAD_RIGHT))


func _tilt_a_stick():
	await _input.tilt_stick(dice.randi_range(0, 3), pick([-1.0, -0.4, 0.0, 0.0, 0.0, 1.0]))


func _hold_a_key():
	await _input.hold_key(pick(KEYS), dice.randf() < 0.4)


func _touch_with_a_second_finger():
	await _input.hold_finger(_anywhere(), true, 1)
	await _input.tap_at(_anywhere())
	await _input.hold_finger(_anywhere(), false, 1)


func _swipe():
	await _input.swipe(_anywhere(), _anywhere())


func _scroll():
	await _input.click_at(_anywhere(), pick(WHEELS))


func _type():
	for letter in pick(WORDS):
		await _input.hold_key(KEY_Z, true, letter.unicode_at(0))
	await _input.hold_key(KEY_Z, false)


func _cancel():
	await _input.press_key(KEY_ESCAPE)


func _anywhere():
	return _root.get_visible_rect().size * Vector2(dice.randf(), dice.randf())
