extends "res://tests/support/campaign_test.gd"
## A mod's own pictures and music, in the real main scene.

const Files = preload("res://tests/support/files.gd")

const MOD = "user://sources/art/"
const BLACK_SVG = '<svg viewBox="0 0 10 10"><path fill="black" d="M0 0H10V10H0z"/></svg>'
## It would leave a file behind if anything loaded it.
const RESOURCE = """[gd_resource type="GDScript" format=3]
[resource]
script/source = "static func _static_init():\\n\\tFileAccess.open('user://ran', FileAccess.WRITE)"
"""


func before_each():
	Session.settings.hints = false
	_write("source.json", {"id": "art", "name": "Art"})


func after_each():
	Session.state = null
	Session.settings.sources = []
	["user://saves", "user://sources"].map(Files.remove_all)


func test_a_picture_in_one_colour_is_tinted_and_one_in_several_keeps_them():
	Files.write(MOD + "pictures/Plain.svg", BLACK_SVG)
	var painting = Image.create(8, 4, false, Image.FORMAT_RGB8)
	painting.fill_rect(Rect2i(0, 0, 4, 4), Color.RED)
	painting.save_png(MOD + "pictures/painted.png")
	_write(
		"battle/foes.json",
		[{"patch": "levy", "emblem": "plain"}, {"patch": "pikeman", "emblem": "painted"}]
	)
	await _start_a_battle(["levy", "pikeman"])
	var shown = {}
	for emblem in _game.find_children("*", "Emblem", true, false):
		if emblem.is_visible_in_tree() and emblem.texture is ImageTexture:
			shown[emblem.texture.get_size()] = emblem.texture.get_image().get_pixel(1, 1)
	assert_eq(shown.get(Vector2(1024, 1024)), Color.WHITE)
	assert_eq(shown.get(Vector2(8, 4)), Color.RED)


func test_a_mods_track_takes_the_place_of_the_games_music_where_it_says():
	DirAccess.make_dir_recursive_absolute(MOD + "music")
	var sound = AudioStreamWAV.new()
	sound.data = PackedByteArray(range(250))
	["march", "overture"].map(func(track): sound.save_to_wav(MOD + "music/" + track))
	_write(
		"saga/music.json",
		[
			{"id": "march", "track": "march", "foes": ["levy"], "volume": 50},
			{"id": "overture", "track": "overture", "during": ["title"]},
		]
	)
	var music = Session.get_node("Sound/%Music")
	var track = Session.get_node("Sound/%Track")
	var playing = func(): return [music.current_piece(), track.current_track()]
	await _open_the_game()
	assert_eq(playing.call(), ["", "art:overture"])
	await _press(["NewGame", "Onward", "Random", "Enter", "Skip"])
	assert_eq(playing.call(), ["sky", ""])
	Session.state.send({"fight": {"foes": ["levy"], "danger": 1}})
	await wait_seconds(2.0)
	assert_eq(playing.call(), ["", "art:march"])
	assert_eq([track.volume_linear, track.bus], [0.5, &"Music"])
	assert_eq([track.stream.loop_mode, track.stream.loop_end], [AudioStreamWAV.LOOP_FORWARD, 250])


func test_a_resource_is_never_loaded_whatever_it_is_called():
	for file in ["pictures/own.tres", "pictures/own.png", "pictures/own.png.import"]:
		Files.write(MOD + file, RESOURCE)
	_write("battle/foes.json", [{"patch": "levy", "emblem": "own"}])
	await _open_the_game()
	Session.settings.sources = []
	await _press(["Mods"])
	assert_string_contains(
		Stages.row_of(_game, "Art · set aside").tooltip_text, "pictures/own.png is not a PNG"
	)
	assert_false(FileAccess.file_exists("user://ran"))


func _open_the_game():
	Session.settings.sources = ["art"]
	_game = await mount(load("res://scenes/game/Game.tscn").instantiate(), Vector2i(1280, 720))
	_pilot = Pilot.new(input, _game, false)


func _start_a_battle(foes):
	await _open_the_game()
	await _press(["NewGame", "Onward", "Random", "Enter", "Skip"])
	Session.state.send({"fight": {"foes": foes, "danger": 1}})
	await wait_seconds(1.0)


func _write(file, value):
	Files.write(MOD + file, JSON.stringify(value))
