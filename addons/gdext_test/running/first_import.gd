extends RefCounted
## Until a project is imported, Godot knows neither `GutTest` nor the project's extensions, and a
## running Godot can't learn of them. So the first run imports the project and starts again.

## Set for the second start, so that there is never a third.
const MARK: String = "GDEXT_TEST_IMPORTED"
const STALL_MSEC: int = 120


static func is_needed() -> bool:
	var is_ours: Callable = func(known: Dictionary) -> bool: return known["class"] == &"GutTest"
	return not OS.has_environment(MARK) and not ProjectSettings.get_global_class_list().any(is_ours)


## Returns the exit code of the second run.
static func import_and_run(tree: SceneTree) -> int:
	print("The project has not been imported with gdext_test in it, so that comes first.")
	var godot: String = OS.get_executable_path()
	var arguments: PackedStringArray = ["--path", ProjectSettings.globalize_path("res://")]
	OS.execute(godot, arguments + PackedStringArray(["--headless", "--import"]), [], true)
	if DisplayServer.get_name() == "headless":
		arguments.append("--headless")
	arguments += await _clock_arguments(tree)
	arguments += OS.get_cmdline_args() + PackedStringArray(["--"]) + OS.get_cmdline_user_args()
	OS.set_environment(MARK, "1")
	var output: Array = []
	var code: int = OS.execute(godot, arguments, output, true)
	print("".join(output).strip_edges())
	return code


## Godot hides `--fixed-fps` from scripts. It shows as a slow frame that still has a short delta.
static func _clock_arguments(tree: SceneTree) -> PackedStringArray:
	Engine.physics_jitter_fix = 0.0
	await tree.process_frame
	OS.delay_msec(STALL_MSEC)
	await tree.process_frame
	var delta: float = tree.root.get_process_delta_time()
	if delta * 1000.0 > STALL_MSEC / 2.0:
		return []
	return ["--fixed-fps", str(roundi(1.0 / delta))]
