extends GdextTest

var _world = ContentDB.new()
var _origin = ContentDB.load_json(ContentDB.origin_path("deserter"))


func before_all():
	assert_eq(_world.load_from(ContentDB.default_content_root()), [])


func test_the_golden_rolls():
	var roll = NewGame.roll_attributes(4242)
	assert_eq(roll, {"str": 8, "dex": 17, "con": 12, "fth": 8, "mag": 8})
	assert_eq(roll.keys(), Attributes.ids())
	assert_typeof(roll.keys()[0], TYPE_STRING)
	assert_eq(NewGame.roll_attributes(8675309).values(), [13, 8, 10, 10, 14])


func test_construct_rolls_from_the_seed_and_adds_the_spend():
	var result = NewGame.construct(_origin, _world, _creation())
	assert_eq([result.ok, result.errors], [true, []])
	assert_eq(result.state.sheet.attributes.values(), [10, 17, 12, 8, 8])
	assert_eq(result.state.sheet.name, "Maren")
	assert_eq(result.state.sheet.skills, ["athletics", "endurance", "arcana"])


func test_a_trip_through_json_builds_the_same_character():
	for character_seed in [4242, -1, (1 << 53) - 1]:
		var creation = _creation({"seed": character_seed})
		var parsed = JSON.parse_string(JSON.stringify(creation))
		var sheet = NewGame.construct(_origin, _world, parsed).state.sheet
		assert_eq(sheet.character_seed, character_seed)
		assert_eq(
			sheet.attributes, NewGame.construct(_origin, _world, creation).state.sheet.attributes
		)


func test_typed_containers_and_string_names_are_read():
	var skills: Array[StringName] = [&"athletics", &"endurance"]
	var spend: Dictionary[StringName, int] = {&"str": 1}
	assert_eq(NewGame.validate(_origin, null, _creation({"skills": skills, "spend": spend})), [])


func test_each_malformed_creation_is_named():
	var cycle = []
	cycle.append_array([cycle, cycle, cycle, cycle])
	for case in [
		[{"name": "a".repeat(41)}, "too long"],
		[{"name": self}, '"name" has the wrong type'],
		[{"race_id": "orc"}, 'race "orc"'],
		[{"calling_id": null}, '"calling_id" has the wrong type'],
		[{"seed": 1 << 53}, "seed is too large"],
		[{"seed": NAN}, '"seed" has the wrong type'],
		[{"seed": true}, '"seed" has the wrong type'],
		[{"spend": {"str": -1}}, "negative"],
		[{"spend": {"str": INF}}, '"spend" has the wrong type'],
		[{"spend": {7: 1}}, 'attribute "7"'],
		[{"spend": Vector2.ONE}, '"spend" has the wrong type'],
		[{"skills": cycle}, '"skills" has the wrong type'],
		[{"attributes": {"str": 18}}, 'Unknown key "attributes"'],
	]:
		var result = NewGame.construct(_origin, _world, _creation(case[0]))
		assert_eq([result.ok, result.state, result.errors.size()], [false, null, 1], case[1])
		assert_string_contains(result.errors[0], case[1])
		assert_eq(NewGame.validate(_origin, _world, _creation(case[0])), result.errors)
	cycle.clear()


func test_what_is_no_dictionary_is_named():
	for creation in [null, 3, "text", []]:
		assert_eq(
			NewGame.validate(_origin, _world, creation), ["The creation must be a dictionary."]
		)


func test_an_origin_bars_callings_and_a_malformed_one_is_named():
	var errors = func(constraints):
		return NewGame.validate({"build_constraints": constraints}, _world, _creation())
	assert_string_contains(errors.call({"allowed_callings": ["reaver"]})[0], "sellsword")
	assert_string_contains(errors.call({"allowed_callings": 3})[0], "allowed_callings")
	assert_string_contains(errors.call("none")[0], "allowed_callings")


func _creation(changes = {}):
	var creation = {
		"name": " Maren ",
		"race_id": "human",
		"calling_id": "sellsword",
		"seed": 4242,
		"spend": {"str": 2},
		"skills": ["athletics", "endurance"],
		"bonus_skill": "arcana",
	}
	return creation.merged(changes, true)
