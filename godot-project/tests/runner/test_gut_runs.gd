extends GdextTest
## Whole runs of GUT scripts, with GUT's flags and config files, in another Godot process.

const Files = preload("res://tests/support/files.gd")
const RUN = ["--fixed-fps", "60", "-s", "res://addons/gdext_test/run.gd"]
const OUTCOMES = """
var input
var kept
class Base extends GutTest:
	func test_inherited(): assert_true(true)
class TestChild extends Base: pass
class TestSkipped extends GutTest:
	func should_skip_script(): return "no shop yet"
	func test_never(): fail_test("ran")
func before_each(): gut.p("~each")
func after_all(): kept.free()
func test_pending(): pending("some day")
func test_risky(): pass
func test_keeps_a_node():
	kept = Node.new()
	add_child(Node.new())
	assert_not_null(double(Node).new())
func test_expects_an_error():
	push_error("as planned")
	assert_push_error("planned")
var rows = ParameterFactory.named_parameters(["a", "b"], [[1, 1], [2, 2]])
func test_rows(row = use_parameters(rows)):
	assert_eq(row.a, row.b)
"""
const FAULTS = """
func test_leak(): assert_not_null(Node.new())
func test_panic():
	PanicProbe.trigger()
	pass_test("")
func test_error():
	push_error("unplanned")
	pass_test("")
func test_rows(row = use_parameters([1, 2, 1])): assert_eq(row, 1)
"""

var _scratch: DirAccess
var _folder: String


func before_each():
	_scratch = DirAccess.create_temp("gut-run")
	_folder = _scratch.get_current_dir()


func test_what_gut_lets_pass_passes():
	_write("test_a.gd", OUTCOMES)
	var run = _run(["-gdir=" + _folder, "-gexit", "-gjunit_xml_file=%s/out.xml" % _folder])
	assert_string_ends_with(run.output, "1 pending, 1 skipped, 1 risky\n4 passed, 0 failed\n")
	assert_eq([run.code, run.output.count("~each")], [0, 6])
	assert_string_contains(run.output, "no shop yet")
	var junit = FileAccess.get_file_as_string(_folder + "/out.xml")
	assert_string_contains(junit, '<testsuites tests="7" failures="0" skipped="3">')


func test_leaks_panics_and_errors_fail_and_only_a_panic_cannot_be_excused():
	_write("test_a.gd", FAULTS)
	var run = _run(["-gdir", _folder])
	assert_eq([run.code, _named("FAIL", run)], [1, ["error", "leak", "panic", "rows"]])
	assert_string_contains(run.output, "with parameter 1, 2: expected 1, got 2")
	for excuse in ["-gno_error_tracking", "-gfailure_error_types=gut"]:
		run = _run(["-gdir", _folder, excuse, "--", "--allow-leaks"])
		assert_eq(_named("FAIL", run), ["panic", "rows"])


func test_flags_override_the_config_file_and_choose_the_tests():
	_write("check_a.gd", "func test_a(): pass_test('')\nfunc test_b(): pass_test('')")
	_write("in/check_c.gd", "class TestIn extends GutTest:\n\tfunc test_c(): pass_test('')")
	_write("test_d.gd", "func test_d(): pass_test('')")
	var config = _config({"dirs": [_folder], "prefix": "check_", "opacity": 50, "selected": null})
	var choices = {
		[]: ["a", "b"],
		["-ginclude_subdirs", "-gselect=_c"]: ["c"],
		["-ginclude_subdirs", "-ginner_class=in"]: ["c"],
		["--", "-gunit_test_name=_b"]: ["b"],
		["-gprefix=test_", "-gtest=%s/in/check_c.gd" % _folder]: ["c", "d"],
	}
	for flags in choices:
		assert_eq(_named("ok  ", _run([config] + flags)), choices[flags], str(flags))


func test_an_option_that_is_not_supported_is_named():
	var refusals = {
		["-gmaximize"]: "-gmaximize",
		["-glog=loud", "-gdouble_strategy=ALL"]: 'not "ALL"',
		["-gconfig=res://none.json"]: "res://none.json",
		[_config({"dris": [], "dirs": "res://"})]: '"dris" is not supported',
	}
	for flags in refusals:
		var run = _run(flags)
		assert_eq(run.code, 2)
		assert_string_contains(run.output, refusals[flags])
	assert_string_contains(_run(["-gh"]).output, "-gunit_test_name")


func test_hook_scripts_run_around_the_tests():
	_write("test_a.gd", "func test_a(): assert_true(gut.has_meta('prepared'))")
	Files.write(
		_folder + "/pre.gd", "extends GutHookScript\nfunc run(): gut.set_meta('prepared', 1)"
	)
	var post = "func run(): set_exit_code(40 + gut.get_summary().get_totals().passing_tests)"
	Files.write(_folder + "/post.gd", "extends GutHookScript\n" + post)
	var flags = ["-gdir=" + _folder, "-gpre_run_script=%s/pre.gd" % _folder]
	assert_eq(_run(flags + ["-gpost_run_script=%s/post.gd" % _folder]).code, 41)
	Files.write(_folder + "/pre.gd", "extends GutHookScript\nfunc run(): abort()")
	assert_string_ends_with(_run(flags).output, "it aborted the run\n0 passed, 1 failed\n")


func _write(file, source):
	Files.write(_folder.path_join(file), "extends GutTest\n" + source)


func _config(values):
	Files.write(_folder + "/config.json", JSON.stringify(values))
	return "-gconfig=%s/config.json" % _folder


func _run(flags):
	return Files.run_godot("res://", RUN + flags)


## The tests with this label, in order and without their prefix.
func _named(label, run):
	var lines = Array(run.output.split("\n")).filter(func(line): return line.begins_with(label))
	var names = lines.map(func(line): return line.get_slice("::test_", 1))
	names.sort()
	return names
