extends SceneTree
## Holds a key down on the real sky map, and compares its costs after 100 chunks and after 10,000.

const Memory := preload("res://tools/memory.gd")
const Samples := preload("res://tools/samples.gd")

const ALLOWED_RATIO: float = 1.1
const FRAMES_MEASURED: int = 12000
## Between measurements, each frame runs this many times the ticks.
const FAST_FORWARD: float = 14.0

var _state: GameState = Samples.new_campaign("Maren")


func _initialize() -> void:
	await process_frame
	_state.send({"set_difficulty": "gentle"})
	root.size = Vector2i(1920, 1080)
	_open_the_sky()
	await _steer_east()

	var early: Dictionary[String, float] = await _measure_after(100)
	var late: Dictionary[String, float] = await _measure_after(10000)
	var misses: int = 0
	print("| Measure | After 100 chunks | After 10,000 | Ratio |\n| --- | --- | --- | --- |")
	for measure: String in early:
		var ratio: float = late[measure] / early[measure]
		misses += int(ratio > ALLOWED_RATIO)
		print("| %s | %.1f | %.1f | %.2f |" % [measure, early[measure], late[measure], ratio])
	quit(mini(misses, 1))


func _open_the_sky() -> void:
	var sky: SkyMap = load("res://scenes/sky/SkyMap.tscn").instantiate()
	sky.state = _state
	sky.interrupted.connect(_resume.bind(sky), CONNECT_DEFERRED)
	root.add_child(sky)


## A sky map stops for good at a story or a battle, so another is opened after it, as the game does.
func _resume(sky: SkyMap) -> void:
	sky.free()
	Samples.see_off_events(_state)
	_open_the_sky()


func _measure_after(chunks: int) -> Dictionary[String, float]:
	Engine.time_scale = FAST_FORWARD
	while _state.fleet_position.x < chunks * WorldGen.CHUNK_SIZE:
		await _sail_one_frame()
	Engine.time_scale = 1.0

	var started: int = Time.get_ticks_usec()
	for _frame: int in FRAMES_MEASURED:
		await _sail_one_frame()
	return {
		"Mean frame, µs": float(Time.get_ticks_usec() - started) / FRAMES_MEASURED,
		"Nodes": Performance.get_monitor(Performance.OBJECT_NODE_COUNT),
		"Engine memory, MB": OS.get_static_memory_usage() / 1e6,
		"Process memory, MB": Memory.resident_megabytes(),
	}


## The ship heaves to when a hunter sets out or a story begins, until the key is pressed again.
func _sail_one_frame() -> void:
	var before: Vector2 = _state.fleet_position
	await process_frame
	if _state.fleet_position == before:
		await _steer_east()


func _steer_east() -> void:
	for is_pressed: bool in [false, true]:
		var steer: InputEventKey = InputEventKey.new()
		steer.physical_keycode = KEY_D
		steer.pressed = is_pressed
		Input.parse_input_event(steer)
		await process_frame
