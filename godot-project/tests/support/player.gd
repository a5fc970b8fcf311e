extends RefCounted
## Presses any control using one kind of input alone, so that a test can be run with all four.

enum Device { MOUSE, TOUCH, KEYBOARD, GAMEPAD }

const ARROWS = {SIDE_LEFT: KEY_LEFT, SIDE_TOP: KEY_UP, SIDE_RIGHT: KEY_RIGHT, SIDE_BOTTOM: KEY_DOWN}
const D_PAD = {
	SIDE_LEFT: JOY_BUTTON_DPAD_LEFT,
	SIDE_TOP: JOY_BUTTON_DPAD_UP,
	SIDE_RIGHT: JOY_BUTTON_DPAD_RIGHT,
	SIDE_BOTTOM: JOY_BUTTON_DPAD_DOWN,
}

var device: Device
var _input


func _init(input, with: Device) -> void:
	_input = input
	device = with


func press(control: Control) -> void:
	match device:
		Device.MOUSE:
			await _input.click(control)
		Device.TOUCH:
			await _input.tap(control)
		Device.KEYBOARD:
			await move_focus_to(control)
			await _input.press_key(KEY_ENTER)
		Device.GAMEPAD:
			await move_focus_to(control)
			await _input.press_pad(JOY_BUTTON_A)


## Types letters and digits and enters them: on the keyboard, or else on the keypad.
func fill_in(field: Control, text: String) -> void:
	if device == Device.KEYBOARD:
		await move_focus_to(field)
		await _input.type_text(text)
		await _input.press_key(KEY_ENTER)
		return
	await press(field)
	var keypad = field.get_window().find_child("Keypad", true, false)
	for _frame in 3:
		await field.get_tree().process_frame
	for letter in text:
		await press(keypad.get_node("%Keys/Key" + letter.to_upper()))
	await press(keypad.get_node("%Enter"))


## Walks there with arrows or the d-pad. The route is planned afresh at each step, since
## a screen links its controls only when a direction is pressed.
func move_focus_to(control: Control) -> void:
	for _step in 40:
		var focused = control.get_viewport().gui_get_focus_owner()
		var route = routes_from(focused).get(control, [SIDE_BOTTOM])
		if not route:
			break
		if device == Device.GAMEPAD:
			await _input.press_pad(D_PAD[route[0]])
		else:
			await _input.press_key(ARROWS[route[0]])
	if not control.has_focus():
		push_error("The focus can't be moved to %s" % control.get_path())


## The directions that lead to each control that can be reached from `start`.
static func routes_from(start: Control) -> Dictionary:
	var routes = {start: []}
	var frontier = [start] if start else []
	for control in frontier:
		for side in ARROWS:
			var next = control.find_valid_focus_neighbor(side)
			if next and next not in routes:
				routes[next] = routes[control] + [side]
				frontier.append(next)
	return routes
