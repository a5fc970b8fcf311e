extends "res://tests/support/story_test.gd"
## The chronicle, and the picture of it.


func test_the_chronicle_shows_everyone_with_a_face_and_draws_the_route():
	await _play(Samples.scenario({"day": 5}))
	await _pilot.see_off_stories()
	await _press(["Menu"])
	await input.click(_pilot.overlay("Pause/%Chronicle"))
	await _pilot.wait(1.5)
	var people = _pilot.node("Tale/%People")
	for sheet in Session.state.company:
		assert_has(Shown.texts(people), sheet.name)
	var faces = _faces(people)
	assert_eq(faces.size(), people.get_child_count())
	assert_eq(faces.map(faces.count).max(), 1, "no two are alike")
	assert_gt(_faces(_pilot.node("Tale/%Chapters")).size(), 2)
	var route = _pilot.node("Route")
	assert_true(route.is_visible_in_tree())
	var chart = route.get_parent().size
	assert_gt(minf(chart.x, chart.y), 300.0)
	var drawn = RenderingServer.debug_canvas_item_get_rect(route.get_canvas_item())
	assert_true(drawn.size.x > chart.x / 2 or drawn.size.y > chart.y / 2, str(drawn))
	await _press(["SavePicture"])
	await _pilot.wait(0.5)
	assert_string_contains(_text("Saved"), "There is no display")


func test_columns_keep_the_order_and_share_the_height_and_become_one_when_narrow():
	var columns = Columns.new()
	columns.column_width = 100.0
	columns.gap = Vector2(20, 10)
	for height in [90, 40, 40, 90]:
		var child = Control.new()
		child.custom_minimum_size.y = height
		columns.add_child(child)
	add_child(autofree(columns))
	var wide = [Vector2(0, 0), Vector2(120, 0), Vector2(120, 50), Vector2(240, 0)]
	var narrow = [Vector2(0, 0), Vector2(0, 100), Vector2(0, 150), Vector2(0, 200)]
	for case in [[340, wide, 90.0], [200, narrow, 290.0]]:
		columns.size.x = case[0]
		await wait_frames(3)
		assert_eq(columns.get_children().map(func(child): return child.position), case[1])
		assert_eq(columns.get_combined_minimum_size().y, case[2])
