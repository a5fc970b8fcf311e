extends GdextTest

const Samples = preload("res://tools/samples.gd")

const LISTS = (
	"conditions injuries pools recovery channels skills affinities techniques exercises"
	+ " breakthroughs perks gear history"
)

var _veteran: GameState


func before_all():
	_veteran = Samples.veteran()


func test_a_veterans_view_has_something_under_every_key():
	var view = _veteran.sheet.view()
	assert_eq(view.size(), LISTS.split(" ").size() + 3)
	assert_typeof(view.ties, TYPE_ARRAY)
	for key in LISTS.split(" "):
		assert_typeof(view[key], TYPE_ARRAY, key)
		assert_gt(view[key].size(), 0, key)
	assert_eq(view.traits.keys(), ["origin", "background", "personality", "acquired"])
	assert_true(view.traits.values().all(func(group): return group.size() > 0))
	assert_eq(view.assignment.id, "party")
	assert_eq(_veteran.company.size(), 12)


func test_every_channel_is_explained_down_to_its_value():
	for sheet in _veteran.company:
		for channel in sheet.view().channels:
			var explained = sheet.explain(channel.id)
			assert_typeof(channel.value, TYPE_INT)
			assert_eq([explained.value, explained.unit], [channel.value, channel.unit])
			assert_eq(explained.steps.back().total, channel.value, channel.id)
			assert_eq(explained.steps[0].keys(), ["source", "op", "amount", "total"])


func test_accuracy_and_dodge_are_ratings_and_an_unknown_channel_is_nothing():
	var sheet = _veteran.sheet
	assert_eq([sheet.explain("accuracy").unit, sheet.explain("dodge").unit], ["rating", "rating"])
	assert_eq(sheet.explain("swagger"), {})


func test_a_sheet_follows_its_campaign():
	var state = Samples.new_campaign("Maren")
	var sheet = state.sheet
	var before = sheet.explain("mining_speed")
	assert_true(Samples.order(state, {"unequip": {"person": 0.0, "item": 0}}))
	assert_lt(sheet.explain("mining_speed").value, before.value)
	assert_true(Samples.order(state, {"equip": {"person": 0, "item": 0}}))
	assert_eq(sheet.explain("mining_speed"), before)


func test_a_bad_command_is_named():
	for case in [
		[null, "not a command"],
		["fly", "unknown variant `fly`"],
		[{"order": {"equip": {"person": -1, "item": 0}}}, "not a command"],
		[{"order": {"equip": {"person": 99, "item": 0}}}, "no such person"],
		[{"order": {"stow": {"person": 0, "item": 1 << 62}}}, "no such item"],
		[{"order": {"craft": {"person": 0, "recipe": "[b]"}}}, '"[b]"'],
		[{"order": {"assign": {"person": 1, "to": {"site": {"x": 1 << 62, "y": 0}}}}}, "extractor"],
		[{"advance": {"ticks": 1 << 31}}, "At most"],
	]:
		var result = _veteran.send(case[0])
		assert_false(result.ok)
		assert_string_contains(result.errors[0], case[1])
