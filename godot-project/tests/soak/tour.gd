extends RefCounted
## Takes one running game from the title screen to each of its other screens, and back.

const Files = preload("res://tests/support/files.gd")
const Heroes = preload("res://tools/heroes.gd")
const MapSamples = preload("res://tools/map_samples.gd")
const Monkey = preload("res://tests/soak/monkey.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

const WINDOW = Vector2i(1920, 1080)
## For each, the sample that is loaded, if any, and the buttons that lead there from the title.
## A name that ends in a slash stands for the first row of that list.
const PLACES = {
	"Title": ["", "Hall Close"],
	"Outset": ["", "NewGame"],
	"Creation": ["", "NewGame Onward"],
	"Opening": ["", "NewGame Onward Random Enter"],
	"Sky, at the start": ["new", "Continue"],
	"Sky, far travelled": ["far", "Continue"],
	"Surface": ["realm", "Continue Land"],
	"Surface, with works": ["works", "Continue Land"],
	"Camp": ["realm", "Continue Camp"],
	"Company": ["veteran", "Continue Company"],
	"Battle": ["battle", "Continue"],
	"Battle, crowded": ["crowd", "Continue"],
	"Event": ["event", "Continue"],
	"Rewards": ["victory", "Continue"],
	"Ending": ["ending", "Load Cards/ Load"],
	"Saves": ["realm", "Load"],
	"Hall": ["", "Hall"],
	"Mods": ["", "Mods"],
	"Settings": ["", "Settings"],
	"Tabletop, list": ["", "Tabletop"],
	"Tabletop, wizard": ["wizard", "Tabletop"],
	"Tabletop, veteran": ["hero", "Tabletop"],
}
const SCREENS = [
	"Title",
	"Outset",
	"CharacterCreation",
	"Opening",
	"SkyMap",
	"Surface",
	"Camp",
	"CharacterScreen",
	"Battle",
	"Encounter",
	"Offer",
	"Chronicle",
	"Hall",
	"Saves",
	"Mods",
	"Settings",
	"Tabletop",
]
const FOLDERS = [
	"saves", "hall", "chronicles", "characters", "sources", "exchange", "secrets", "deleted-homebrew"
]
const MOST_STEPS_HOME = 60

var problems = []
var _game: Game
var _input
var _settings: GameSettings
var _samples = {}


func _init(game: Game, input) -> void:
	_game = game
	_input = input
	_settings = game.get_node("/root/Session").settings
	_game.child_entered_tree.connect(_make_safe, CONNECT_DEFERRED)
	_make_safe(_screen())


## Leaves the settings and the disk as a new player has them.
func tidy() -> void:
	FOLDERS.map(func(folder): Files.remove_all("user://" + folder))
	DirAccess.remove_absolute("user://tabletop.json")
	_settings.reset_keys()
	var fresh = {
		"sources": [],
		"style": ThemeBuilder.style_ids()[0],
		"text_size": 100,
		"reduced_motion": false,
		"battle_menu": "radial",
		"battle_speed": 100,
		"hints": true,
		"fullscreen": false,
	}
	for setting in fresh:
		_settings.set(setting, fresh[setting])


## Starts from the title screen, with a sample on the disk.
func set_up(sample_name):
	tidy()
	_game.get_window().size = WINDOW
	Samples.install_mods()
	var sample = _sample(sample_name)
	if sample is GameState:
		SaveStore.open("user://saves").save("Soak", sample)
	elif sample is TabletopSheet:
		Heroes.install_homebrew()
		_game.child_entered_tree.connect(_hand_over.bind(sample))
	# The title reads the disk when it opens.
	await press("Settings Close")


func press(buttons):
	for button in buttons.split(" ", false):
		await wait_frames(3)
		var control = _screen().get_node("%" + button.trim_suffix("/"))
		await _input.click(control.get_child(0) if button.ends_with("/") else control)
	await wait_frames(3)


func wait_frames(count):
	for _frame in count:
		await _game.get_tree().process_frame


func screen_name():
	return _screen().scene_file_path.get_file().get_basename()


func go_home():
	_input.release_all()
	for _step in MOST_STEPS_HOME:
		if _game.get_node("%Pause").visible:
			await _input.click(_game.get_node("%Pause/%Leave"))
		elif _screen() is OpeningScreen:
			await _input.click(_screen().get_node("%Next"))
		else:
			await _input.press_key(KEY_ESCAPE)
		await wait_frames(40)
		if _screen() is TitleScreen and not _is_covered():
			return
	_complain("there is no way back to the title from " + _screen().name)


func _is_covered():
	var sheets = _game.find_children("*", "Sheet", true, false)
	return sheets.any(func(sheet): return sheet.visible)


func _hand_over(screen, sheet):
	if screen is TabletopScreen:
		screen.sheet = sheet
		_game.child_entered_tree.disconnect(_hand_over)


func _sample(called):
	match called:
		"wizard":
			return Heroes.wizard()
		"hero":
			return Heroes.veteran("Brann")
	if not _samples:
		_samples = {
			"new": Samples.new_campaign("Maren"),
			"realm": Samples.realm(),
			"veteran": Samples.veteran(),
			"battle": Samples.veteran(),
			"crowd": Samples.veteran(),
			"far": MapSamples.far_travelled(),
			"works": MapSamples.over_the_works(),
			"event": Samples.at_an_event(),
			"victory": Samples.after_a_victory(),
			"ending": Samples.caught(),
		}
		var fight = {"foes": Stages.CROWD, "danger": 3, "arena": "main_deck"}
		_samples.crowd.send({"fight": fight})
		_samples.battle.send({"fight": {"foes": ["bog_troll", "levy", "gloam"], "danger": 3}})
	return _samples.get(called)


## Quit would end the run.
func _make_safe(screen):
	if not is_instance_valid(screen):
		return
	if screen is TitleScreen:
		for connection in screen.quit_requested.get_connections():
			screen.quit_requested.disconnect(connection.callable)
	Monkey.keep_from_files(screen)


func _complain(problem):
	if problem not in problems:
		problems.append(problem)


func _screen():
	return _game.get_child(-1)
