extends RefCounted
## The half of `GutInputSender` that times events and delivers them. Most methods return the
## sender, so that calls can be chained.

## Everything that was waiting has been sent.
signal idle

const Factory := preload("input_factory.gd")

## Moves the real pointer along with each mouse event.
var mouse_warp: bool = false
## GUT draws a pointer when this is set. Here nothing is drawn.
var draw_mouse: bool = true

var _flushes: bool = false
## The event that pressed each key, action or mouse button that is still down.
var _held: Dictionary[String, InputEvent] = {}
var _last_event: InputEvent
var _receivers: Array = []
var _waits: Array[Wait] = []


## A pause, and the events that follow it.
class Wait:
	var events: Array[InputEvent] = []
	var frames: int
	var seconds: float


## A receiver is `Input`, or an object whose input methods are called directly.
func _init(receiver: Object = null) -> void:
	if receiver:
		add_receiver(receiver)


func add_receiver(receiver: Object) -> void:
	_receivers.append(receiver)


func get_receivers() -> Array:
	return _receivers


func get_auto_flush_input() -> bool:
	return _flushes


## Makes `Input` act on each event at once, and not at the next frame.
func set_auto_flush_input(flushes: bool) -> void:
	_flushes = flushes


func is_idle() -> bool:
	return _waits.is_empty()


func is_key_pressed(key: Variant) -> bool:
	return _name_of(Factory.key_up(key)) in _held


func is_action_pressed(action: StringName) -> bool:
	return _name_of(Factory.action_up(action)) in _held


func is_mouse_button_pressed(button: int) -> bool:
	return _name_of(Factory.new_mouse_button_event(Vector2.ZERO, null, false, button)) in _held


func send_event(event: InputEvent) -> Variant:
	_last_event = event
	if is_idle():
		_deliver(event)
	else:
		_waits.back().events.append(event)
	return self


## `duration` is a number of seconds, or text such as "1.5s" or "3f" for physics frames.
func wait(duration: Variant) -> Variant:
	if duration is String and duration.to_lower().ends_with("f"):
		return wait_frames(duration.to_int())
	return wait_secs(float(duration))


func wait_frames(frames: int) -> Variant:
	return _queue(frames, 0.0)


func wait_secs(seconds: float) -> Variant:
	return _queue(0, seconds)


## Lets go of what the last event pressed, after `duration`.
func hold_for(duration: Variant) -> Variant:
	if _last_event and _last_event.is_pressed():
		var release: InputEvent = _release_of(_last_event)
		wait(duration)
		send_event(release)
	return self


func hold_frames(frames: int) -> Variant:
	return hold_for("%df" % frames)


func hold_seconds(seconds: float) -> Variant:
	return hold_for(seconds)


func release_all() -> Variant:
	for press: InputEvent in _held.values():
		_deliver(_release_of(press))
	return self


## Forgets what is waiting and what is held. It sends nothing.
func clear() -> void:
	_waits.clear()
	_held.clear()
	_last_event = null


func _queue(frames: int, seconds: float) -> Variant:
	var added: Wait = Wait.new()
	added.frames = frames
	added.seconds = seconds
	_waits.append(added)
	if _waits.size() == 1:
		_sit_out(added)
	return self


func _sit_out(pause: Wait) -> void:
	var tree: SceneTree = Engine.get_main_loop()
	if pause.seconds > 0.0:
		await tree.create_timer(pause.seconds).timeout
	else:
		for _frame: int in maxi(pause.frames, 1):
			await tree.physics_frame
	if pause not in _waits:
		return
	for event: InputEvent in pause.events:
		_deliver(event)
	_waits.erase(pause)
	if is_idle():
		idle.emit()
	else:
		_sit_out(_waits[0])


func _deliver(event: InputEvent) -> void:
	if not event.is_pressed():
		_held.erase(_name_of(event))
	elif _name_of(event):
		_held[_name_of(event)] = event
	if mouse_warp and event is InputEventMouse:
		DisplayServer.warp_mouse(event.position)
	for receiver: Variant in _receivers:
		if is_same(receiver, Input):
			_deliver_to_engine(event)
		elif is_instance_valid(receiver):
			_deliver_to(receiver, event)


func _deliver_to_engine(event: InputEvent) -> void:
	Input.parse_input_event(event)
	if event is InputEventAction and event.pressed:
		Input.action_press(event.action, event.strength)
	elif event is InputEventAction:
		Input.action_release(event.action)
	if _flushes:
		Input.flush_buffered_events()


static func _deliver_to(receiver: Object, event: InputEvent) -> void:
	if receiver.has_method(&"_input"):
		receiver.call(&"_input", event)
	if receiver.has_signal(&"gui_input"):
		receiver.emit_signal(&"gui_input", event)
	for method: StringName in [&"_gui_input", &"_unhandled_input"]:
		if receiver.has_method(method):
			receiver.call(method, event)


static func _release_of(press: InputEvent) -> InputEvent:
	var release: InputEvent = press.duplicate()
	release.set(&"pressed", false)
	release.set(&"echo", false)
	return release


static func _name_of(event: InputEvent) -> String:
	if event is InputEventKey:
		return "key %d" % event.keycode
	if event is InputEventAction:
		return "action " + event.action
	if event is InputEventMouseButton or event is InputEventJoypadButton:
		return "%s %d" % [event.get_class(), event.button_index]
	return ""
