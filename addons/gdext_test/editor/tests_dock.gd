@tool
extends EditorDock
## Starts and stops runs, and shows their results.

const Outline := preload("outline.gd")
const ResultsTree := preload("results_tree.gd")
const TestProcess := preload("test_process.gd")

const ICONS: Dictionary[String, StringName] = {
	"%All": &"Play",
	"%Folder": &"Folder",
	"%File": &"Script",
	"%Cursor": &"MemberMethod",
	"%Again": &"Reload",
	"%Stop": &"Stop",
	"%Options": &"Tools",
}
## The property of each control that is remembered for the project.
const SETTINGS: Dictionary[String, StringName] = {
	"%HidePassed": &"button_pressed",
	"%FastClock": &"button_pressed",
	"%Window": &"button_pressed",
	"%Timeout": &"value",
}

var _counts: Dictionary[String, int] = {}
## The options of the last run. Null before the first.
var _last_options: Variant = null
var _was_stopped: bool = false

@onready var _output: TextEdit = %Output
@onready var _process_node: TestProcess = %Process
@onready var _results: ResultsTree = %Results
@onready var _summary: Label = %Summary


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	%All.pressed.connect(_run.bind([]))
	%Folder.pressed.connect(func() -> void: _run(["--dir=" + _script_path().get_base_dir()]))
	%File.pressed.connect(func() -> void: _run(["--only=" + _script_path()]))
	%Cursor.pressed.connect(_run_at_cursor)
	%Again.pressed.connect(func() -> void: _run(_last_options))
	%Stop.pressed.connect(_stop)
	%Options.pressed.connect(_show_options)
	%HidePassed.toggled.connect(_results.hide_passed)
	_process_node.printed.connect(_print)
	_process_node.reported.connect(_add_result)
	_process_node.ended.connect(_end)
	EditorInterface.get_script_editor().editor_script_changed.connect(_enable_buttons.unbind(1))
	EditorInterface.get_script_editor().script_close.connect(
		_enable_buttons.unbind(1), CONNECT_DEFERRED
	)
	_remember_settings()
	theme_changed.connect(_use_editor_theme)
	_use_editor_theme()
	_enable_buttons()


func _remember_settings() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	for key: String in SETTINGS:
		var control: Control = get_node(key)
		var usual: Variant = control.get(SETTINGS[key])
		control.set(SETTINGS[key], settings.get_project_metadata("gdext_test", control.name, usual))
		var store: Callable = func(value: Variant) -> void:
			settings.set_project_metadata("gdext_test", control.name, value)
		control.connect(&"value_changed" if control is Range else &"toggled", store)


## Above its button, since the dock is usually at the bottom of the screen.
func _show_options() -> void:
	var popup_size: Vector2 = %OptionsPopup.get_contents_minimum_size()
	var corner: Vector2 = %Options.get_screen_position() + Vector2(%Options.size.x, 0.0)
	%OptionsPopup.popup(Rect2i(corner - popup_size, popup_size))


func _use_editor_theme() -> void:
	for button: String in ICONS:
		get_node(button).icon = get_theme_icon(ICONS[button], &"EditorIcons")
	_output.add_theme_font_override(&"font", get_theme_font(&"output_source", &"EditorFonts"))


func _enable_buttons() -> void:
	var is_running: bool = _process_node.is_running()
	%All.disabled = is_running
	for button: Button in [%Folder, %File, %Cursor]:
		button.disabled = is_running or _script_path().get_extension() != "gd"
	%Again.disabled = is_running or _last_options == null
	%Stop.disabled = not is_running


func _run_at_cursor() -> void:
	var editor: ScriptEditorBase = EditorInterface.get_script_editor().get_current_editor()
	var code: CodeEdit = editor.get_base_editor()
	var found: String = Outline.name_at(code.text, code.get_caret_line() + 1)
	if found:
		_run(["--only=" + _script_path() + found])
	else:
		_show_summary("Put the cursor in a test or an inner class first.", &"warning_color")


func _run(options: Array) -> void:
	_save_edits()
	_last_options = options
	_was_stopped = false
	_counts = {"passed": 0, "failed": 0}
	_results.reset()
	_output.clear()
	_show_summary("Running...", &"font_color")
	var engine_arguments: Array = [] if %Window.button_pressed else ["--headless"]
	if %FastClock.button_pressed:
		engine_arguments += ["--fixed-fps", "60"]
	_process_node.start(engine_arguments, options + ["--timeout=%d" % %Timeout.value])
	_enable_buttons()


func _stop() -> void:
	_was_stopped = true
	_process_node.stop()


func _print(line: String) -> void:
	var last: int = _output.get_line_count() - 1
	_output.insert_text(line + "\n", last, 0)
	_output.clear_undo_history()
	_output.set_line_as_last_visible(last + 1)


func _add_result(result: Dictionary) -> void:
	_counts[result["status"]] = _counts.get(result["status"], 0) + 1
	_results.add_result(result)
	_show_summary(
		"Running: " + _count_text(), &"error_color" if _counts["failed"] else &"font_color"
	)


func _end(exit_code: int) -> void:
	if _was_stopped:
		_show_summary("Stopped: " + _count_text(), &"warning_color")
	elif exit_code != 0 and _counts["failed"] == 0:
		var text: String = "The run ended with code %d; see its output. %s"
		_show_summary(text % [exit_code, _count_text()], &"error_color")
	else:
		_show_summary(_count_text(), &"error_color" if _counts["failed"] else &"success_color")
	_results.show_outcome()
	_enable_buttons()


func _count_text() -> String:
	var parts: PackedStringArray = []
	for status: String in _counts:
		parts.append("%d %s" % [_counts[status], status])
	return ", ".join(parts)


func _show_summary(text: String, color: StringName) -> void:
	_summary.text = text
	_summary.tooltip_text = text
	_summary.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))


## The tests read files, so what is being edited is saved first, as it is for Play.
static func _save_edits() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.get_setting("run/auto_save/save_before_running"):
		return
	EditorInterface.save_all_scenes()
	# Godot 4.6 has no method that saves the scripts, so this chooses the menu's Save All.
	var save_all: Shortcut = settings.get_shortcut("script_editor/save_all")
	var script_editor: ScriptEditor = EditorInterface.get_script_editor()
	for menu: PopupMenu in script_editor.find_children("*", "PopupMenu", true, false):
		for index: int in menu.item_count:
			if menu.get_item_shortcut(index) == save_all:
				menu.id_pressed.emit(menu.get_item_id(index))
				return


static func _script_path() -> String:
	var script: Script = EditorInterface.get_script_editor().get_current_script()
	return script.resource_path if script else ""
