extends GdextTest

const LayoutCheck = preload("res://tests/support/layout_check.gd")
const Pilot = preload("res://tests/support/pilot.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

var _home: Dictionary
var _sky: SkyMap
var _state: GameState


func before_each():
	_state = Samples.new_campaign("Maren")
	_state.ore = 500
	_home = Samples.nearby_planets(_state)[0]
	_state.fleet_position = _home.position
	_sky = load(Stages.SKY).instantiate()
	_sky.state = _state
	await mount(_sky, Vector2i(1280, 720))
	await wait_seconds(1.0)


func test_before_conquest_no_input_opens_the_extractors_popup():
	assert_string_contains(_node("Status").text, "capture it before building an extractor")
	await input.click(_node("Build"))
	await wait_frames(8)
	assert_eq(LayoutCheck.problems(_sky), [])
	var row = _node("BuildMenu/%Rows").get_child(0)
	await input.click(row)
	await input.tap(row)
	await input.press_key(KEY_ENTER)
	await input.press_pad(JOY_BUTTON_A)
	assert_string_contains(row.get_node("%Reason").text, "is not captured yet")
	assert_eq([row.disabled, _node("BuildPopup").visible, _state.ore], [true, false, 500])


func test_the_fleet_flies_on_under_the_popup_and_nothing_is_spent():
	Samples.conquer(_state, _home)
	await _set_sail()
	await input.press_key(KEY_B)
	await input.press_key(KEY_ENTER)
	assert_false(_node("BuildPopup/%Confirm").disabled)
	assert_true(await wait_until(func(): return not _node("PlanetCard").visible, 5.0))
	await input.click(_node("BuildPopup/%Confirm"))
	assert_eq([_state.ore, _state.extractors], [500, []])
	assert_string_contains(_node("Status").text, "left that world behind")


func test_the_focus_survives_a_sheet_whose_opener_has_gone():
	await _set_sail()
	_node("Fact0").grab_focus()
	await input.press_key(KEY_B)
	assert_true(await wait_until(func(): return not _node("PlanetCard").visible, 5.0))
	await input.press_key(KEY_ESCAPE)
	assert_false(_node("BuildMenu").visible)
	assert_not_null(_sky.get_viewport().gui_get_focus_owner())


func test_an_open_sheet_keeps_keys_from_the_fleet_and_cancel_closes_it():
	watch_signals(_sky)
	await input.press_key(KEY_B)
	await input.hold_key(KEY_DOWN, true)
	await input.press_key(KEY_L)
	await wait_seconds(0.5)
	assert_eq(_state.fleet_position, _home.position)
	assert_signal_not_emitted(_sky, "landing_requested")
	watch_signals(_sky)
	await input.press_pad(JOY_BUTTON_B)
	assert_signal_not_emitted(_sky, "pause_requested")
	assert_false(_node("BuildMenu").visible)


func test_the_build_menu_fits_when_first_opened_and_cancel_steps_back_through_it():
	Samples.conquer(_state, _home)
	await input.click(_node("Build"))
	await wait_frames(8)
	assert_false(LayoutCheck.scrolls(_sky))
	await input.press_key(KEY_ENTER)
	var question = _node("BuildPopup/%Question").text
	await input.press_key(KEY_ESCAPE)
	assert_eq([_node("BuildPopup").visible, _node("BuildMenu").visible], [false, true])
	assert_true(_node("BuildMenu/%Rows").get_child(0).has_focus())
	_node("BuildController").confirm_build("extractor")
	assert_string_contains(question, "It adds %d ore a day." % _state.extractors[0].ore_per_day)


func test_cancel_and_the_menu_button_ask_for_a_pause():
	watch_signals(_sky)
	await input.press_key(KEY_ESCAPE)
	await input.click(_node("Menu"))
	assert_signal_emit_count(_sky, "pause_requested", 2)


func test_a_tap_on_a_marker_sails_to_its_planet():
	var marker = _node("Marker0")
	var caption = marker.get_node("%Caption").caption
	await input.tap_at(marker.global_position)
	await wait_seconds(0.2)
	await input.tap(_rows()[0])
	await wait_seconds(8.0)
	assert_ne(_node("PlanetName").text, _home.name)
	assert_true(caption.begins_with(_node("PlanetName").text) and not _node("Land").disabled)


func test_a_marker_points_home_from_beyond_the_chart():
	Samples.conquer(_state, _home)
	_state.fleet_position = _home.position + Vector2(20 * WorldGen.CHUNK_SIZE, 0)
	await wait_seconds(0.5)
	var markers = range(5).map(func(index): return _node("Marker%d" % index))
	var shown = markers.filter(func(marker): return marker.visible)
	assert_has(
		shown.map(func(marker): return marker.get_node("%Caption").caption), _home.name + " 20.0 lg"
	)


func test_the_wheel_the_shoulders_and_a_pinch_zoom():
	var zooms = [_node("World").scale.x]
	await input.click_at(Vector2(400, 300), MOUSE_BUTTON_WHEEL_DOWN)
	await wait_seconds(1.0)
	zooms.append(_node("World").scale.x)
	await input.press_pad(JOY_BUTTON_LEFT_SHOULDER)
	await wait_seconds(1.0)
	zooms.append(_node("World").scale.x)
	await input.hold_finger(Vector2(300, 300), true, 0)
	await input.hold_finger(Vector2(400, 300), true, 1)
	await input.slide_finger(Vector2(400, 300), Vector2(500, 300), 1)
	await wait_seconds(1.0)
	assert_true(zooms[0] > zooms[1] and zooms[1] > zooms[2], str(zooms))
	assert_almost_eq(_node("World").scale.x, zooms[2] * 2.0, 0.02)
	assert_lt(_state.fleet_position.distance_to(_home.position), 20.0)


func test_a_planet_shows_its_progress_and_its_structures():
	var planet = Pilot.nearest(_node("Planets").get_children(), _node("Fleet"))
	assert_eq(planet.get_node("%Taken").amount, 0.0)
	Samples.conquer(_state, _home)
	_node("BuildController").confirm_build("beacon")
	await wait_frames(2)
	assert_eq(planet.get_node("%Taken").amount, 1.0)
	assert_eq(planet.get_node("%Works/Guide/%Range").radius, 3.0 * WorldGen.CHUNK_SIZE)


func test_far_from_the_start_the_map_is_no_larger():
	var nodes = _sky.find_children("*", "", true, false).size()
	_state.fleet_position = Vector2(-4e9, 4e9)
	await input.hold_key(KEY_A, true)
	await wait_seconds(6.0)
	assert_eq(_sky.find_children("*", "", true, false).size(), nodes)
	assert_lt(_state.fleet_position.x, -4e9)
	assert_lt(_node("Fleet").position.length(), 200.0)


## For open sky, well clear of the planet.
func _set_sail():
	await input.click_at(Vector2(60, 310))
	await wait_frames(8)
	await input.click(_rows()[0])


func _rows():
	return _node("MenuSheet/%Rows").get_children().filter(func(row): return row.visible)


func _node(path):
	return _sky.get_node("%" + path)
