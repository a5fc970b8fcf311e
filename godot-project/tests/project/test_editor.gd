extends GdextTest
## Each test starts the real editor, without a window.

const Files = preload("res://tests/support/files.gd")


func test_every_scene_previews_and_saves_again_with_no_error_and_no_change():
	var found = _in_editor("resave")
	assert_eq(found.keys().size(), Files.below("res://scenes", "*.tscn").size())
	assert_eq(found.keys().filter(func(path): return not found[path].is_same), [])
	assert_true(found["res://scenes/battle/Battle.tscn"].was_previewed)


func test_the_preview_is_live_nodes_can_move_and_a_missing_one_is_named():
	var found = _in_editor("rearrange")
	assert_eq([found.previewed, found.edited, found.moved], ["Elf", "Stand-in", "Elf"])
	assert_does_not_have(found.at_first + found.once_moved, "needs a")
	assert_string_contains(found.once_deleted.replace("\n", " "), "%Enter")


func test_an_edit_in_the_dock_reaches_the_file_is_checked_and_can_be_undone():
	Files.remove_all("user://sources")
	var found = _in_editor("dock")
	Files.remove_all("user://sources")
	assert_gt(found.at_first.min(), 20, "the dock opens with the game's foes in it")
	assert_eq(
		[found.added[0].id, found.added[0].threat, found.edited[0].threat], ["big_levy", 2.0, 7.0]
	)
	assert_string_contains(
		found.errors, "test_mod/battle/foes.json:5: big_levy.blurb: is missing or empty"
	)
	assert_eq([found.undone, found.errors_undone], [found.added, ""])
	assert_eq(found.while_running, "Stop")
	assert_eq(found.chart.filter(func(count): return count.ends_with("of 2")).size(), 7)


func test_the_extension_reloads_and_its_classes_are_in_the_help():
	var found = _in_editor("reload")
	assert_eq([found.status, found.title], [0.0, "Elf"])
	assert_string_contains(found.help, "a stable hash of the whole state.")


func test_the_gallery_has_every_variation():
	var gallery = await mount(
		load("res://addons/starmarch_tools/Gallery.tscn").instantiate(), Vector2i(1920, 1080)
	)
	var variations = Array(gallery.theme.get_type_list()).filter(
		gallery.theme.get_type_variation_base
	)
	assert_gt(variations.size(), 50)
	assert_eq(
		variations.filter(func(variation): return not gallery.has_node("%Rows/" + variation)), []
	)
	var hover = gallery.get_node("%Rows/PrimaryCTA/%Hover").get_theme_stylebox("normal")
	assert_eq(hover, gallery.theme.get_stylebox("hover", "PrimaryCTA"))


func _in_editor(errand):
	var run = Files.run_godot(
		"res://", ["--editor", "--script", "res://tests/support/in_editor.gd", "--", errand]
	)
	var halves = run.output.split("found: ")
	assert_does_not_have(halves[0], "ERROR")
	assert_eq(run.code, 0)
	return JSON.parse_string(halves[1].get_slice("\n", 0))
