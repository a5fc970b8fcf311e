extends RefCounted
## Lets the monkey loose on one running game, in episodes. Each starts from the title screen with
## other files on the disk, and has to find its way back there.

const Files = preload("res://tests/support/files.gd")
const Heroes = preload("res://tools/heroes.gd")
const Monkey = preload("res://tests/soak/monkey.gd")
const Samples = preload("res://tools/samples.gd")

const SIZES = [
	Vector2i(1920, 1080),
	Vector2i(1280, 720),
	Vector2i(720, 1280),
	Vector2i(3440, 1440),
	Vector2i(500, 500),
]
## The sample that is loaded, if any, and the buttons that are pressed before the monkey begins.
## A name that ends in a slash stands for the first row of that list.
const STARTS = [
	["", ""],
	["", "NewGame Onward"],
	["", "NewGame Onward Random Enter"],
	["new", "Continue"],
	["realm", "Continue Land"],
	["realm", "Continue Camp"],
	["veteran", "Continue Company"],
	["battle", "Continue"],
	["event", "Continue"],
	["victory", "Continue"],
	["ending", "Load Cards/ Load"],
	["realm", "Load"],
	["", "Hall"],
	["", "Mods"],
	["", "Settings"],
	["", "Tabletop"],
	["wizard", "Tabletop"],
	["hero", "Tabletop"],
]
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
const RESIZE_CHANCE = 0.005
const RESTYLE_CHANCE = 0.002
const MOST_STEPS_HOME = 60

## How many inputs each screen was given.
var visits = {}
var problems = []
## How many controls have been shown for the first time.
var controls_made = 0
var _game: Game
var _input
var _monkey: Monkey
var _settings: GameSettings
var _samples = {}


func _init(game: Game, input, from_seed: int) -> void:
	_game = game
	_input = input
	_monkey = Monkey.new(input, game.get_window(), from_seed)
	_settings = game.get_node("/root/Session").settings
	_game.child_entered_tree.connect(_make_safe, CONNECT_DEFERRED)
	_game.get_tree().node_added.connect(_count)
	_make_safe(_screen())


## Once through every start.
func play_a_round(inputs: int) -> void:
	for index in STARTS.size():
		await _begin(STARTS[index])
		for _input_given in (inputs + index) / STARTS.size():
			var screen = _screen().scene_file_path.get_file().get_basename()
			visits[screen] = visits.get(screen, 0) + 1
			await _monkey.act()
			_meddle()
			await _check_the_focus(screen)
		await _go_home()
	await _begin(STARTS[0])


func unvisited() -> Array:
	return SCREENS.filter(func(screen): return screen not in visits)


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


func _begin(start):
	tidy()
	_game.get_window().size = SIZES[0]
	Samples.install_mods()
	var sample = _sample(start[0])
	if sample is GameState:
		SaveStore.open("user://saves").save("Soak", sample)
	elif sample is TabletopSheet:
		Heroes.install_homebrew()
		_game.child_entered_tree.connect(_hand_over.bind(sample))
	# The title reads the disk when it opens.
	for button in ("Settings Close " + start[1]).split(" ", false):
		await _frames(3)
		var control = _screen().get_node("%" + button.trim_suffix("/"))
		await _input.click(control.get_child(0) if button.ends_with("/") else control)
	await _frames(3)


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
			"event": Samples.at_an_event(),
			"victory": Samples.after_a_victory(),
			"ending": Samples.caught(),
		}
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


func _count(node):
	if node is Control and not node.is_node_ready():
		controls_made += 1


func _meddle():
	if _monkey.dice.randf() < RESIZE_CHANCE:
		_game.get_window().size = _monkey.pick(SIZES)
	if _monkey.dice.randf() < RESTYLE_CHANCE:
		_settings.style = _monkey.pick(ThemeBuilder.style_ids())


## Without a focus, a gamepad can do nothing.
func _check_the_focus(screen):
	for _frame in 5:
		if _game.get_viewport().gui_get_focus_owner():
			return
		await _frames(1)
	_complain("nothing has the focus after an input on " + screen)


func _go_home():
	_input.release_all()
	for _step in MOST_STEPS_HOME:
		if _game.get_node("%Pause").visible:
			await _input.click(_game.get_node("%Pause/%Leave"))
		elif _screen() is OpeningScreen:
			await _input.click(_screen().get_node("%Next"))
		else:
			await _input.press_key(KEY_ESCAPE)
		await _frames(40)
		if _screen() is TitleScreen and not _is_covered():
			return
	_complain("there is no way back to the title from " + _screen().name)


func _is_covered():
	var sheets = _game.find_children("*", "Sheet", true, false)
	return sheets.any(func(sheet): return sheet.visible)


func _complain(problem):
	if problem not in problems:
		problems.append(problem)


func _screen():
	return _game.get_child(-1)


func _frames(count):
	for _frame in count:
		await _game.get_tree().process_frame
