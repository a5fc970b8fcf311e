extends RefCounted


## Includes Rust's memory, which the engine doesn't count.
static func resident_megabytes() -> float:
	var output: Array = []
	OS.execute("ps", ["-o", "rss=", "-p", str(OS.get_process_id())], output)
	return str(output[0]).to_float() / 1e3 if output else NAN


## The part of that which was allocated. The rest is mapped from files, and the system takes it back
## and returns it as it likes. Only Linux tells them apart.
static func allocated_megabytes() -> float:
	var allocated: float = _status("RssAnon")
	return resident_megabytes() if is_nan(allocated) else allocated


## The most that has ever been resident. Only Linux says.
static func peak_megabytes() -> float:
	return _status("VmHWM")


static func _status(key: String) -> float:
	var status: FileAccess = FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line: String = status.get_line()
		if line.begins_with(key + ":"):
			return line.to_int() / 1e3
	return NAN
