extends GutTest
## The base of tests that must see assertions fail. They make them on `probe`, which belongs to a
## run of its own.

const Purse = preload("samples/purse.gd")

var probe: GutTest
var purse


func before_each():
	probe = add_child_autofree(GutTest.new())
	probe.gut = autofree(GutMain.new())
	probe.gut.begin(GutMain.Result.new("", "probe"))
	purse = autofree(Purse.new())


func after_each():
	probe.clear_signal_watcher()
	probe.gut.get_autofree().free_all()


## The assertion passes with each list of arguments in `passing`, and fails with each in `failing`.
func check(assertion, passing, failing):
	for cases in [passing, failing]:
		for arguments in cases:
			var before = probe.get_summary()
			probe.callv(assertion, arguments)
			var verdict = "nothing"
			if probe.get_fail_count() > before.failed:
				verdict = "fails"
			elif probe.get_pass_count() > before.passed:
				verdict = "passes"
			var wanted = "passes" if is_same(cases, passing) else "fails"
			assert_eq(verdict, wanted, "%s%s" % [assertion, arguments])


func assert_misuse(text):
	assert_string_contains(str(probe.gut.error_tracker.take_all()), text)
