extends GdextTest

const Files = preload("res://tests/support/files.gd")
const Samples = preload("res://tools/samples.gd")

var _controller: BuildController
var _home: Dictionary
var _other: Dictionary
var _state: GameState


func before_each():
	_state = GameState.new()
	_state.ore = 500
	_home = Samples.nearby_planets(_state)[0]
	_other = Samples.nearby_planets(_state)[1]
	_state.fleet_position = _home.position
	_controller = autofree(BuildController.new())
	_controller.state = _state


func test_all_four_gates_hold_over_an_unconquered_planet():
	assert_eq(_controller.planet_under_fleet(), _home)
	assert_false(_controller.is_option_enabled("extractor"))
	var status = "Over %s - capture it before building an extractor" % _home.name
	assert_eq(_controller.status_text(), status)
	var text = "%s is not captured yet - take all its capture points." % _home.name
	assert_eq(_controller.build_info("extractor"), {"text": text, "can_build": false, "cost": 60})
	_assert_refused(status)


func test_after_conquest_the_same_flow_builds_and_charges_once():
	Samples.conquer(_state, _home)
	assert_true(_controller.is_option_enabled("extractor"))
	assert_true(_controller.build_info("extractor").can_build)
	assert_true(_controller.confirm_build("extractor"))
	assert_eq([_state.ore, _state.extractors[0].planet_id], [440, _home.planet_id])
	assert_true(_state.has_extractor_at(_home.planet_id))
	assert_false(_state.has_extractor_at(_other.planet_id))
	_assert_refused("already stands on " + _home.name)


func test_flying_off_with_the_popup_open_spends_nothing():
	Samples.conquer(_state, _home)
	_controller.build_info("extractor")
	_state.fleet_position = Vector2.ZERO
	assert_eq(_controller.planet_under_fleet(), {})
	_assert_refused("left that world behind")


func test_flying_on_to_another_planet_with_the_popup_open_spends_nothing():
	Samples.conquer(_state, _home)
	Samples.conquer(_state, _other)
	_controller.build_info("extractor")
	_state.fleet_position = _other.position
	_assert_refused("sailed on to " + _other.name)
	_controller.build_info("extractor")
	assert_true(_controller.confirm_build("extractor"))


func test_ore_spent_while_the_popup_is_open_is_missed():
	Samples.conquer(_state, _home)
	_controller.build_info("extractor")
	_state.ore = 59
	_assert_refused("Not enough ore")
	_state.ore = 60
	assert_does_not_have(_controller.status_text(), "Not enough")


func test_handlers_may_read_the_state_and_build_at_once():
	var seen = []
	_state.structure_built.connect(func(_id, _planet): seen.append(_controller.build_info("depot")))
	_state.planet_conquered.connect(
		func(id):
			seen.append([_state.is_planet_conquered(id), _controller.confirm_build("extractor")])
	)
	Samples.conquer(_state, _home)
	assert_eq([seen[0].can_build, seen[1], _state.ore], [true, [true, true], 440])


func test_an_unknown_structure_or_no_state_builds_nothing():
	assert_false(_controller.is_option_enabled("moat") or _controller.confirm_build("moat"))
	assert_string_contains(_controller.build_info("moat").text, 'Unknown structure "moat"')
	_controller.state = null
	assert_false(_controller.is_option_enabled("forge") or _controller.confirm_build("forge"))


func test_every_structure_has_its_emblem_and_component_scenes():
	for path in Files.below("res://content/structures", "*.json"):
		var structure = ContentDB.load_json(path)
		assert_true(
			ResourceLoader.exists("res://assets/emblems/structures/%s.svg" % structure.emblem)
		)
		for each in structure.capabilities:
			assert_true(
				ResourceLoader.exists("res://scenes/sky/capabilities/%s.tscn" % each.kind), path
			)


func _assert_refused(reason):
	var before = [_state.ore, _state.extractors]
	assert_false(_controller.confirm_build("extractor"))
	assert_eq([_state.ore, _state.extractors], before)
	assert_string_contains(_controller.status_text(), reason)
