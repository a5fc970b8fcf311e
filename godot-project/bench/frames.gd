extends Node
## An autoload that times whole frames on each screen, from the change of screen on, while a brisk
## player gives two random inputs a second. Its argument is the empty project's 99th percentile.

const FrameClock := preload("frame_clock.gd")
const InputDriver := preload("res://addons/gdext_test/input_driver.gd")
const Monkey := preload("res://tests/soak/monkey.gd")
const Tour := preload("res://tests/soak/tour.gd")

const FRAMES_IN_A_VISIT: int = 900
const FRAMES_BETWEEN_INPUTS: int = 30
const ALLOWED_SLOW_MICROSECONDS: int = 4000
const ALLOWED_WORST_MICROSECONDS: int = 33_000

var _clock: FrameClock = FrameClock.new()
var _input: InputDriver = InputDriver.new()
var _tour: Tour
## Every frame of each visit, from the change of screen on, by the name of its row.
var _times: Dictionary[String, Array] = {}
var _most_draw_calls: Dictionary[String, int] = {}
## The row that frames are recorded in, if any.
var _row: String = ""


## A player's search for something to press is no part of the game's frame.
class UntimedMonkey:
	extends Monkey
	var clock: FrameClock

	func _pressable_controls() -> Array:
		var started: int = clock.now()
		var controls: Array = super()
		clock.own_microseconds += clock.now() - started
		return controls


func _ready() -> void:
	await get_tree().process_frame
	_tour = Tour.new(get_tree().current_scene, _input)
	get_tree().process_frame.connect(_record_frame)
	var monkey: UntimedMonkey = UntimedMonkey.new(_input, get_window(), 1)
	monkey.clock = _clock
	for place: String in Tour.PLACES:
		await _visit(place, monkey)
	_tour.tidy()
	var is_met: bool = _report(OS.get_cmdline_user_args()[0].to_int())
	for problem: String in _tour.problems:
		print(problem)
	get_tree().quit(0 if is_met and not _tour.problems else 1)


func _visit(place: String, monkey: Monkey) -> void:
	var buttons: PackedStringArray = Tour.PLACES[place][1].rsplit(" ", true, 1)
	await _tour.set_up(Tour.PLACES[place][0])
	get_node("/root/Session").settings.hints = false
	await _tour.press(buttons[0] if buttons.size() > 1 else "")
	# The last change of screen is over by then, and no news has yet covered the button.
	await _tour.wait_frames(15)
	var screen_before: String = _tour.screen_name()
	_row = place
	await _tour.press(buttons[-1])
	if _tour.screen_name() == screen_before:
		_tour.problems.append("could not reach " + place)
	var ways_out: Array[Dictionary] = _ways_out()
	ways_out.map(func(way: Dictionary) -> void: way.signal.disconnect(way.callable))
	for _input_given: int in FRAMES_IN_A_VISIT / FRAMES_BETWEEN_INPUTS:
		monkey.act()
		await _tour.wait_frames(FRAMES_BETWEEN_INPUTS)
	_row = ""
	ways_out.map(func(way: Dictionary) -> void: way.signal.connect(way.callable))
	await _tour.go_home()


## The connections by which the screen asks the game for another.
func _ways_out() -> Array[Dictionary]:
	var screen: Node = get_tree().current_scene.get_child(-1)
	var connections: Array[Dictionary] = []
	for emitted: Dictionary in ClassDB.class_get_signal_list(screen.get_class(), true):
		connections += screen.get_signal_connection_list(emitted.name)
	return connections


func _record_frame() -> void:
	var spent: int = _clock.end_frame()
	if _row:
		_times.get_or_add(_row, []).append(spent)
		var calls: float = Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)
		_most_draw_calls[_row] = maxi(_most_draw_calls.get(_row, 0), int(calls))


## Prints a row for each screen, and says whether all meet the targets.
func _report(empty_slow: int) -> bool:
	var is_met: bool = true
	print(
		"| Screen | Median, ms | 99th percentile, ms | Ratio to empty | Worst, ms |",
		" Most draw calls |\n|",
		" --- |".repeat(6)
	)
	print("| Empty project | | %.2f | | | |" % (empty_slow / 1e3))
	for screen: String in _times:
		var times: Array = _times[screen]
		times.sort()
		var slow: int = times[times.size() * 99 / 100]
		is_met = is_met and slow <= ALLOWED_SLOW_MICROSECONDS
		is_met = is_met and times[-1] <= ALLOWED_WORST_MICROSECONDS
		var row: Array = [screen, times[times.size() / 2] / 1e3, slow / 1e3]
		row += [float(slow) / empty_slow, times[-1] / 1e3, _most_draw_calls[screen]]
		print("| %s | %.2f | %.2f | %.1f | %.1f | %d |" % row)
	return is_met
