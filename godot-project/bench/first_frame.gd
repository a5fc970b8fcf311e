extends Node
## An autoload for the `start` benchmark. It prints the time and the resident kilobytes once the
## main scene has been through a whole frame, and quits.


func _ready() -> void:
	for _start_of_frame: int in 2:
		await get_tree().process_frame
	print("drawn %.6f" % Time.get_unix_time_from_system())
	var status: FileAccess = FileAccess.open("/proc/self/status", FileAccess.READ)
	while not status.eof_reached():
		var line: String = status.get_line()
		if line.begins_with("VmRSS:"):
			print("resident %d" % line.to_int())
	get_tree().quit()
