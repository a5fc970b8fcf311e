extends GdextTest
## The session's signals, which tell scripts what happens in the campaign that is being played.

const Files = preload("res://tests/support/files.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

const SIGNALS = [
	"campaign_started",
	"campaign_loaded",
	"battle_started",
	"blow_landed",
	"battle_ended",
	"choice_made",
	"day_began",
	"person_recruited",
	"campaign_ended",
]
const FIGHT = {"fight": {"foes": ["levy", "warden"], "danger": 1}}
const RECRUIT = {"order": {"recruit": {"candidate": 0}}}
## Whichever of these is allowed lets time go on.
const WAITING = [
	{"wait": {"hours": 24}},
	{"battle": "auto"},
	{"battle": "leave"},
	{"answer": 0},
	{"answer": 1},
	{"answer": 2},
	"move_on",
]

var _heard = []


func before_each():
	_heard = []
	Session.settings.hints = false
	for signal_name in SIGNALS:
		Session.connect(signal_name, _hear.bind(signal_name))


func after_each():
	for signal_name in SIGNALS:
		for connection in Session.get_signal_connection_list(signal_name):
			Session.disconnect(signal_name, connection.callable)
	Session.state = null
	for folder in ["saves", "hall"]:
		Files.remove_all("user://" + folder)


func test_a_new_game_starts_a_campaign_that_a_handler_can_change_and_continue_loads_it():
	Session.campaign_started.connect(func(state): Session.state.ore = state.ore + 500)
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	for button in ["NewGame", "Onward", "Random", "Enter"]:
		await input.click(game.get_child(-1).get_node("%" + button))
		await wait_frames(2)
	assert_eq(_heard, [["campaign_started", Session.state]])
	assert_gte(Session.state.ore, 500)
	game.get_node("%Pause/%Leave").pressed.emit()
	await wait_frames(2)
	await input.click(game.get_child(-1).get_node("%Continue"))
	assert_eq(_heard.slice(1), [["campaign_loaded", Session.state]])
	assert_gte(Session.state.ore, 500)


func test_a_battle_is_told_from_its_start_to_its_end():
	var state = _play(Samples.veteran())
	state.send(FIGHT)
	assert_eq(_heard[0], ["battle_started", ["levy", "warden"]])
	var levy = state.battle.foes[0]
	Samples.tackle_to_the_end(state)
	assert_eq(_all("battle_ended"), [["victory"]])
	assert_eq(_heard[-1][0], "battle_ended")
	var blows = _all("blow_landed").filter(func(blow): return blow[1].id == levy.id)
	assert_eq(blows[0][1], {"id": levy.id, "name": levy.name, "is_foe": true, "foe_id": "levy"})
	assert_eq([blows[0][0].is_foe, blows[0][0].foe_id], [false, ""])
	var damage = blows.reduce(func(sum, blow): return sum + blow[2], 0)
	assert_eq(maxi(levy.health - damage, 0), state.battle.foes[0].health)


func test_on_screen_each_blow_comes_as_it_is_shown_and_previews_are_silent():
	var state = _play(Samples.veteran())
	state.send(FIGHT)
	var screen = await mount(load(Stages.BATTLE).instantiate())
	_heard = []
	await input.hover(screen.get_node("%RadialMenu/%Wide"))
	await wait_frames(5)
	assert_eq(_heard, [])
	var shown = []
	var look = func(attacker, _target, _damage):
		if attacker:
			shown.append([Engine.get_process_frames(), attacker.id, screen.state.battle.verdict])
	Session.blow_landed.connect(look)
	screen.get_node("%Auto").pressed.emit()
	await wait_frames(2)
	assert_eq(_all("blow_landed"), [], "the blow is still on its way")
	await wait_until(func(): return not _all("battle_ended").is_empty(), 120)
	assert_true(screen.get_node("%Ending").visible)
	assert_gt(shown.size(), 2)
	for index in range(1, shown.size()):
		if shown[index][1] != shown[index - 1][1]:
			assert_gt(shown[index][0], shown[index - 1][0] + 5, "two fighters struck at once")


func test_nothing_is_lost_if_the_screen_closes_while_it_plays_a_move():
	_play(Samples.veteran()).send(FIGHT)
	var screen = await mount(load(Stages.BATTLE).instantiate())
	_heard = []
	screen.get_node("%Auto").pressed.emit()
	await wait_frames(2)
	assert_eq(_heard, [])
	screen.free()
	assert_ne(_all("blow_landed"), [])


func test_a_campaign_that_is_not_being_played_is_silent():
	var old = _play(Samples.veteran())
	_play(Samples.new_campaign("Maren"))
	for state in [old, Samples.veteran()]:
		assert_true(state.send(FIGHT).ok)
		Samples.tackle_to_the_end(state)
	assert_eq(_heard, [])


func test_a_choice_is_told_with_its_event():
	var state = _play(Samples.at_an_event())
	var screen = await mount(load("res://scenes/saga/Encounter.tscn").instantiate())
	assert_eq(_heard, [])
	await input.click(screen.get_node("%Choice0"))
	assert_eq(_all("choice_made").map(func(told): return told.slice(0, 2)), [[state.saga.event, 0]])


func test_a_recruit_is_told_with_their_sheet():
	var state = _play(Samples.realm())
	state.ore = 5000
	assert_true(state.send(RECRUIT).ok)
	assert_eq(_all("person_recruited").map(func(told): return told[0].name), [state.company[-1].name])


func test_each_day_is_told_once_and_then_the_ending():
	var state = _play(Samples.new_campaign("Maren"))
	for _step in 5000:
		if state.saga.fate:
			break
		for command in WAITING:
			state.send(command)
	assert_eq(_all("day_began").map(func(told): return told[0]), range(2, state.day + 1))
	assert_gt(state.day, 2)
	assert_eq(_all("campaign_ended"), [[state.saga.fate]])


func test_what_a_handler_does_is_told_after_what_it_was_handling():
	var state = _play(Samples.veteran())
	Session.battle_started.connect(func(_foes): Samples.tackle_to_the_end(Session.state))
	var order = []
	Session.battle_started.connect(func(_foes): order.append("started"))
	Session.battle_ended.connect(func(_verdict): order.append("ended"))
	state.send(FIGHT)
	assert_eq(order, ["started", "ended"])


func test_a_handler_may_end_the_campaign_in_the_middle_of_a_battle():
	var state = _play(Samples.veteran())
	Session.blow_landed.connect(func(_attacker, _target, _damage): Session.state = null)
	state.send(FIGHT)
	Samples.tackle_to_the_end(state)
	assert_eq(_heard.map(func(told): return told[0]), ["battle_started", "blow_landed"])


func test_a_campaign_that_begins_in_a_battle_tells_of_that_battle():
	Session.state = NewGame.from_scenario({"foes": ["levy"]}, null).state
	assert_eq(_heard, [["campaign_started", Session.state], ["battle_started", ["levy"]]])


func _play(state):
	Session.state = state
	_heard = []
	return state


func _hear(...arguments):
	_heard.append([arguments[-1]] + arguments.slice(0, -1))


func _all(signal_name):
	var named = _heard.filter(func(told): return told[0] == signal_name)
	return named.map(func(told): return told.slice(1))
