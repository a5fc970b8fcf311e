extends GdextTest
## The sixth score is shown nowhere.

const Files = preload("res://tests/support/files.gd")
const Stages = preload("res://tools/stages.gd")


func test_no_class_has_a_member_for_it():
	var ours = Array(ClassDB.get_class_list()).filter(
		func(name): return ClassDB.class_get_api_type(name) == ClassDB.API_EXTENSION
	)
	assert_has(ours, "CharacterSheet")
	for name in ours:
		var members = (
			ClassDB.class_get_method_list(name, true) + ClassDB.class_get_signal_list(name)
		)
		_assert_silent([name, members, ClassDB.class_get_property_list(name, true)])


func test_no_screen_speaks_of_it():
	for stage in Stages.names():
		var screen = autofree(await Stages.put_on(stage, self))
		for control in screen.find_children("*", "Control", true, false):
			_assert_silent([control.name, control.get("text"), control.tooltip_text])


## The SRD is another game, with a Luck Blade in it.
func test_no_content_speaks_of_it():
	for path in Files.below("res://content", "*.json"):
		if not path.begins_with("res://content/tabletop/"):
			_assert_silent(FileAccess.get_file_as_string(path))


func test_no_dictionary_holds_a_sixth_score():
	var draft = CreationDraft.fresh()
	var sheet = autofree(await Stages.put_on("opening", self)).state.sheet
	for scores in [NewGame.roll_attributes(1), draft.rolled(), draft.final(), sheet.attributes]:
		assert_eq(scores.keys(), ["str", "dex", "con", "fth", "mag"])
	_assert_silent(draft.to_creation())


func test_no_view_or_breakdown_speaks_of_it():
	for sheet in Stages.Samples.veteran().company:
		var view = sheet.view()
		_assert_silent([view, view.channels.map(func(channel): return sheet.explain(channel.id))])


func _assert_silent(value):
	assert_false(str(value).containsn("luck"), str(value).left(200))
