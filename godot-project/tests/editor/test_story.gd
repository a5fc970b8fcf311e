extends "editor_test.gd"


func test_a_story_is_written_on_the_graph_with_mouse_and_keys():
	var found = in_editor("story_errand.gd", "write_a_story")
	assert_eq([found.blurb, found.has_focus], ["{mate} waits... ", true], "the caret stays")
	assert_string_contains(found.error, "Has the marker `mate`")
	assert_eq(found.errors_once_cast, [])
	assert_true(found.has_tab_skipped_the_role)
	assert_eq(found.labels, ["Run", "…"])
	assert_eq(found.tested, ["label", "outcome", "test", "failure"])
	assert_eq(found.sequel, [{"sequel": {"event": "paid", "after": 12.0}}])
	assert_eq([found.has_view_stayed, found.is_one_step], [true, true])
	assert_eq(
		found.unread, ["The Toll, choice 1, failure: sets the flag `ran_off`, which nothing reads."]
	)
	assert_true(found.has_graph_kept_its_size)
	assert_eq(found.jumped_to, ["The Toll", true])
	assert_eq([found.required, found.once_cut], [[{"flag": "ran_off"}], null])
	assert_eq([found.is_remembered, found.is_move_undone], [true, true])
	assert_eq(found.once_deleted, [1.0, null])
	assert_eq([found.played, found.play_problem], ["test_mod:the_toll", ""])


func test_every_shipped_story_is_laid_out_with_no_overlap():
	var found = in_editor("story_errand.gd", "show_every_story")
	assert_gt(found.seen, 200)
	assert_eq([found.overlapping, found.unwired], [[], []])
