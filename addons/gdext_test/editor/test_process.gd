@tool
extends Node
## Runs the tests in another Godot, so that a hang or a crash can't take the editor with it.

signal printed(line: String)
signal reported(result: Dictionary)
signal ended(exit_code: int)

const Report := preload("../running/report.gd")
const UserData := preload("../running/user_data.gd")

const RUNNER: String = "res://addons/gdext_test/run.gd"
const READ_SIZE: int = 65536

var _pid: int = -1
## For each pipe, the bytes of a line that hasn't ended yet.
var _unread: Dictionary[FileAccess, PackedByteArray] = {}


func _ready() -> void:
	set_process(false)


func _exit_tree() -> void:
	if is_running():
		OS.kill(_pid)
		_pid = -1


func _process(_delta: float) -> void:
	if not is_running():
		return
	var has_ended: bool = not OS.is_process_running(_pid)
	_read_pipes()
	if has_ended:
		_end(OS.get_process_exit_code(_pid))


func is_running() -> bool:
	return _pid >= 0


func start(engine_arguments: Array, options: Array) -> void:
	var arguments: Array = ["--path", ProjectSettings.globalize_path("res://")] + engine_arguments
	arguments += ["--script", RUNNER, "--", "--json"] + options
	var folder: String = ProjectSettings.globalize_path(UserData.DEFAULT_FOLDER)
	OS.set_environment(UserData.FOLDER_VARIABLE, folder)
	var child: Dictionary = OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	if child.is_empty():
		printed.emit("%s could not be started." % OS.get_executable_path())
		ended.emit(1)
		return
	_pid = child["pid"]
	_unread = {child["stdio"]: PackedByteArray(), child["stderr"]: PackedByteArray()}
	set_process(true)


func stop() -> void:
	if is_running():
		OS.kill(_pid)
		_read_pipes()
		_end(-1)


func _end(exit_code: int) -> void:
	_pid = -1
	_unread.clear()
	set_process(false)
	ended.emit(exit_code)


func _read_pipes() -> void:
	for pipe: FileAccess in _unread:
		var bytes: PackedByteArray = _unread[pipe]
		var more: PackedByteArray = pipe.get_buffer(READ_SIZE)
		bytes.append_array(more)
		var whole: int = bytes.rfind(ord("\n")) + 1
		_unread[pipe] = bytes.slice(whole)
		if whole > 0:
			for line: String in bytes.slice(0, whole - 1).get_string_from_utf8().split("\n"):
				_take_line(line.trim_suffix("\r"))


func _take_line(line: String) -> void:
	var json: JSON = JSON.new()
	if line.begins_with(Report.JSON_MARK) and json.parse(line.trim_prefix(Report.JSON_MARK)) == OK:
		reported.emit(json.data)
	else:
		printed.emit(line)
