extends Node
## An autoload for the empty project, which prints the 99th percentile of its frames for `frames`.

const FrameClock := preload("frame_clock.gd")
const FRAMES: int = 1800


func _ready() -> void:
	get_window().size = Vector2i(1920, 1080)
	var clock: FrameClock = FrameClock.new()
	var times: Array[int] = []
	for _frame: int in FRAMES:
		await get_tree().process_frame
		times.append(clock.end_frame())
	times.sort()
	print("slow %d" % times[FRAMES * 99 / 100])
	get_tree().quit()
