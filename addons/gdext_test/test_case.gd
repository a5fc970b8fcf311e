class_name GdextTest
extends "signal_assertions.gd"
## The base of a test script: a file named `test_*.gd` whose `test_*` methods are its tests.

const ErrorLog := preload("error_log.gd")
const InputDriver := preload("input_driver.gd")

const DEFAULT_WINDOW: Vector2i = Vector2i(1920, 1080)

## Set by the runner.
var error_log: ErrorLog
## Sends real mouse, touch, key and gamepad events.
var input: InputDriver = InputDriver.new()

var _autofreed: Array[Node] = []


func _enter_tree() -> void:
	get_window().size = DEFAULT_WINDOW


func before_all() -> void:
	pass


func before_each() -> void:
	pass


func after_each() -> void:
	pass


func after_all() -> void:
	pass


## Frees `node` after the test.
func autofree(node: Node) -> Node:
	_autofreed.append(node)
	return node


func add_child_autofree(node: Node) -> Node:
	add_child(node)
	return autofree(node)


## Adds a screen to a window of this size, and waits until it is laid out.
func mount(screen: Node, size: Vector2i = DEFAULT_WINDOW) -> Node:
	get_window().size = size
	add_child_autofree(screen)
	await wait_frames(6)
	return screen


func wait_frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


## Game time, which runs ahead of the clock under `--fixed-fps`.
func wait_seconds(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


## False if `condition` still doesn't hold after `max_seconds` of game time.
func wait_until(condition: Callable, max_seconds: float) -> bool:
	var timer: SceneTreeTimer = get_tree().create_timer(max_seconds)
	while not condition.call() and timer.time_left > 0.0:
		await get_tree().process_frame
	return condition.call()


## False if the signal didn't come within `max_seconds` of game time.
func wait_for_signal(awaited: Signal, max_seconds: float) -> bool:
	var emissions: Array = []
	awaited.connect(
		func(...arguments: Array) -> void: emissions.append(arguments), CONNECT_ONE_SHOT
	)
	return await wait_until(func() -> bool: return not emissions.is_empty(), max_seconds)


## An error containing `text` was logged, and is expected: it no longer fails the test.
func assert_engine_error(text: String, note: String = "") -> void:
	_check(error_log.take_matching(text).size() > 0, 'no error contains "%s"' % text, note)


## For the runner: the nodes to free.
func take_autofreed() -> Array[Node]:
	var taken: Array[Node] = _autofreed
	_autofreed = []
	return taken


## For the runner: undoes what a test did to the window, the input state and signals.
func restore_engine() -> void:
	clear_signal_watcher()
	input.release_all()
	get_window().content_scale_factor = 1.0
	get_window().size = DEFAULT_WINDOW
