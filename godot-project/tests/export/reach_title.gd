extends SceneTree
## Run by .ci/check_clone: opens the main scene, and says whether it shows the title.


func _initialize():
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	for _frame in 30:
		await process_frame
	var is_shown = current_scene and current_scene.get_child(-1).is_class("TitleScreen")
	print("title: ", "ok" if is_shown else "missing")
	quit(0 if is_shown else 1)
