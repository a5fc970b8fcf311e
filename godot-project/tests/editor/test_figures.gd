extends "editor_test.gd"


func test_every_figure_comes_back_from_its_scene_unchanged():
	var found = in_editor("figures_errand.gd", "round_trip")
	assert_gt(found.count, 100)
	assert_eq(found.changed, [])
	assert_eq(found.problems, [])


func test_a_foe_gets_a_figure_that_is_drawn_posed_and_played():
	var found = in_editor("figures_errand.gd", "draw_a_foe")
	assert_eq([found.foe_figure, found.copy_is_the_same], ["horned_hound", true])
	assert_eq(
		found.horn,
		{
			"slot": "horn",
			"joint": "head",
			"layer": -14.0,
			"paint": "bright",
			"points": "5,0 25,0 15,-40"
		},
		"a plain polygon that is moved and scaled is a part"
	)
	assert_eq([found.tone, found.shown_parts], ["hue_tide", 24.0])
	assert_eq(found.posed, {"stance": null, "strike": 50.0, "shift": [7.0, -3.0], "guard": 16.0})
	assert_eq(
		found.pose_undone, {"stance": null, "strike": 12.0, "shift": [30.0, -16.0], "guard": 16.0}
	)
	assert_eq(found.renamed, {"parent": "skull", "strike": 12.0, "horn": "skull"})
	assert_true(found.is_playing)
	assert_eq(found.crossed, ["Horn crosses itself or has no area, so it is not filled."])
	assert_has(found.too_many[0], "Horn must be 2 to 64 points")
	assert_true(found.kept_the_last_good_figure)
	assert_eq(found.twins[0], "Two joints are called tail. Rename one.")
	assert_eq(found.added, {"joint": "tail", "part": "joint_1"})
	assert_true(found.tools_stay_in_front)
	assert_eq([found.errors, found.scenario], [[], {"foes": ["test_mod:horned_hound"]}])
	assert_eq(found.keg_scenario_problem, "")


func test_a_shape_is_painted_and_habits_are_explained():
	var found = in_editor("figures_errand.gd", "paint_and_try")
	assert_eq(found.painted, {"painted": ["oxx", "..x"]})
	assert_eq(found.lit, [0.0, 1.0, 2.0, 6.0])
	assert_has(found.words, "A pattern of up to 4 cells")
	assert_eq([found.erased, found.undone], ["pair", found.painted])
	assert_eq(found.technique_scenario_problem, "")
	assert_eq(
		found.alone.slice(1),
		[
			"It waits until the foe is not alone.",
			"It needs danger 2, and this is danger 1.",
			"It fires, as the first that can."
		]
	)
	assert_eq(found.braced[0], "It fires: a target is Braced.")
	assert_true(found.lit_on_the_braced and found.lit_follows_a_drag)
	assert_eq(found.moved, ["Kick the Shield", "Haymaker", "Flail", "Thresh"])
	assert_has(found.moved_errors[0], "needs a last habit")
	assert_eq(found.added, ["Kick the Shield", "Haymaker", "New Habit", "Thresh", "Flail"])
	assert_eq(found.removed, ["Kick the Shield", "Haymaker", "Thresh", "Flail"])
	assert_eq(found.next_turn[0], "It is cooling down for 2 turns.")
