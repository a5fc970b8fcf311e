extends SceneTree
## Runs the engine tests:
##     godot --headless --script res://addons/gdext_test/run.gd -- [options]
## README.md beside this file lists the options.

const Runner := preload("runner.gd")

const DEFAULTS: Dictionary[String, String] = {
	"--dir": "res://tests", "--filter": "", "--junit": "", "--timeout": "60", "--allow-empty": ""
}


func _initialize() -> void:
	var options: Dictionary[String, String] = DEFAULTS.duplicate()
	for argument: String in OS.get_cmdline_user_args():
		var option: String = argument.get_slice("=", 0)
		if option not in DEFAULTS:
			printerr(
				"Unknown option %s. The options are %s." % [option, ", ".join(DEFAULTS.keys())]
			)
			quit(2)
			return
		options[option] = argument.substr(option.length() + 1)

	var runner: Runner = Runner.new(options["--junit"], options["--timeout"].to_float())
	root.add_child(runner)
	await process_frame
	var allow_empty: bool = "--allow-empty" in OS.get_cmdline_user_args()
	var passed: bool = await runner.run(options["--dir"], options["--filter"], allow_empty)
	quit(0 if passed else 1)
