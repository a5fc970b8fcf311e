extends "doubling.gd"
## Waiting, and measuring it. Seconds are game time, which runs ahead under `--fixed-fps`.
## Await each wait. Its note is printed at log level 2.

var _gut_did_time_out: bool = false
var _gut_started: Dictionary[String, int] = {}


func wait_seconds(seconds: float, note: Variant = "") -> void:
	_gut_begin_wait(note)
	if _gut_is_gdext():
		await _gut_timer(seconds).timeout
	else:
		# A timer would let one more physics step run than GUT does.
		var elapsed: float = 0.0
		while elapsed == 0.0 or elapsed < seconds:
			await _gut_tree().physics_frame
			elapsed += _gut_tree().root.get_physics_process_delta_time()
	_gut_did_time_out = true


## Waits until this many whole frames have run.
func wait_process_frames(count: int, note: Variant = "") -> void:
	await _gut_wait_frames(_gut_tree().process_frame, count, note)


func wait_idle_frames(count: int, note: Variant = "") -> void:
	await wait_process_frames(count, note)


func wait_physics_frames(count: int, note: Variant = "") -> void:
	await _gut_wait_frames(_gut_tree().physics_frame, count, note)


## False if the signal didn't come in time. The signal's object is watched from now on.
func wait_for_signal(awaited: Signal, max_seconds: float, note: Variant = "") -> bool:
	watch_signals(awaited.get_object())
	var emissions: Array = _gut_emitted(awaited)
	var before: int = emissions.size()
	if await wait_until(func() -> bool: return emissions.size() > before, max_seconds, note):
		# What the signal set off, such as a `queue_free`, gets a frame to finish.
		await wait_process_frames(1)
		_gut_did_time_out = false
	return not _gut_did_time_out


## False if `condition` wasn't true in time. Then come the seconds between tries, a note, or both.
func wait_until(
	condition: Callable, max_seconds: float, interval: Variant = "", note: Variant = ""
) -> bool:
	return await _gut_poll(condition, true, max_seconds, interval, note)


## False if `condition` was still true when the time ran out.
func wait_while(
	condition: Callable, max_seconds: float, interval: Variant = "", note: Variant = ""
) -> bool:
	return await _gut_poll(condition, false, max_seconds, interval, note)


func did_wait_timeout() -> bool:
	return _gut_did_time_out


## The runner calls this just before each test.
func reset_start_times() -> void:
	_gut_started = {
		"usec": Time.get_ticks_usec(),
		"process": Engine.get_process_frames(),
		"physics": Engine.get_physics_frames(),
	}


func get_elapsed_sec() -> float:
	return get_elapsed_usec() / 1e6


func get_elapsed_msec() -> int:
	return int(get_elapsed_usec() / 1e3)


func get_elapsed_usec() -> int:
	return Time.get_ticks_usec() - _gut_started.get("usec", 0)


func get_elapsed_process_frames() -> int:
	return Engine.get_process_frames() - _gut_started.get("process", 0)


func get_elapsed_idle_frames() -> int:
	return get_elapsed_process_frames()


func get_elapsed_physics_frames() -> int:
	return Engine.get_physics_frames() - _gut_started.get("physics", 0)


func _gut_wait_frames(frame_started: Signal, count: int, note: Variant) -> void:
	_gut_begin_wait(note)
	if count < 1:
		gut.logger.error("cannot wait for %d frames: the least is 1" % count)
	for _frame: int in maxi(count, 1) + 1:
		await frame_started
	_gut_did_time_out = true


func _gut_poll(
	condition: Callable, wanted: bool, max_seconds: float, interval: Variant, note: Variant
) -> bool:
	_gut_begin_wait(interval if interval is String else note)
	var gap: float = 0.0 if interval is String else interval
	var timer: SceneTreeTimer = _gut_timer(max_seconds)
	var next_try: float = max_seconds - gap
	if not _gut_is_gdext():
		await _gut_tree().physics_frame
	while true:
		if timer.time_left <= next_try:
			next_try = timer.time_left - gap
			var answer: Variant = condition.call()
			if is_same(answer, true) == wanted:
				return true
		if timer.time_left <= 0.0:
			break
		await (_gut_tree().process_frame if _gut_is_gdext() else _gut_tree().physics_frame)
	_gut_did_time_out = true
	return false


func _gut_begin_wait(note: Variant) -> void:
	_gut_did_time_out = false
	if gut and note:
		gut.logger.info("waiting: %s" % [note])


func _gut_timer(seconds: float) -> SceneTreeTimer:
	return _gut_tree().create_timer(seconds, true, not _gut_is_gdext())


static func _gut_tree() -> SceneTree:
	return Engine.get_main_loop()
