extends RefCounted


## Includes Rust's memory, which the engine doesn't count.
static func resident_megabytes() -> float:
	var output: Array = []
	OS.execute("ps", ["-o", "rss=", "-p", str(OS.get_process_id())], output)
	return str(output[0]).to_float() / 1e3 if output else NAN
