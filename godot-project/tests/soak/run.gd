extends SceneTree
## `cargo xtask soak`. The arguments are the number of inputs and the seed.

const ErrorLog = preload("res://addons/gdext_test/error_log.gd")
const InputDriver = preload("res://addons/gdext_test/input_driver.gd")
const Memory = preload("res://tools/memory.gd")
const Soak = preload("res://tests/soak/soak.gd")

const ROUNDS = 20
## Caches fill during the first half, so the second is compared with its end.
const ALLOWED_GROWTH = 1.05

var _controls_added = 0


func _initialize():
	var errors = ErrorLog.new()
	OS.add_logger(errors)
	node_added.connect(func(node): _controls_added += int(node is Control))
	await process_frame
	var arguments = OS.get_cmdline_user_args()
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	var soak = Soak.new(game, InputDriver.new(), int(arguments[1]))

	var readings = []
	print("| Inputs | Nodes | Orphans | Objects | Engine MB | All MB | Godot's leak | Held free |")
	print("|", " --- |".repeat(8))
	for _round in ROUNDS:
		await soak.play_a_round(ceili(float(arguments[0]) / ROUNDS))
		var held_free = _held_free()
		readings.append(_reading(held_free))
		var given = soak.visits.values().reduce(func(sum, count): return sum + count)
		var row = [given] + readings[-1].values() + _engines_leak().values() + [held_free]
		print("| %d | %d | %d | %d | %.1f | %.1f | %.1f, %.1f | %.1f |" % row)
	soak.tidy()

	var problems = soak.problems + Array(errors.take_all())
	problems += soak.unvisited().map(func(screen): return screen + " was never reached")
	for measure in readings[-1]:
		var values = readings.map(func(reading): return reading[measure])
		if _floor(values) > _floor(values.slice(0, ROUNDS / 2)) * ALLOWED_GROWTH:
			problems.append(measure + " grew")
	print("\nInputs by screen: ", soak.visits, "\nsoak: ", problems.slice(0, 20) if problems else "ok")
	OS.remove_logger(errors)
	quit(mini(problems.size(), 1))


## The engine's caches fill and empty from round to round. A leak is what is never given back.
func _floor(values):
	return values.slice(-ROUNDS / 4).min()


func _reading(held_free):
	var leak = _engines_leak()
	return {
		"nodes": Performance.get_monitor(Performance.OBJECT_NODE_COUNT),
		"orphans": Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT),
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"engine memory": Performance.get_monitor(Performance.MEMORY_STATIC) / 1e6 - leak.reserved,
		"memory": Memory.allocated_megabytes() - leak.resident - held_free,
	}


## The megabytes that the allocator keeps for later, from `rust/heap_probe` where that is loaded.
func _held_free():
	var file = OS.get_environment("HEAP_PROBE_FILE")
	if not file:
		return 0.0
	DirAccess.remove_absolute(file)
	for _try in 500:
		if FileAccess.file_exists(file):
			return FileAccess.get_file_as_string(file).to_int() / 1e6
		OS.delay_msec(10)
	push_error("the heap probe did not answer")
	return 0.0


## In megabytes. Without screen-reader support, Godot 4.6 never takes a control off its list of
## accessibility changes. That is a hash set of 20 bytes a slot, which doubles when 3/4 full.
## 12 of those bytes are in arrays that fill from the front, and take no memory until written.
func _engines_leak():
	if is_accessibility_supported():
		return {"reserved": 0.0, "resident": 0.0}
	var slots = 3
	while slots * 0.75 < _controls_added:
		slots *= 2
	return {"reserved": slots * 20 / 1e6, "resident": (slots * 8 + _controls_added * 12) / 1e6}
