extends Node
## The helpers on `gut` that need nothing from the run.


static func file_touch(path: String) -> void:
	FileAccess.open(path, FileAccess.WRITE)


static func file_delete(path: String) -> void:
	if FileAccess.file_exists(path):
		DirAccess.remove_absolute(path)


## Leaves the folder, and the folders in it.
static func directory_delete_files(folder: String) -> void:
	if DirAccess.dir_exists_absolute(folder):
		for file: String in DirAccess.get_files_at(folder):
			file_delete(folder.path_join(file))


## True for a missing file too.
static func is_file_empty(path: String) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	return file == null or file.get_length() == 0


static func get_file_as_text(path: String) -> String:
	return FileAccess.get_file_as_string(path)


static func simulate(node: Node, times: int, delta: float, only_processing: bool = false) -> void:
	for _step: int in times:
		if node.has_method(&"_process") and (node.is_processing() or not only_processing):
			node.call(&"_process", delta)
		if node.has_method(&"_physics_process"):
			if node.is_physics_processing() or not only_processing:
				node.call(&"_physics_process", delta)
		for child: Node in node.get_children():
			simulate(child, 1, delta, only_processing)
