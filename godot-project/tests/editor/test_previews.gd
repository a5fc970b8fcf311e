extends "editor_test.gd"


func test_every_scene_previews_and_saves_again_with_no_error_and_no_change():
	var found = in_editor("previews_errand.gd", "resave")
	assert_eq(found.keys().size(), Files.below("res://scenes", "*.tscn").size())
	assert_eq(found.keys().filter(func(path): return not found[path].is_same), [])
	assert_true(found["res://scenes/battle/Battle.tscn"].was_previewed)


func test_the_preview_is_live_nodes_can_move_and_a_missing_one_is_named():
	var found = in_editor("previews_errand.gd", "rearrange")
	assert_eq([found.previewed, found.edited, found.moved], ["Elf", "Stand-in", "Elf"])
	assert_does_not_have(found.at_first + found.once_moved, "needs a")
	assert_string_contains(found.once_deleted.replace("\n", " "), "%Enter")


func test_the_extension_reloads_and_its_classes_are_in_the_help():
	var found = in_editor("previews_errand.gd", "reload")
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
