extends "editor_test.gd"


func test_an_edit_reaches_the_file_is_checked_and_can_be_undone():
	var found = in_editor("workbench_errand.gd", "edit_a_foe")
	assert_gt(found.listed, 20, "a new mod lists the game's foes")
	assert_eq(
		[found.added[0].id, found.added[0].threat, found.edited[0].threat], ["big_levy", 2.0, 7.0]
	)
	assert_eq(found.errors, ["test_mod/battle/foes.json:5: big_levy.blurb: is missing or empty"])
	assert_eq(found.title_after_clicking_the_error, "Big Levy")
	assert_eq(found.title_after_undo, "Big Levy", "an undo shows what it changed")
	assert_eq([found.undone, found.errors_undone], [found.added, ["No errors."]])
	assert_eq(found.patched, found.added + [{"patch": "levy", "threat": 5.0}])
	assert_eq(found.reverted, found.added)
	assert_eq(found.name_taken, [true, "battle/foes.json: `big_levy` is taken"])
	assert_eq([found.foe, found.while_running], ["test_mod:big_levy", "Stop"])
	assert_eq(found.chart.filter(func(count): return count.ends_with("of 2")).size(), 7)


func test_a_picture_is_added_and_the_mod_is_zipped_without_code():
	var found = in_editor("workbench_errand.gd", "add_a_picture_and_zip")
	assert_eq(found.blurb, "All salt.")
	assert_eq([found.listed, found.first_emblem], ["salt_mark", "salt_mark"])
	assert_string_contains(found.refused, "notes.gd: is not a picture")
	assert_string_contains(found.zipped, "left out: cheat.gd")
	assert_eq(
		found.files,
		["test_mod/battle/foes.json", "test_mod/pictures/salt_mark.svg", "test_mod/source.json"]
	)
	assert_false("unwritten" in found.zipped)
	assert_string_contains(found.with_a_sketch, "unwritten texts (1)")
	assert_string_contains(found.with_an_error, "not zipped.\n\ntest_mod/battle/foes.json")
	assert_eq(found.left_after_undo, [])


func test_a_scene_and_its_entry_follow_each_other():
	var found = in_editor("workbench_errand.gd", "edit_a_scene_and_its_fields")
	assert_eq([found.from_the_scene, found.from_the_fields], [3.0, 5.0])
	assert_eq(found.still_selected, 0.0, "Delete must not reach the hidden scene")
	assert_true(found.is_workbench_showing)
