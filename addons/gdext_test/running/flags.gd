extends RefCounted
## Every option: its name in a config file, its default, its flags, and its line in the help.

## The runner's own. They go after `--`, and not in a config file.
const OWN: Dictionary[String, Array] = {
	"--dir": ["dir", [], "Folders of tests, searched to any depth. It overrides a config file"],
	"--filter": ["filter", "", "Runs the tests whose file::name contains this"],
	"--only": ["only", "", "Runs one file, class or test: res://test_a.gd[.Inner][::test_b]"],
	"--allow-empty": ["allow_empty", false, "Passes even when no test matches"],
	"--allow-leaks": ["allow_leaks", false, "Only warns when a GutTest leaks a node"],
	"--junit": ["junit", "", "Writes a JUnit XML report to this file"],
	"--json": ["json", false, "Also prints each result as a line of JSON"],
	"--timeout": ["timeout", 60.0, "The seconds allowed for each test or hook"],
	"--help": ["show_help", false, "Prints this"],
}
## GUT's. They go on either side of `--`, or in a config file.
const GUT: Dictionary[String, Array] = {
	"-gdir": ["dirs", [], "Folders of tests"],
	"-ginclude_subdirs": ["include_subdirs", false, "Searches below those folders too"],
	"-gtest": ["tests", [], "Test scripts to run"],
	"-gprefix": ["prefix", "test_", "How a test script's name starts"],
	"-gsuffix": ["suffix", ".gd", "How a test script's name ends"],
	"-gselect": ["selected", "", "Runs the scripts whose name contains this"],
	"-ginner_class": ["inner_class", "", "Runs the inner classes whose name contains this"],
	"-gunit_test_name": ["unit_test_name", "", "Runs the tests whose name contains this"],
	"-gconfig": ["config_file", "res://.gutconfig.json", "The config file. Empty for none"],
	"-gpre_run_script": ["pre_run_script", "", "A GutHookScript to run first"],
	"-gpost_run_script": ["post_run_script", "", "A GutHookScript to run last"],
	"-gdouble_strategy": ["double_strategy", "SCRIPT_ONLY", "SCRIPT_ONLY or INCLUDE_NATIVE"],
	"-gfailure_error_types":
	["failure_error_types", ["engine", "gut", "push_error"], "The errors that fail a test"],
	"-gerrors_do_not_cause_failure":
	["errors_do_not_cause_failure", false, "Takes gut out of those errors"],
	"-gno_error_tracking": ["no_error_tracking", false, "Ignores every error but a panic"],
	"-glog": ["log_level", 1, "0 hides the tests that pass, and 2 shows each assertion"],
	"-ghide_orphans": ["hide_orphans", false, "Hides the warnings about nodes left behind"],
	"-gjunit_xml_file": ["junit_xml_file", "", "Writes a JUnit XML report to this file"],
	"-gjunit_xml_timestamp": ["junit_xml_timestamp", false, "Adds the time to that file's name"],
	"-gexit": ["should_exit", false, "Exits at the end, which the runner always does"],
	"-gexit_on_success": ["should_exit_on_success", false, "The same as -gexit"],
	"-gignore_pause": ["ignore_pause", false, "Never pauses, which the runner never does"],
	"-gdisable_colors": ["disable_colors", false, "Prints no colours, which the runner never does"],
	"-gpo": ["print_options", false, "Prints the value of every option"],
	"-gprint_gutconfig_sample": ["print_config", false, "Prints those values as a config file"],
	"-gh": ["show_help", false, "Prints this"],
}
## GUT writes these to its config files for its own window, which doesn't exist here.
const WINDOW_KEYS: Array[String] = [
	"background_color",
	"compact_mode",
	"configured_dirs",
	"font_color",
	"font_name",
	"font_size",
	"gut_on_top",
	"opacity",
	"paint_after",
	"panel_options",
	"should_maximize",
	"wait_log_delay",
]
## These have no effect in a config file.
const COMMAND_KEYS: Array[String] = ["config_file", "print_config", "print_options", "show_help"]


## The default of each option in `flags`, by its name.
static func defaults(flags: Dictionary) -> Dictionary:
	var values: Dictionary = {}
	for row: Array in flags.values():
		values[row[0]] = row[1]
	return values


static func help() -> String:
	var lines: PackedStringArray = [
		"godot --headless --script res://addons/gdext_test/run.gd -- [options]", ""
	]
	var flags: Dictionary = OWN.merged(GUT)
	for flag: String in flags:
		var usage: String = flag if flags[flag][1] is bool else flag + "=..."
		lines.append("  %-31s%s" % [usage, flags[flag][2]])
	return "\n".join(lines)
