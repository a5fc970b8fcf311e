extends "editor_test.gd"

const ScreenGallery = preload("res://addons/starmarch_tools/style/screen_gallery.gd")


func test_a_style_is_edited_with_pickers_while_every_screen_follows():
	var found = in_editor("style_errand.gd", "edit_a_style")
	var screens = float(ScreenGallery.SCREENS.size())
	var tokens = ContentDB.load_json("res://content/styles/plum.json").tokens.keys()
	assert_eq(tokens.filter(func(token): return token not in found.rows), ["frame"])
	assert_eq(found.at_first, {"280828": screens})
	assert_eq(found.in_the_drag, ["#280828", "001830"], "a drag is shown, and not yet written")
	assert_eq([found.written, found.shown], ["#001830", {"001830": screens}])
	assert_string_contains(found.problem, "on window-color, and text needs 4.5:1")
	assert_string_contains(found.verdict, "text reaches")
	assert_false(found.problem_once_undone)
	assert_eq(found.undone, ["#280828", {"280828": screens}], "a drag is one step to undo")
	assert_eq(found.picker, "280828")
	assert_eq(found.font_and_rings, ["cinzel", 5.0])
	assert_eq(found.scenario, {"style": "test_mod:dusk", "sources": ["test_mod"]})
	assert_eq([found.refusal, found.is_idle], ["", true])


func test_the_gallery_has_every_screen():
	var shown = ScreenGallery.SCREENS.values().map(
		func(path): return load("res://scenes/%s.tscn" % path).get_state().get_node_type(0)
	)
	var classes = Array(ClassDB.get_inheriters_from_class("Control"))
	var screens = classes.filter(func(name): return name.ends_with("Screen"))
	assert_gt(screens.size(), 10)
	assert_eq(screens.filter(func(name): return StringName(name) not in shown), [])


func test_a_scenario_shows_its_style_and_leaves_the_players_choice_stored():
	var script = ["--script", "res://tests/support/print_scenario_style.gd", "--", "--scenario"]
	var run = Files.run_godot("res://", script + ['{\\"style\\":\\"plum\\"}'])
	assert_string_contains(run.output, "shown f8f0d0, stored parchment")


func test_the_generated_theme_says_so_in_the_inspector_and_keeps_what_is_done_to_it():
	var before = {}
	for folder in ["res://assets/theme", "res://assets/theme_overrides"]:
		for path in Files.below(folder, "*.tres"):
			before[path] = FileAccess.get_file_as_string(path)
	var found = in_editor("style_errand.gd", "edit_the_generated_theme")
	for path in before:
		Files.write(path, before[path])
	assert_string_contains(found.notice, "generated from content/styles/parchment.json")
	assert_eq(found.after_rebuild, ["ff00ff", "ff00ff"])
	assert_eq(found.after_save, ["00ffff", "00ffff"])
