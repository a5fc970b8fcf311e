extends GdextTest

const Files = preload("res://tests/support/files.gd")


func test_every_scene_opens_in_the_editor_without_an_error():
	var run = Files.run_godot(
		"res://", ["--editor", "--script", "res://tests/support/open_scenes.gd"]
	)
	for path in Files.below("res://scenes", "*.tscn"):
		assert_string_contains(run.output, "opened " + path)
	assert_does_not_have(run.output.substr(0, run.output.rfind("opened ")), "ERROR")
	assert_eq(run.code, 0)
