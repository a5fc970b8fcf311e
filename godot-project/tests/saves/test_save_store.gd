extends GdextTest

const Files = preload("res://tests/support/files.gd")
const Samples = preload("res://tools/samples.gd")

var _folder: DirAccess
var _store: SaveStore


func before_each():
	_folder = DirAccess.create_temp("saves")
	_store = SaveStore.open(_folder.get_current_dir())


func test_a_save_in_the_middle_of_a_battle_plays_on_the_same():
	var state = Samples.veteran()
	state.send({"fight": {"foes": ["levy", "sergeant"], "danger": 1}})
	state.send({"battle": {"use": {"action": "defend"}}})
	assert_eq(_store.save("../mid battle", state), {"ok": true, "errors": []})
	var loaded = _store.load("../mid battle")
	assert_eq([loaded.ok, loaded.errors, loaded.recovered], [true, [], false])
	assert_eq(_store.slots(), ["../mid battle"])
	var saved = state.digest()
	watch_signals(loaded.state)
	[state, loaded.state].map(Samples.tackle_to_the_end)
	assert_eq(loaded.state.digest(), state.digest())
	assert_ne(state.digest(), saved)
	assert_signal_not_emitted(loaded.state, "planet_conquered")


func test_an_empty_campaign_and_a_scripts_own_planet_keys_survive():
	var state = GameState.new()
	state.register_capture_points("vega", 2)
	state.mark_point_captured("vega", 1)
	state.ore = 9007199254740993
	_store.save("a", state)
	var loaded = _store.load("a").state
	assert_eq([loaded.planet_capture, loaded.ore], [state.planet_capture, state.ore])


func test_failures_come_back_as_data():
	for result in [
		_store.load("nothing"),
		_store.save("", GameState.new()),
		_store.save("a", null),
		_store.restore("a", -1),
		_store.import_from("res://project.godot", "a"),
		SaveStore.open("res://project.godot/x").save("a", GameState.new()),
	]:
		assert_eq([result.ok, result.errors.size()], [false, 1])
	assert_eq(_store.slots(), [])


func test_damage_is_recovered_from_and_history_goes_back():
	var state = Samples.new_campaign("Maren")
	for ore in [1, 2]:
		state.ore = ore
		_store.snapshot("a", state)
	Files.write(_folder.get_current_dir().path_join("slot-a/save.json"), "{")
	var loaded = _store.load("a")
	assert_eq([loaded.ok, loaded.recovered, loaded.state.ore], [true, true, 2])
	assert_string_contains(loaded.errors[0], "save.json is damaged")
	assert_eq(_store.restore("a", _store.history("a")[1].id).state.ore, 1)
	assert_eq(_store.history("a")[0].reason, "before_restore")
