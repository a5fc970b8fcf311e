extends RefCounted
## Ends the run when the main thread is stuck in a loop, where no timeout on that thread can fire.

const Report := preload("report.gd")

## The runner's own timeout comes first, so that a test that merely waits doesn't end the run.
const GRACE_SECONDS: float = 2.0

var _deadline: float = INF
var _is_running: bool = false
var _lock: Mutex = Mutex.new()
var _report: Report
var _suite: String
var _test: String
var _thread: Thread = Thread.new()


func _init(report: Report) -> void:
	_report = report


func start() -> void:
	_is_running = true
	_thread.start(_keep_watch)


func stop() -> void:
	_is_running = false
	_thread.wait_to_finish()


func watch(suite: String, test: String, seconds: float) -> void:
	_lock.lock()
	_suite = suite
	_test = test
	_deadline = Time.get_ticks_msec() + (seconds + GRACE_SECONDS) * 1000.0
	_lock.unlock()


func _keep_watch() -> void:
	while _is_running:
		OS.delay_msec(50)
		_lock.lock()
		if Time.get_ticks_msec() > _deadline:
			_report.add_failure(_suite, _test, "it hung without yielding, so the run was stopped")
			_report.finish()
			OS.kill(OS.get_process_id())
		_lock.unlock()
