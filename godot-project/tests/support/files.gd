extends RefCounted


## Every file below `folder` whose name matches `pattern`.
static func below(folder: String, pattern: String) -> Array[String]:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.match(pattern):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths += below(folder.path_join(inner), pattern)
	return paths


static func remove_all(folder: String) -> void:
	if DirAccess.dir_exists_absolute(folder):
		for inner in DirAccess.get_directories_at(folder):
			remove_all(folder.path_join(inner))
		below(folder, "*").map(DirAccess.remove_absolute)
		DirAccess.remove_absolute(folder)


static func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Runs another headless Godot on `project`, and returns `{code, output}`.
static func run_godot(project: String, arguments: Array) -> Dictionary:
	var output = []
	var common = ["--headless", "--path", ProjectSettings.globalize_path(project)]
	var code = OS.execute(OS.get_executable_path(), common + arguments, output, true)
	return {"code": code, "output": output[0]}
