extends SceneTree
## `cargo xtask soak`. The arguments are the number of inputs, the seed, and how many megabytes to
## leak on purpose in each round.

const ErrorLog = preload("res://addons/gdext_test/error_log.gd")
const InputDriver = preload("res://addons/gdext_test/input_driver.gd")
const Memory = preload("res://tools/memory.gd")
const Soak = preload("res://tests/soak/soak.gd")
const Trend = preload("res://tests/soak/trend.gd")

const ROUNDS = 20

var _leaked = []


func _initialize():
	var errors = ErrorLog.new()
	OS.add_logger(errors)
	await process_frame
	var arguments = OS.get_cmdline_user_args()
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	var soak = Soak.new(game, InputDriver.new(), int(arguments[1]))

	var readings = []
	print("| Inputs | Nodes | Objects | Resident MB | Controls made |\n|", " --- |".repeat(5))
	for _round in ROUNDS:
		await soak.play_a_round(ceili(float(arguments[0]) / ROUNDS))
		_leak(float(arguments[2]))
		readings.append(_reading())
		var given = soak.visits.values().reduce(func(sum, count): return sum + count)
		var row = [given] + readings[-1].values() + [soak.controls_made]
		print("| %d | %d | %d | %.1f | %d |" % row)
	soak.tidy()

	var problems = soak.problems + Array(errors.take_all()) + Trend.complaints(readings)
	problems += soak.unvisited().map(func(screen): return screen + " was never reached")
	var gain = Trend.gain_per_round(readings.map(func(reading): return reading.megabytes))
	print("\nResident memory gained %.2f MB a round.\nInputs by screen: %s" % [gain, soak.visits])
	print("soak: ", problems.slice(0, 20) if problems else "ok")
	OS.remove_logger(errors)
	quit(mini(problems.size(), 1))


## Nodes that are out of the tree, spare or leaked, count among the objects.
func _reading():
	return {
		"nodes": Performance.get_monitor(Performance.OBJECT_NODE_COUNT),
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"megabytes": Memory.allocated_megabytes(),
	}


## In small pieces, as a real leak is, so that it could hide in whatever the allocator holds free.
func _leak(megabytes):
	for _piece in int(megabytes * 1000):
		var bytes = PackedByteArray()
		bytes.resize(1000)
		bytes.fill(1)
		_leaked.append(bytes)
