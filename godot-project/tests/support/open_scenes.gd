@tool
extends SceneTree
## Run with --editor: opens every scene in the real editor, and says which.

const Files = preload("res://tests/support/files.gd")


func _initialize():
	await process_frame
	await create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	for path in Files.below("res://scenes", "*.tscn"):
		EditorInterface.open_scene_from_path(path)
		for _frame in 3:
			await process_frame
		print("opened ", EditorInterface.get_edited_scene_root().scene_file_path)
		EditorInterface.close_scene()
	root.propagate_notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)
