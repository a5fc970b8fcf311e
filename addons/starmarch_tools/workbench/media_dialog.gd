@tool
extends AcceptDialog
## Shows the open mod's pictures and music, and adds more.

const Workspace := preload("../workspace.gd")

const FILTERS: PackedStringArray = [
	"*.png, *.jpg, *.jpeg, *.webp, *.svg, *.ogg, *.mp3, *.wav ; Pictures and music"
]

var _workspace: Workspace
var _chooser: EditorFileDialog

@onready var _files: ItemList = %Files
@onready var _player: AudioStreamPlayer = %Player


func set_up(workspace: Workspace) -> void:
	_workspace = workspace
	_chooser = EditorFileDialog.new()
	_chooser.access = EditorFileDialog.ACCESS_FILESYSTEM
	_chooser.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILES
	_chooser.filters = FILTERS
	_chooser.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_PICTURES)
	_chooser.files_selected.connect(add_files)
	add_child(_chooser)
	add_button("Add files…").pressed.connect(_chooser.popup_file_dialog)
	files_dropped.connect(add_files)
	_files.item_activated.connect(_play_or_stop)
	visibility_changed.connect(_refresh)
	workspace.changed.connect(_refresh)


func add_files(paths: PackedStringArray) -> void:
	var refusals: PackedStringArray = []
	for path: String in paths:
		var revision: Dictionary = ModFiles.add(_workspace.workshop, path)
		var problem: String = revision.get("error", "")
		if not problem:
			problem = _workspace.commit("Add " + path.get_file(), revision)
		if problem:
			refusals.append(problem)
	%Refusals.text = "\n".join(refusals)
	%Refusals.add_theme_color_override("font_color", get_theme_color("error_color", "Editor"))


func _refresh() -> void:
	_player.stop()
	if not visible:
		%Refusals.text = ""
		return
	_files.clear()
	for file: Dictionary in ModFiles.list(_workspace.workshop):
		var icon: Texture2D = get_theme_icon("AudioStream", "EditorIcons")
		if file.folder == "pictures":
			icon = ModFiles.picture(_workspace.workshop, file.name)
		if file.problem or icon == null:
			icon = get_theme_icon("StatusError", "EditorIcons")
		var index: int = _files.add_item(file.name, icon)
		_files.set_item_tooltip(index, file.problem)


func _play_or_stop(index: int) -> void:
	var track: AudioStream = ModFiles.track(_workspace.workshop, _files.get_item_text(index))
	var was_playing: bool = _player.playing and _player.stream == track
	_player.stream = track
	_player.playing = track != null and not was_playing
