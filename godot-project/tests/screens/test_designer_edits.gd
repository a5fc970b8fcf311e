extends GdextTest
## What a designer deletes from a screen is gone, what they add stays, and the rest works as before.

const Files = preload("res://tests/support/files.gd")
const Monkey = preload("res://tests/soak/monkey.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

## One of each screen, in a state that takes no press to reach.
const STAGES = (
	"title settings outset creation opening sky_over_a_planet surface hall_runs event offer_perks"
	+ " ending saves mods battle_victory_with_deeds battle character camp tabletop game"
)
const GAME = "res://scenes/game/Game.tscn"
const REQUIRED = "res://tests/screens/required_nodes.txt"

## The nodes to delete from each new instance of a scene, as `title/Title%Mods`.
var _deleted = []
var _tried = {}
## It takes a second to make, so it is made once.
var _veteran = Samples.veteran()
var _stages = Array(STAGES.split(" "))
var _required = FileAccess.get_file_as_string(REQUIRED).split("\n", false)
var _digits = RegEx.create_from_string("\\d+")


func before_each():
	Session.settings.hints = false
	Session.settings.reduced_motion = true
	get_tree().node_added.connect(_delete_from)


func after_each():
	get_tree().node_added.disconnect(_delete_from)
	_deleted = []
	Session.state = null
	Session.settings.reduced_motion = false
	for folder in ["saves", "sources", "characters", "exchange"]:
		Files.remove_all("user://" + folder)


func test_a_deleted_node_is_all_that_goes_unless_it_is_required(stage = use_parameters(_stages)):
	var whole = await _look_at(stage)
	assert_gt(whole.keys.size(), 8)
	for key in whole.keys.keys().filter(func(untried): return untried not in _tried):
		_tried[key] = true
		_deleted = [key]
		var rest = await _look_at(stage)
		var errors = Array(error_log.take_all())
		var is_named = errors.any(func(error): return "%" + key.get_slice("%", 1) + "." in error)
		assert_eq(errors.filter(func(error): return " needs a " not in error), [], key)
		assert_eq(is_named, key in _required, key)
		if errors.is_empty():
			var expected = whole.lines.filter(func(line): return key not in line.within)
			assert_eq(_missing(expected, rest.lines), [], key)
			assert_true(rest.has_focus or not whole.has_focus, key + " took the focus with it")
		elif not is_named:
			assert_true(whole.keys[key], key + " holds no node that could be required")
	_deleted = []


func test_a_screen_can_be_played_with_every_optional_picture_and_text_deleted():
	var monkey = Monkey.new(input, get_window(), 1)
	for stage in STAGES.trim_suffix(" game").split(" "):
		_deleted = []
		var whole = await _look_at(stage)
		_deleted = whole.keys.keys().filter(
			func(key): return not (whole.keys[key] or key in _required or key in whole.buttons)
		)
		var screen = await _put_on(stage)
		Monkey.keep_from_files(screen)
		for _input_given in 40:
			await monkey.act()
		input.release_all()
		screen.free()
		assert_eq(Array(error_log.take_all()), [], stage)


func test_the_title_starts_a_game_without_its_mods_button():
	_deleted = ["title/Title%Mods"]
	var game = await mount(load(GAME).instantiate())
	assert_false(game.get_child(-1).has_node("%Mods"))
	await input.click(game.get_child(-1).get_node("%NewGame"))
	assert_true(game.get_child(-1) is OutsetScreen)


func test_an_optional_node_of_the_wrong_class_is_named_and_the_rest_works():
	var title = load(Stages.TITLE).instantiate()
	var button = title.get_node("%Mods")
	var label = Label.new()
	button.replace_by(label)
	button.free()
	label.name = "Mods"
	label.unique_name_in_owner = true
	await mount(title)
	assert_engine_error("Title needs a Button with the unique name %Mods.")
	watch_signals(title)
	await input.click(title.get_node("%NewGame"))
	assert_signal_emitted(title, "new_game_requested")


func test_nodes_added_to_a_list_keep_their_places_around_its_rows():
	Samples.install_mods()
	var screen = load("res://scenes/mods/Mods.tscn").instantiate()
	var list = screen.get_node("%Cards")
	var header = Label.new()
	var footer = load("res://scenes/shared/Card.tscn").instantiate()
	footer.name = "Footer"
	footer.get_node("%Title").text = "Mine"
	for added in [header, footer]:
		list.add_child(added)
		added.owner = screen
	list.move_child(header, 0)
	await mount(screen)
	await input.click(screen.get_node("%Refresh"))
	assert_false(list.has_node("Sample"))
	assert_gt(list.get_child_count(), 2)
	assert_eq([list.get_child(0), list.get_child(-1)], [header, footer])
	assert_true(header.visible and footer.visible)
	assert_eq([footer.get_node("%Title").text, footer.pressed.get_connections()], ["Mine", []])


func test_a_node_added_beside_any_sample_survives():
	var added = []
	var add = func(node):
		if node.has_node("Sample"):
			added.append(Control.new())
			node.add_child(added[-1])
	get_tree().node_added.connect(add)
	var count = 0
	for stage in _stages:
		var screen = await _put_on(stage)
		# A list inside a sample goes with that sample.
		var lists = screen.find_children("*", "", true, false)
		for list in lists.filter(func(node): return node.has_meta("starmarch_first_row")):
			var kept = list.get_children().filter(func(child): return child in added)
			assert_eq(kept.map(func(child): return child.visible), [true], str(list.get_path()))
			count += 1
		screen.free()
	get_tree().node_added.disconnect(add)
	assert_gt(count, 30)


func test_a_stream_that_a_designer_sets_is_not_replaced():
	var players = Session.get_node("Sound").get_children()
	var before = players.map(func(player): return player.stream)
	var own = AudioStreamWAV.new()
	for player in players:
		player.stream = own
	SaveStore.open("user://saves").save("a", Samples.realm())
	var game = await mount(load(GAME).instantiate())
	for button in ["Settings", "Close", "Continue", "Land"]:
		await input.click(game.get_child(-1).get_node("%" + button))
		await wait_frames(2)
	assert_true(game.get_child(-1) is SurfaceScreen)
	for index in players.size():
		assert_eq(players[index].stream, own, players[index].name)
		players[index].stream = before[index]


## This comes before the scene's nodes enter the tree, so it is as if its file lacked them.
func _delete_from(root):
	for key in _deleted:
		if key.get_slice("%", 0) == _scene_name(root):
			for node in _named_nodes(root):
				if is_instance_valid(node) and node.name == key.get_slice("%", 1):
					node.free()


func _scene_name(root):
	return root.scene_file_path.trim_prefix("res://scenes/").get_basename()


func _named_nodes(root):
	return root.find_children("*").filter(
		func(node): return node.owner == root and node.unique_name_in_owner
	)


func _put_on(stage):
	var screen
	if stage in ["tabletop", "game"]:
		screen = load("res://scenes/%s/%s.tscn" % [stage, stage.capitalize()]).instantiate()
		add_child(screen)
	elif stage in ["character", "camp"]:
		screen = load(Stages.CAMP if stage == "camp" else Stages.CHARACTER).instantiate()
		screen.state = _veteran
		add_child(screen)
	else:
		screen = await Stages.put_on(stage, self)
	await get_tree().process_frame
	await get_tree().process_frame
	return screen


## Returns a line for each text in view, and each named node with whether it holds others.
func _look_at(stage):
	var screen = await _put_on(stage)
	var seen = {"lines": [], "keys": {}, "buttons": []}
	var has_nothing_to_focus = screen.find_next_valid_focus() == null
	seen.has_focus = has_nothing_to_focus or get_viewport().gui_get_focus_owner() != null
	_note(screen, [], seen)
	screen.free()
	Files.remove_all("user://characters")
	return seen


func _note(node, within, seen):
	if node.unique_name_in_owner and node.owner:
		var key = "%s%%%s" % [_scene_name(node.owner), node.name]
		within = within + [key]
		seen.keys[key] = seen.keys.get(key, false)
		for outer in within.slice(0, -1):
			seen.keys[outer] = true
		if node is BaseButton:
			seen.buttons.append(key)
	# Seeds are random, and a hint follows the focus.
	if (node is Label or node is Button) and node.is_visible_in_tree() and not node is HintLine:
		var text = _digits.sub(node.text, "", true)
		var is_wired = node is Button and node.pressed.has_connections()
		seen.lines.append({"text": str(text, " (wired)" if is_wired else ""), "within": within})
	for child in node.get_children():
		_note(child, within, seen)


func _missing(expected, found):
	var texts = expected.map(func(line): return line.text)
	for line in found:
		texts.erase(line.text)
	return texts.slice(0, 3)
