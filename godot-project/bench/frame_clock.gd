extends RefCounted
## Times each whole frame on the main thread, and keeps the frames at 60 a second.

const FRAME_MICROSECONDS: int = 16_667

## Time in this frame that the benchmark itself has spent.
var own_microseconds: int = 0
var _schedule: FileAccess = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
var _frame_started: int = now()


func _init() -> void:
	# Xlib spins here until its own thread has run, so that thread must be able to take the core.
	OS.execute("renice", ["-n", "19", "-p", str(OS.get_process_id())])


## Microseconds, on a clock that stops while this thread waits for another to leave it a core.
func now() -> int:
	_schedule.seek(0)
	var waited_nanoseconds: int = _schedule.get_line().get_slice(" ", 1).to_int()
	return Time.get_ticks_usec() - waited_nanoseconds / 1000


## Returns the microseconds since the last call, and waits for what is left of that frame.
func end_frame() -> int:
	var spent: int = now() - _frame_started - own_microseconds
	# A virtual machine can take milliseconds to wake a core that has slept, so this stays busy.
	var due: int = Time.get_ticks_usec() + FRAME_MICROSECONDS - spent
	while Time.get_ticks_usec() < due:
		pass
	own_microseconds = 0
	_frame_started = now()
	return spent
