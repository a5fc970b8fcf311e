extends GdextTest
## The base of tests that start the real editor, without a window.

const Files = preload("res://tests/support/files.gd")


## Runs one method of a script that extends `errand.gd`, and returns what that returned.
func in_editor(script, method):
	_clear_mods()
	var path = "res://tests/editor/" + script
	var run = Files.run_godot("res://", ["--editor", "--script", path, "--", method])
	_clear_mods()
	var halves = run.output.split("found: ")
	assert_does_not_have(halves[0], "ERROR")
	assert_eq(run.code, 0)
	return JSON.parse_string(halves[1].get_slice("\n", 0))


func _clear_mods():
	Files.remove_all("user://sources")
	Files.remove_all("res://workbench/test_mod")
