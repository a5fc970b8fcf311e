class_name GutInputFactory
extends RefCounted
## Makes input events. A key is a `KEY_` constant or a letter, and a global position may be null.


static func key_down(key: Variant) -> InputEventKey:
	var event: InputEventKey = key_up(key)
	event.pressed = true
	return event


static func key_up(key: Variant) -> InputEventKey:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key.to_upper().unicode_at(0) if key is String else key
	return event


static func action_down(action: StringName, strength: float = 1.0) -> InputEventAction:
	var event: InputEventAction = action_up(action, strength)
	event.pressed = true
	return event


static func action_up(action: StringName, strength: float = 1.0) -> InputEventAction:
	var event: InputEventAction = InputEventAction.new()
	event.action = action
	event.strength = strength
	return event


static func new_mouse_button_event(
	at: Vector2, global: Variant, pressed: bool, button: int
) -> InputEventMouseButton:
	var event: InputEventMouseButton = _placed(InputEventMouseButton.new(), at, global)
	event.pressed = pressed
	event.button_index = button as MouseButton
	return event


static func mouse_left_button_down(at: Vector2, global: Variant = null) -> InputEventMouseButton:
	return new_mouse_button_event(at, global, true, MOUSE_BUTTON_LEFT)


static func mouse_left_button_up(at: Vector2, global: Variant = null) -> InputEventMouseButton:
	return new_mouse_button_event(at, global, false, MOUSE_BUTTON_LEFT)


static func mouse_right_button_down(at: Vector2, global: Variant = null) -> InputEventMouseButton:
	return new_mouse_button_event(at, global, true, MOUSE_BUTTON_RIGHT)


static func mouse_right_button_up(at: Vector2, global: Variant = null) -> InputEventMouseButton:
	return new_mouse_button_event(at, global, false, MOUSE_BUTTON_RIGHT)


static func mouse_double_click(at: Vector2, global: Variant = null) -> InputEventMouseButton:
	var event: InputEventMouseButton = mouse_left_button_up(at, global)
	event.double_click = true
	return event


static func mouse_motion(at: Vector2, global: Variant = null) -> InputEventMouseMotion:
	return _placed(InputEventMouseMotion.new(), at, global)


## A move of `offset` from where `last` ended, or from the corner.
static func mouse_relative_motion(
	offset: Vector2, last: InputEventMouseMotion = null, velocity: Vector2 = Vector2.ZERO
) -> InputEventMouseMotion:
	var event: InputEventMouseMotion = mouse_motion(offset)
	if last:
		event = _placed(last.duplicate(), last.position + offset, last.global_position + offset)
		event.relative = offset
	event.velocity = velocity
	return event


static func _placed(event: InputEventMouse, at: Vector2, global: Variant) -> InputEventMouse:
	event.position = at
	if global != null:
		event.global_position = global
	return event
