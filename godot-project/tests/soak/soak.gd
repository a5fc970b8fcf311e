extends "tour.gd"
## Lets the monkey loose on one running game, in episodes. Each starts from the title screen with
## other files on the disk, and has to find its way back there.

const SIZES = [
	Vector2i(1920, 1080),
	Vector2i(1280, 720),
	Vector2i(720, 1280),
	Vector2i(3440, 1440),
	Vector2i(500, 500),
]
const RESIZE_CHANCE = 0.005
const RESTYLE_CHANCE = 0.002

## How many inputs each screen was given.
var visits = {}
## How many controls have been shown for the first time.
var controls_made = 0
var _monkey: Monkey


func _init(game: Game, input, from_seed: int) -> void:
	super(game, input)
	_monkey = Monkey.new(input, game.get_window(), from_seed)
	_game.get_tree().node_added.connect(_count)


## Once to every place.
func play_a_round(inputs: int) -> void:
	var starts = PLACES.values()
	for index in starts.size():
		await set_up(starts[index][0])
		await press(starts[index][1])
		for _input_given in (inputs + index) / starts.size():
			var screen = screen_name()
			visits[screen] = visits.get(screen, 0) + 1
			await _monkey.act()
			_meddle()
			await _check_the_focus(screen)
		await go_home()
	await set_up("")


func unvisited() -> Array:
	return SCREENS.filter(func(screen): return screen not in visits)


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
		await wait_frames(1)
	_complain("nothing has the focus after an input on " + screen)
