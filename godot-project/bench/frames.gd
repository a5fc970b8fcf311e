extends SceneTree
## What a frame costs on each screen while a brisk player gives it two random inputs a second.

const InputDriver := preload("res://addons/gdext_test/input_driver.gd")
const Monkey := preload("res://tests/soak/monkey.gd")
const Stages := preload("res://tools/stages.gd")

const STAGES: Array[String] = [
	"title",
	"outset",
	"creation",
	"opening",
	"sky_realm",
	"surface_party",
	"battle_crowded",
	"event",
	"offer_rewards",
	"character_veteran",
	"camp",
	"ending",
	"saves",
	"mods",
	"settings",
	"tabletop_manager",
	"tabletop_core",
	"tabletop_veteran",
]
const FRAMES: int = 9000
const FRAMES_BETWEEN_INPUTS: int = 30
## A screen that has been left shows nothing new, so it is put on afresh this often.
const FRAMES_IN_A_VISIT: int = 900
const BUDGET_MICROSECONDS: float = 1e6 / 60
const ALLOWED_SHARE: float = 0.1

var _driver: TimedDriver = TimedDriver.new()
var _first: Probe = Probe.new()
var _last: Probe = Probe.new()


class TimedDriver:
	extends InputDriver
	var spent: int = 0

	func _dispatch(event: InputEvent) -> void:
		var started: int = Time.get_ticks_usec()
		super(event)
		spent += Time.get_ticks_usec() - started


class Stopwatch:
	extends RefCounted
	var _handler: Callable
	var _driver: TimedDriver

	func _init(handler: Callable, driver: TimedDriver) -> void:
		_handler = handler
		_driver = driver

	func run(...arguments: Array) -> void:
		var started: int = Time.get_ticks_usec()
		_handler.callv(arguments)
		_driver.spent += Time.get_ticks_usec() - started


class Probe:
	extends Node
	signal reached
	var time: int = 0

	func _process(_delta: float) -> void:
		time = Time.get_ticks_usec()
		reached.emit()


func _initialize() -> void:
	await process_frame
	root.size = Vector2i(1920, 1080)
	_first.process_priority = -1
	_last.process_priority = 1
	root.add_child(_first)
	root.add_child(_last)
	var misses: int = 0
	print("| Screen | Median, µs | 99th percentile, µs | Share of a frame | Worst, µs |")
	print("|", " --- |".repeat(5))
	for stage: String in STAGES:
		var costs: Array[int] = []
		while costs.size() < FRAMES:
			costs += await _visit(stage, costs.size())
		costs.sort()
		var slow: int = costs[costs.size() * 99 / 100]
		var share: float = slow / BUDGET_MICROSECONDS
		misses += int(share >= ALLOWED_SHARE)
		print("| %s | %d | %d | %.3f | %d |" % [stage, costs[FRAMES / 2], slow, share, costs[-1]])
	quit(mini(misses, 1))


## Each frame's time in our handlers and `process`, with every engine call that they make.
func _visit(stage: String, from_seed: int) -> Array[int]:
	var settings: GameSettings = root.get_node("Session").settings
	var style: String = settings.style
	var screen: Control = await Stages.put_on(stage, root)
	Monkey.keep_from_files(screen)
	for node: Node in [screen] + screen.find_children("*", "", true, false):
		if ClassDB.class_get_api_type(node.get_class()) == ClassDB.API_EXTENSION:
			node.get_incoming_connections().map(_time_if_deferred.bind(node))
	var monkey: Monkey = Monkey.new(_driver, root, from_seed)
	var costs: Array[int] = []
	for frame: int in FRAMES_IN_A_VISIT:
		if frame % FRAMES_BETWEEN_INPUTS == 1 and frame < FRAMES_IN_A_VISIT - FRAMES_BETWEEN_INPUTS:
			monkey.act()
		await _last.reached
		costs.append(_driver.spent + _last.time - _first.time)
		_driver.spent = 0
	_driver.release_all()
	screen.queue_free()
	await process_frame
	settings.style = style
	settings.text_size = 100
	settings.reduced_motion = false
	settings.reset_keys()
	return costs


## A deferred handler runs outside the input that caused it, and so needs a stopwatch of its own.
func _time_if_deferred(link: Dictionary, node: Node) -> void:
	var handler: Callable = link.callable
	if link.flags != CONNECT_DEFERRED or handler.is_custom():
		return
	var source: Signal = link.signal
	var stopwatch: Stopwatch = Stopwatch.new(handler, _driver)
	node.set_meta("stopwatch_%d" % absi(stopwatch.get_instance_id()), stopwatch)
	source.disconnect(handler)
	source.connect(stopwatch.run, CONNECT_DEFERRED)
