extends SceneTree
## Runs the engine tests:
##     godot --headless --script res://addons/gdext_test/run.gd -- [options]
## `--help` lists the options, and so does README.md beside this file.

const FirstImport := preload("running/first_import.gd")
const Options := preload("running/options.gd")
const Runner := preload("running/runner.gd")
const UserData := preload("running/user_data.gd")


func _init() -> void:
	UserData.separate_if_wanted()


func _initialize() -> void:
	var options: Options = Options.new(OS.get_cmdline_args(), OS.get_cmdline_user_args())
	if options.problems:
		printerr("\n".join(options.problems))
		quit(2)
	elif options.answer():
		print(options.answer())
		quit()
	elif FirstImport.is_needed():
		quit(await FirstImport.import_and_run(self))
	else:
		var runner: Runner = Runner.new(options)
		root.add_child(runner)
		await process_frame
		quit(await runner.run())
