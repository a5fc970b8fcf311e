extends "res://tests/support/campaign_test.gd"
## The music's volume, and which piece each screen asks for, in the real main scene.

const Work = preload("res://tests/support/work.gd")
const Files = preload("res://tests/support/files.gd")
const MapSamples = preload("res://tools/map_samples.gd")
const Samples = preload("res://tools/samples.gd")

var _music: MusicPlayer


func before_each():
	Session.settings.hints = false
	_music = Session.get_node("Sound/%Music")


func after_each():
	Files.remove_all("user://saves")
	Session.state = null
	Session.settings.music_volume = 75


func test_the_music_has_a_volume_of_its_own():
	await _open_the_game()
	await _press(["Settings"])
	var effects = _volume_of("Effects")
	for choice in [["Music0", 0.0], ["Music4", 1.0], ["Music2", 0.25]]:
		await _press([choice[0]])
		assert_almost_eq(_volume_of(_music.bus), choice[1], 0.001)
		assert_eq(_volume_of("Effects"), effects)
	var stored = JSON.parse_string(FileAccess.get_file_as_string("user://settings.json"))
	assert_eq(int(stored.music_volume), 50)


func test_the_piece_follows_the_screen():
	var state = Samples.new_campaign("Maren")
	state.fleet_position = Samples.nearby_planets(state)[0].position
	await _continue(state)
	assert_eq([_music.current_piece(), _music.hunter_nearness()], ["sky", 0])
	for step in [
		["Camp", "camp"],
		["Close", "sky"],
		["Company", "sky"],
		["Close", "sky"],
		["Land", "ground"]
	]:
		await _press([step[0]])
		await _pilot.wait(2.0)
		assert_eq(_music.current_piece(), step[1])
	await _press(["Menu"])
	await _pilot.press(_game.find_child("Leave"))
	await _pilot.wait(1.0)
	assert_eq(_music.current_piece(), "title")


func test_a_boss_has_its_own_piece():
	var state = Samples.veteran()
	state.send({"fight": {"foes": ["margrave"], "danger": 1}})
	await _continue(state)
	assert_eq(_music.current_piece(), "boss")


func test_the_motif_follows_the_hunter():
	await _continue(MapSamples.hunted())
	assert_gt(_music.hunter_nearness(), 50)
	Session.state.fleet_position += Vector2(0, 20 * WorldGen.CHUNK_SIZE)
	await wait_frames(2)
	assert_eq(_music.hunter_nearness(), 0)


func test_nothing_is_synthesised_without_an_audio_device():
	await _open_the_game()
	assert_eq(_music.current_piece(), "title")
	assert_false(_music.playing or _music in Work.nodes_at_work(_music))
	assert_eq(_music.stream.mix_rate, 44100.0)


func _open_the_game():
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate(), Vector2i(1280, 720))
	_pilot = Pilot.new(input, _game, false)


func _continue(state):
	Files.remove_all("user://saves")
	SaveStore.open("user://saves").save("Music", state)
	await _open_the_game()
	await _press(["Continue"])
	await _pilot.wait(1.0)


func _volume_of(bus):
	return AudioServer.get_bus_volume_linear(AudioServer.get_bus_index(bus))
