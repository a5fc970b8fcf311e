class_name GdextTest
extends "gut_test.gd"
## A `GutTest` for screens. It adds real input and a window of a known size, and it is judged more
## strictly: a test fails if it makes no assertion or leaves any node behind.

const InputDriver := preload("input_driver.gd")

const DEFAULT_WINDOW: Vector2i = Vector2i(1920, 1080)

## The errors that have been logged. Those that a test takes from it don't fail the test.
var error_log: GutRun.ErrorTracker:
	get:
		return gut.error_tracker
## Sends real mouse, touch, key and gamepad events.
var input: InputDriver = InputDriver.new()


func _enter_tree() -> void:
	get_window().size = DEFAULT_WINDOW


## Adds a screen to a window of this size, and waits until it is laid out.
func mount(screen: Node, size: Vector2i = DEFAULT_WINDOW) -> Node:
	get_window().size = size
	add_child_autofree(screen)
	await wait_frames(6)
	return screen


## The narrower return type lets `:=` infer one.
func autofree(thing: Variant) -> Object:
	return super(thing)


## Counts drawn frames, where GUT's counts physics frames.
func wait_frames(count: int, _note: Variant = "") -> void:
	for _frame: int in count:
		await get_tree().process_frame


func _gut_is_gdext() -> bool:
	return true


func _gut_restore() -> void:
	super()
	input.release_all()
	get_window().content_scale_factor = 1.0
	get_window().size = DEFAULT_WINDOW
