extends GdextTest
## What a designer adds to the theme survives a rebuild, and a player's change of style.

const Files = preload("res://tests/support/files.gd")
const ThemeText = preload("res://tools/theme_text.gd")

const GAME = "res://assets/theme/game_theme.tres"
const PLUM = "res://assets/theme/plum_theme.tres"
const ALL_STYLES = "res://assets/theme_overrides/all_styles.tres"
const FOLDERS = ["res://assets/theme", "res://assets/theme_overrides"]

var _before = {}


func before_each():
	_before = _files()


func after_each():
	Session.settings.style = "parchment"
	for path in _files():
		if path not in _before:
			DirAccess.remove_absolute(path)
	for path in _before:
		if _files().get(path) != _before[path]:
			Files.write(path, _before[path])


func test_each_generated_theme_says_so_and_a_rebuild_changes_no_byte():
	for style in ThemeBuilder.style_ids():
		var theme = _read(ThemeBuilder.theme_path(style))
		assert_string_contains(theme.resource_name, "(generated)")
		assert_string_contains(theme.get_meta("generated"), "content/styles/%s.json" % style)
	var result = ThemeText.write_all()
	assert_eq([result.errors, result.notes], [[], []])
	assert_true(_files() == _before)


func test_edits_to_the_games_theme_move_to_the_overrides_and_reach_every_style():
	_edit(GAME, _make_it_mine)
	var notes = ThemeText.write_all().notes
	assert_eq(notes.size(), 1)
	assert_string_contains(
		notes[0],
		(
			"all_styles.tres: Heading/colors/font_color, ParchmentCard/styles/panel,"
			+ " Shout/base_type, Shout/font_sizes/font_size."
		)
	)
	for path in [GAME, PLUM, ALL_STYLES]:
		_assert_is_mine(_read(path))
	assert_eq(_read(PLUM).get_color("text", "Style"), Color("#f8f0d0"))
	var once = _files()
	assert_eq(ThemeText.write_all().notes, [])
	assert_true(_files() == once, "a second rebuild changed a file")


func test_edits_survive_a_change_of_style_before_any_rebuild():
	_edit(GAME, _make_it_mine)
	var run = Files.run_godot("res://", ["--script", "res://tests/support/print_theme.gd"])
	assert_string_contains(run.output, "plum: Label 61 ff00ff 17 f8f0d0")
	assert_string_contains(run.output, "parchment: Label 61 ff00ff 17")


func test_edits_to_another_styles_theme_stay_with_that_style():
	_edit(PLUM, _make_it_mine)
	assert_string_contains(ThemeText.write_all().notes[0], "theme_overrides/plum.tres")
	_assert_is_mine(_read(PLUM))
	assert_true(FileAccess.get_file_as_string(GAME) == _before[GAME])
	var run = Files.run_godot("res://", ["--script", "res://tests/support/print_theme.gd"])
	assert_string_contains(run.output, "plum: Label 61 ff00ff 17")
	assert_string_contains(run.output, "parchment: Label 20 ")


func test_a_theme_that_is_only_out_of_date_is_not_taken_for_an_edit():
	_edit(ALL_STYLES, _make_it_mine_from_nothing)
	ThemeText.write_all()
	assert_eq(_read(GAME).get_type_variation_base("Shout"), &"Label")
	Files.write(ALL_STYLES, _before[ALL_STYLES])
	assert_eq(ThemeText.write_all().notes, [])
	assert_true(_files() == _before)


func test_a_deleted_item_comes_back_and_the_designer_is_told():
	_edit(GAME, func(theme): theme.clear_color("font_color", "Heading"))
	assert_string_contains(ThemeText.write_all().notes[0], "now back: Heading/colors/font_color.")


func test_nothing_is_written_while_the_overrides_can_not_be_read():
	_edit(GAME, _make_it_mine)
	Files.write(ALL_STYLES, "<<<<<<< mine")
	var broken = _files()
	assert_string_contains(ThemeText.write_all().errors[0], "all_styles.tres can't be read")
	assert_true(_files() == broken)


func test_a_generated_file_that_can_not_be_read_is_kept_aside():
	Files.write(PLUM, "<<<<<<< mine")
	assert_string_contains(ThemeText.write_all().notes[0], "plum_theme.tres.unreadable")
	assert_gt(error_log.take_all().size(), 0)
	assert_eq(FileAccess.get_file_as_string(PLUM + ".unreadable"), "<<<<<<< mine")
	assert_true(FileAccess.get_file_as_string(PLUM) == _before[PLUM])


func _make_it_mine(theme):
	_make_it_mine_from_nothing(theme)
	theme.get_stylebox("panel", "ParchmentCard").border_width_top = 17


func _make_it_mine_from_nothing(theme):
	theme.set_type_variation("Shout", "Label")
	theme.set_font_size("font_size", "Shout", 61)
	theme.set_color("font_color", "Heading", Color.MAGENTA)


func _assert_is_mine(theme):
	assert_eq(theme.get_type_variation_base("Shout"), &"Label")
	assert_eq(theme.get_font_size("font_size", "Shout"), 61)
	assert_eq(theme.get_color("font_color", "Heading"), Color.MAGENTA)
	assert_eq(theme.get_stylebox("panel", "ParchmentCard").border_width_top, 17)


func _read(path):
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func _edit(path, change):
	var theme = _read(path)
	change.call(theme)
	ResourceSaver.save(theme, path)


func _files():
	var texts = {}
	for folder in FOLDERS:
		for path in Files.below(folder, "*"):
			texts[path] = FileAccess.get_file_as_string(path)
	return texts
