extends "editor_test.gd"


func test_a_world_and_a_board_are_laid_out_by_dragging_with_marks_and_undo():
	var found = in_editor("layouts_errand.gd", "lay_out_both")
	_check_world(found.world)
	_check_board(found.board)


func _check_world(world):
	assert_eq([world.new.name, world.new.sites.size(), world.errors_when_new], ["Harrow", 3, []])
	assert_eq(world.from_nodes, world.new)
	assert_has(world.arenas_offered, "quarry")
	assert_eq(world.keep_in_the_void, [3000.0, 3000.0])
	assert_string_contains(world.marked[0], "The Keep at (3000, 3000) hangs over the void")
	assert_string_contains(world.errors[0], world.marked[0])
	assert_eq([world.undone, world.marked_once_undone], [world.new, []])
	assert_eq([world.dropped, world.guards], [[-120.0, 30.0], ["camp_hound"]])
	assert_eq([world.scenario.world, world.refusal], ["test_mod:harrow", ""])
	assert_eq(world.undone_again, world.new)


func _check_board(board):
	assert_gt(board.arenas, 10.0)
	assert_eq(board.changed_by_a_scene, [])
	assert_eq([board.foes, board.has_snapped], [[{"foe": "levy", "lane": 2.0, "rank": 2.0}], true])
	assert_eq(board.fixed, {"feature": "keg", "side": "foes", "lanes": [2.0], "ranks": [2.0]})
	assert_eq(board.marked, ["Levy shares lane 2, rank 2 with Keg. Move one of them."])
	assert_eq(board.scattered, {"feature": "keg", "side": "foes", "ranks": [1.0], "count": 1.0})
	assert_eq(board.final.foes[1], {"foe": "sergeant", "lane": 1.0, "rank": 0.0})
	assert_eq([board.final.objective, board.refusal], ["officer", ""])
