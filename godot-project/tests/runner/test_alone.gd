extends GdextTest
## The addon, copied by itself into an empty project.

const Files = preload("res://tests/support/files.gd")
const Outline = preload("res://addons/gdext_test/editor/outline.gd")
const RUN = ["--fixed-fps", "30", "--script", "res://addons/gdext_test/run.gd"]
const PROJECT = """config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/gdext_test/plugin.cfg")
"""
const SAMPLE = """extends GutTest
func test_is_apart():
	assert_string_contains(OS.get_user_data_dir(), ".godot/gdext_test")

class TestInner extends GutTest:
	func test_wrong():
		assert_true(false)
"""
const ON_THE_FIXED_CLOCK = """extends GutTest
func test_a():
	await wait_seconds(1)
	assert_almost_eq(get_elapsed_process_frames(), 30, 1)
"""

var _scratch: DirAccess
var _folder: String


func before_each():
	_scratch = DirAccess.create_temp("gdext-alone")
	_folder = _scratch.get_current_dir()
	for path in Files.below("res://addons/gdext_test", "*"):
		Files.write(path.replace("res:/", _folder), FileAccess.get_file_as_string(path))
	Files.write(_folder + "/project.godot", PROJECT)


func test_it_runs_before_and_after_the_first_import():
	Files.write(_folder + "/test/unit/test_a.gd", ON_THE_FIXED_CLOCK)
	Files.write(_folder + "/.gutconfig.json", '{"dirs": ["res://test/unit"]}')
	for is_first in [true, false]:
		var run = Files.run_godot(_folder, RUN)
		assert_eq([run.code, "not been imported" in run.output], [0, is_first])
		assert_string_ends_with(run.output, "1 passed, 0 failed\n")
		assert_does_not_have(run.output, "ERROR")


func test_the_dock_runs_tests_opens_a_failure_saves_the_fix_and_stops():
	Files.write(_folder + "/tests/test_a.gd", SAMPLE)
	Files.write(
		_folder + "/errand.gd", FileAccess.get_file_as_string("res://tests/runner/dock_errand.gd")
	)
	var halves = Files.run_godot(_folder, ["--editor", "-s", "errand.gd"]).output.split("found: ")
	assert_does_not_have(halves[0], "ERROR")
	var found = JSON.parse_string(halves[1].get_slice("\n", 0))
	assert_eq([found.all, found.line], ["1 passed, 1 failed", "\t\tassert_true(false)"])
	assert_eq([found.cursor, found.file], ["1 passed, 0 failed", "2 passed, 0 failed"])
	assert_string_starts_with(found.stopped, "Stopped")


func test_the_cursor_finds_its_test():
	var names = [1, 3, 5, 7].map(func(line): return Outline.name_at(SAMPLE, line))
	assert_eq(names, ["", "::test_is_apart", ".TestInner", ".TestInner::test_wrong"])
	assert_eq(Outline.line_of(SAMPLE, ".TestInner::test_wrong"), 6)
