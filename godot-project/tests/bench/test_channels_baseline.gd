extends GdextTest

const Baseline = preload("res://bench/baselines/person.gd")
const Effects = preload("res://bench/baselines/effects.gd")
const Samples = preload("res://tools/samples.gd")


func test_it_gives_a_whole_company_the_games_own_values_and_steps():
	var state = Samples.veteran()
	var people = _saved(state).data.campaign.company.people
	assert_eq(people.size(), 12)
	for place in people.size():
		var sheet = state.company[place]
		var resolved = Baseline.new(people[place]).resolve()
		for entry in sheet.view().channels:
			assert_has(resolved.values, entry.id)
		for channel in resolved.values:
			var explained = sheet.explain(channel)
			assert_eq(resolved.values[channel], explained.value, channel)
			assert_eq(resolved.steps[channel].map(_with_op_named), explained.steps, channel)


func _saved(state):
	var folder = DirAccess.create_temp("saves")
	var store = SaveStore.open(folder.get_current_dir())
	var path = folder.get_current_dir().path_join("veteran.json")
	assert_true(store.save("veteran", state).ok and store.export_to("veteran", path).ok)
	return ContentDB.load_json(path)


func _with_op_named(step):
	return step.merged({"op": Effects.Op.find_key(step.op).to_lower()}, true)
