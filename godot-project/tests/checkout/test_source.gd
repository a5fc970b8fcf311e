extends GdextTest
## Reads the Rust source and the manual. The kit has no Rust, so it leaves this folder out.

const Files = preload("res://tests/support/files.gd")
const ThemeTest = preload("res://tests/project/test_theme.gd")

## Each of these would be replaced by a script's method of the same name.
const OVERRIDABLE = (
	"ready|enter_tree|exit_tree|process|physics_process|draw|pressed|toggled"
	+ "|input|gui_input|shortcut_input|unhandled_input|unhandled_key_input"
)

var rust = ProjectSettings.globalize_path("res://").path_join("../rust/extension/src")


func test_no_code_holds_a_colour():
	var literal = RegEx.create_from_string(ThemeTest.COLOUR_LITERAL)
	var paths = Files.below(rust, "*.rs")
	assert_gt(paths.size(), 10)
	assert_eq(paths.filter(func(path): return literal.search(FileAccess.get_file_as_string(path))), [])


func test_no_rust_node_uses_a_method_that_a_script_would_replace():
	var interface = RegEx.create_from_string("(?ms)^impl I(\\w+) for (\\w+) \\{$.*?^\\}")
	var overridable = RegEx.create_from_string("fn (%s)\\(" % OVERRIDABLE)
	var offenders = []
	for path in Files.below(rust, "*.rs"):
		var code = FileAccess.get_file_as_string(path)
		for block in interface.search_all(code):
			var is_node = ClassDB.is_parent_class(block.get_string(2), "Node")
			if is_node and overridable.search(block.get_string()):
				offenders.append(block.get_string(2))
		if code.contains("base_mut().set_process"):
			offenders.append(path)
	assert_eq(offenders, ["CallbackRelay"], "use boundary::callbacks::Callbacks")


func test_the_manual_names_every_signal():
	var manual = ProjectSettings.globalize_path("res://").path_join("../docs/scripting.md")
	for own in ClassDB.class_get_signal_list("GameSession", true):
		assert_string_contains(FileAccess.get_file_as_string(manual), "`%s(" % own.name)
