extends GdextTest

const Files = preload("res://tests/support/files.gd")
const ThemeText = preload("res://tools/theme_text.gd")

const VARIATIONS = {
	"Button": "PrimaryCTA ParchmentButton SelectCard SkillChip",
	"PanelContainer": "ParchmentCard PrimaryCard DarkPanel ItemTileEmpty",
	"Label": "ChosenTag PrimaryTag Heading Accent Mono TitleKicker SectionLabel",
}
const COLOUR_LITERAL = (
	'(\\bColor(?:8?\\(|::[A-Z]|\\.[A-Z]|::from_\\w+\\(\\s*[\\d"])|#[0-9a-fA-F]{6}\\b)'
)

var _theme = ThemeBuilder.build("parchment")


func test_no_committed_theme_is_stale():
	assert_eq(ThemeBuilder.theme_path("parchment"), "res://assets/theme/game_theme.tres")
	for style in ThemeBuilder.style_ids():
		var committed = FileAccess.get_file_as_string(ThemeBuilder.theme_path(style))
		assert_true(committed == ThemeText.of(style), style + " is stale: run `cargo xtask theme`")
	assert_eq(Files.below("res://assets/theme", "*.tres").size(), ThemeBuilder.style_ids().size())


func test_the_named_variations_exist_with_every_state():
	for base in VARIATIONS:
		for variation in VARIATIONS[base].split(" "):
			assert_eq(_theme.get_type_variation_base(variation), base, variation)
	for variation in _theme.get_type_variation_list("Button"):
		for state in ["normal", "hover", "pressed", "disabled", "focus"]:
			assert_true(_theme.has_stylebox(state, variation), variation + " " + state)


func test_rings_come_from_tokens():
	var chosen = _theme.get_stylebox("pressed", "SelectCard")
	assert_eq(
		[chosen.border_width_top, chosen.border_color], [3, _theme.get_color("chosen", "Style")]
	)
	assert_eq(_theme.get_stylebox("panel", "PrimaryCard").border_width_top, 2)
	var tokens = ContentDB.load_json("res://content/styles/parchment.json").tokens
	assert_eq(_theme.get_color("text_dim", "Style"), Color(tokens["text-dim"]))
	assert_eq(_theme.get_stylebox("panel", "FramedWindow").layers.size(), tokens.frame.size() + 1)


func test_an_unknown_style_is_named_and_has_no_fallback():
	assert_null(ThemeBuilder.build("velvet"))
	assert_engine_error("styles/velvet.json")
	assert_eq(ThemeBuilder.errors("parchment"), [])


func test_scenes_name_only_variations_that_exist():
	var named = _matches("res://scenes", "*.tscn", 'theme_type_variation"?(?: =|:) &"(\\w+)"')
	assert_gt(named.size(), 20)
	for variation in named:
		assert_ne(_theme.get_type_variation_base(variation), &"", named[variation])


func test_no_scene_or_shader_holds_a_colour():
	assert_eq(_matches("res://scenes", "*", COLOUR_LITERAL), {})
	assert_eq(_matches("res://assets/shaders", "*", "(source_color|COLOR(?:\\.rgb)? =)"), {})


## Each captured text, with a file that holds it.
func _matches(folder, files, pattern):
	var found = {}
	for path in Files.below(folder, files):
		for each in RegEx.create_from_string(pattern).search_all(
			FileAccess.get_file_as_string(path)
		):
			found[each.get_string(1)] = path
	return found
