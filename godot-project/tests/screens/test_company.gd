extends GdextTest
## The character screen and the camp, reached through the real main scene.

const Pilot = preload("res://tests/support/pilot.gd")
const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

var _game: Game
var _pilot: Pilot
var _state: GameState


func before_each():
	Session.settings.hints = false
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	_pilot = Pilot.new(input, _game, false)
	await _press(["NewGame", "Onward", "Random"])
	_screen().draft.character_seed = 4242
	await _press(["Enter"])
	_state = Samples.new_campaign("Maren")
	_state.ore = 2000
	Session.state = _state
	await _press(["Skip"])


func after_each():
	Session.state = null


func test_burned_hands_lower_craft_quality_and_heal_into_scarred_hands():
	var sound = _state.sheet.explain("craft_quality").value
	var cinders = Samples.nearby_planets(_state).filter(
		func(planet): return planet.kind == "cinder"
	)
	_state.fleet_position = cinders[0].position
	await _pilot.wait(0.2)
	await _press(["Land"])
	Samples.walk_into_the_hazard(_state, cinders[0])
	for step in 400:
		if not _node("Vitals/%Ailments").visible:
			var key = [KEY_A, KEY_D, KEY_D, KEY_A][step % 4]
			await input.hold_key(key, true)
			await wait_frames(6)
			await input.hold_key(key, false)
	assert_eq(_node("Vitals/%Ailments").text, "Burned Hands")

	await input.press_key(KEY_P)
	assert_eq(_section_of("Burned Hands"), "What is wrong")
	await _press(["Tab2"])
	assert_eq(_section_of("Burned Hands"), "Injuries")
	await _press(["Tab4"])
	await _open("Craft quality")
	assert_eq(_node("Detail/%Value").text, "rating %d" % (sound * 60 / 100))
	assert_eq(_lines("Detail/%Lines").back(), "Burned Hands ×0.60  =  %d" % (sound * 60 / 100))
	await _press(["Detail/%Close", "Close", "TakeOff"])

	await _pilot.wait_a_day()
	await _press(["Company"])
	assert_null(Stages.row_of(_screen(), "Burned Hands"))
	await _press(["Tab1"])
	assert_eq(_section_of("Scarred Hands"), "Acquired traits")
	await _press(["Tab7"])
	assert_eq(_section_of("Burned Hands healed into Scarred Hands."), "History")


func test_a_recruit_sent_to_a_site_changes_its_yield_by_what_the_preview_said():
	var home = Samples.nearby_planets(_state)[0]
	Samples.conquer(_state, home)
	_state.fleet_position = home.position
	await _pilot.wait(0.2)
	await _pilot.build_the_first_structure()
	var before = _state.extractors[0].ore_per_day
	await _press(["Camp", "Tab5"])
	await _press(["Lineup/%Table/%Head1/%Choose", "Detail/%Action0"])
	await _press(["Close", "Company", "Person1", "Tab6"])
	assert_eq(_node("Nameplate").text, _state.company[1].name)

	await _open("Site: " + home.name)
	var previewed = _lines("Detail/%Outcome0/%Lines")
	await _press(["Detail/%Action0", "Close"])
	var wage = 6
	var ore = _state.ore - wage
	# A rest could bring a story event, which might cost or pay ore.
	_state.send({"wait": {"hours": 24}})
	assert_gt(_state.ore - ore, before)
	assert_has(previewed, "Quality · ore extracted a day %d › %d" % [before, _state.ore - ore])


func test_crafting_and_equipping_by_each_kind_of_input():
	for device in Player.Device.values():
		var player = Player.new(input, device)
		var before = _state.sheet.explain("move_speed").value
		await input.press_key(KEY_C)
		for step in ["%Tab1", "Nailed Boots", "%Detail/%Action0", "%Close"]:
			await player.press(await _find(step))
		await input.press_pad(JOY_BUTTON_START)
		for step in ["%Tab5", "Nailed Boots", "%Detail/%Action0"]:
			await player.press(await _find(step))
		assert_gt(_state.sheet.explain("move_speed").value, before)
		for step in ["Nailed Boots", "%Detail/%Action1", "%Close"]:
			await player.press(await _find(step))
		assert_eq(_state.sheet.explain("move_speed").value, before)
		assert_true(_screen() is SkyMap)


func test_camp_says_how_long_a_craft_took():
	await _press(["Camp", "Tab1"])
	await _act("Nailed Boots")
	assert_string_contains(_node("News").text, "It is now ")


func test_a_refused_action_says_why_and_never_fires():
	await _press(["Camp", "Tab1"])
	await input.hover(await _find("Half Plate"))
	assert_string_contains(_node("Hint").text, "smithing")
	await _open("Half Plate")
	assert_string_contains(_node("Detail/%Outcome0/%Refusal").text, "smithing")
	await input.click(_node("Detail/%Action0"))
	await input.tap(_node("Detail/%Action0"))
	await input.press_key(KEY_ENTER)
	await input.press_pad(JOY_BUTTON_A)
	assert_eq([_state.ore, _node("Detail").visible], [2000, true])


func test_search_looks_on_every_page_and_a_tab_ends_it():
	await _press(["Company", "Search"])
	await input.type_text("MANA reg")
	assert_eq(_section_of("Mana regen"), "Recovery")
	assert_null(Stages.row_of(_screen(), "Party"))
	await input.press_pad(JOY_BUTTON_RIGHT_SHOULDER)
	assert_eq([_node("Search").text, _node("Tab1").button_pressed], ["", true])


func test_cancel_closes_a_detail_and_then_returns_to_where_the_company_was():
	_state.fleet_position = Samples.nearby_planets(_state)[0].position
	await _pilot.wait(0.2)
	await _press(["Land", "Company"])
	await _open("Party")
	await input.press_key(KEY_ESCAPE)
	assert_true(_screen() is Folio and Stages.row_of(_screen(), "Party").has_focus())
	await input.press_key(KEY_ESCAPE)
	assert_true(_screen() is SurfaceScreen)


func test_a_key_held_into_another_screen_does_not_sail_on():
	await input.hold_key(KEY_A, true)
	await wait_seconds(0.5)
	await input.press_key(KEY_P)
	await input.hold_key(KEY_A, false)
	await input.press_key(KEY_ESCAPE)
	await wait_seconds(2.0)
	var resting = _state.fleet_position
	await wait_seconds(1.0)
	assert_eq(_state.fleet_position, resting)


func test_an_empty_campaign_opens_every_screen():
	for scene in [Stages.OPENING, Stages.SKY, Stages.SURFACE, Stages.CHARACTER, Stages.CAMP]:
		var screen = load(scene).instantiate()
		screen.state = GameState.new()
		await mount(screen)
		await input.press_key(KEY_E)
		assert_null(screen.state.sheet)
		screen.free()


func _screen():
	return _game.get_child(-1)


func _node(path):
	return _pilot.node(path)


func _find(step):
	await wait_frames(4)
	return _screen().get_node(step) if step.begins_with("%") else Stages.row_of(_screen(), step)


func _press(paths):
	for path in paths:
		await input.click(await _find("%" + path))


func _open(title):
	await input.click(await _find(title))


func _act(title):
	await _open(title)
	await _press(["Detail/%Action0"])


func _section_of(title):
	return Stages.row_of(_screen(), title).get_parent().owner.get_node("%Title").text


func _lines(path):
	var shown = _node(path).get_children().filter(func(line): return line.visible)
	return shown.map(
		func(line): return line.get_node("%Label").text + " " + line.get_node("%Value").text
	)
