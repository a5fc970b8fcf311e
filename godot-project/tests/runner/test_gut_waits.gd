extends GutTest
## The waits, and the input sender that is timed like them.

signal rang

var _events = []


func _input(event):
	_events.append(event)


func before_each():
	_events.clear()


func test_whole_frames_and_seconds_are_waited():
	await wait_physics_frames(3)
	assert_eq(get_elapsed_physics_frames(), 4, "three have run, and a fourth has begun")
	reset_start_times()
	await wait_seconds(0.5)
	assert_between(get_elapsed_physics_frames(), 30, 31)
	reset_start_times()
	await wait_process_frames(4)
	assert_between(get_elapsed_process_frames(), 4, 5)


func test_a_signal_comes_in_time_or_not():
	get_tree().create_timer(0.2).timeout.connect(rang.emit)
	assert_false(await wait_for_signal(rang, 0.1))
	assert_true(did_wait_timeout())
	assert_true(await wait_for_signal(rang, 1, "the bell"))
	assert_false(did_wait_timeout())
	assert_signal_emit_count(rang, 1)


func test_conditions_are_tried_at_their_interval():
	var tries = []
	var count_try = func():
		tries.append(0)
		return tries.size() >= 3
	assert_true(await wait_until(count_try, 5, 0.25))
	assert_between(get_elapsed_physics_frames(), 44, 50)
	assert_false(await wait_while(count_try, 0.1, "a note"))
	assert_false(await wait_until(func(): return 1, 0.1), "only true will do")
	assert_true(await wait_while(func(): return false, 0.1))


func test_a_sender_keeps_to_its_timing():
	var sender = InputSender.new(self)
	sender.key_down("a").hold_for("3f").wait(0.1).action_down("ui_up")
	assert_eq([_events.size(), sender.is_key_pressed(KEY_A), sender.is_idle()], [1, true, false])
	await sender.idle
	assert_between(get_elapsed_physics_frames(), 8, 11)
	sender.release_all()
	assert_eq(_events.map(func(event): return event.pressed), [true, false, true, false])


func test_a_sender_tracks_the_mouse():
	var sender = GutInputSender.new(self)
	sender.mouse_left_button_down(Vector2(5, 5)).mouse_relative_motion(Vector2(1, 2))
	sender.mouse_left_button_up()
	assert_eq(
		[_events[1].button_mask, _events[2].position], [MOUSE_BUTTON_MASK_LEFT, Vector2(6, 7)]
	)


func test_a_sender_drives_the_engine_and_can_be_cleared():
	var sender = InputSender.new(Input)
	sender.set_auto_flush_input(true)
	sender.send_event(InputFactory.action_down("ui_up"))
	assert_true(Input.is_action_pressed("ui_up"))
	sender.release_all().wait_frames(1).action_down("ui_up").clear()
	await wait_physics_frames(3)
	assert_false(Input.is_action_pressed("ui_up"))
