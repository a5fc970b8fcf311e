class_name GutInputSender
extends "input_queue.gd"
## Sends a timed sequence of input events, as GUT's class of this name does. A mouse position that
## is left out is the last one used.

var _global_position: Vector2 = Vector2.ZERO
var _position: Vector2 = Vector2.ZERO


func key_down(key: Variant) -> Variant:
	return send_event(Factory.key_down(key))


func key_up(key: Variant) -> Variant:
	return send_event(Factory.key_up(key))


## Repeats the last event, if it was a key's.
func key_echo() -> Variant:
	if _last_event is InputEventKey:
		var repeated: InputEventKey = _last_event.duplicate()
		repeated.echo = true
		send_event(repeated)
	return self


func action_down(action: StringName, strength: float = 1.0) -> Variant:
	return send_event(Factory.action_down(action, strength))


func action_up(action: StringName, strength: float = 1.0) -> Variant:
	return send_event(Factory.action_up(action, strength))


func mouse_left_button_down(at: Variant = null, global: Variant = null) -> Variant:
	return _send_button(Factory.mouse_left_button_down, at, global)


func mouse_left_button_up(at: Variant = null, global: Variant = null) -> Variant:
	return _send_button(Factory.mouse_left_button_up, at, global)


func mouse_right_button_down(at: Variant = null, global: Variant = null) -> Variant:
	return _send_button(Factory.mouse_right_button_down, at, global)


func mouse_right_button_up(at: Variant = null, global: Variant = null) -> Variant:
	return _send_button(Factory.mouse_right_button_up, at, global)


func mouse_double_click(at: Variant = null, global: Variant = null) -> Variant:
	return _send_button(Factory.mouse_double_click, at, global)


## A whole click, with a pause on each side for the engine to act on it.
func mouse_left_click_at(at: Vector2, duration: Variant = "5f") -> Variant:
	return wait_frames(1).mouse_left_button_down(at).hold_for(duration).wait_frames(10)


func mouse_motion(at: Variant, global: Variant = null) -> Variant:
	mouse_set_position(at, global)
	return send_event(_motion())


func mouse_relative_motion(offset: Vector2, velocity: Vector2 = Vector2.ZERO) -> Variant:
	var event: InputEventMouseMotion = Factory.mouse_relative_motion(offset, _motion(), velocity)
	mouse_set_position(event.position, event.global_position)
	return send_event(event)


## Sets where the next event starts from, and sends nothing.
func mouse_set_position(at: Variant, global: Variant = null) -> Variant:
	if at != null:
		_position = at
	if global != null:
		_global_position = global
	return self


func clear() -> void:
	super()
	mouse_set_position(Vector2.ZERO, Vector2.ZERO)


func _send_button(make: Callable, at: Variant, global: Variant) -> Variant:
	mouse_set_position(at, global)
	return send_event(make.call(_position, _global_position))


## A move to the current position, with the buttons that will be down by the time it is sent.
func _motion() -> InputEventMouseMotion:
	var motion: InputEventMouseMotion = Factory.mouse_motion(_position, _global_position)
	var earlier: Array = _held.values()
	for pause: Wait in _waits:
		earlier.append_array(pause.events)
	for event: InputEvent in earlier:
		if event is InputEventMouseButton:
			var bit: int = 1 << (event.button_index - 1)
			motion.button_mask = (
				motion.button_mask | bit if event.pressed else motion.button_mask & ~bit
			)
	return motion
