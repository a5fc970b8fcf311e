extends GdextTest
## The races and callings of a mod, in scripts and on the creation screen.

const Files = preload("res://tests/support/files.gd")
const LayoutCheck = preload("res://tests/support/layout_check.gd")
const Player = preload("res://tests/support/player.gd")
const Stages = preload("res://tools/stages.gd")

const MOD = "user://sources/folk/"
const SIZES = [Vector2i(1920, 1080), Vector2i(1280, 720), Vector2i(720, 1280)]
const RACES = [
	"Saltborn", "Orc", "Children of the Long Night", "Moth", "Gnome", "Drowned", "Ashen", "Giant"
]
const CALLINGS = [
	"Alchemist", "Bard", "Powder Monkey", "Monk", "Quartermaster", "Friar", "Pilot", "Witchfinder"
]
const START_IN_CREATION = """extends SceneTree
func _initialize():
	await process_frame
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	await create_timer(0.5).timeout
	var screen = game.find_children("*", "CharacterCreation", true, false)[0]
	var card = screen.get_node("%Race4")
	print("chosen ", card.button_pressed, ", in focus ", card.has_focus())
	screen.get_node("%Enter").pressed.emit()
	await process_frame
	print("led by ", root.get_node("Session").state.sheet.race_id)
	print("saves ", SaveStore.open("user://saves").slots().size())
	quit()
"""


func before_each():
	Session.settings.hints = false
	Session.state = null
	["user://saves", "user://sources"].map(Files.remove_all)


func after_each():
	Session.state = null
	Session.settings.sources = []
	["user://saves", "user://sources"].map(Files.remove_all)


func test_the_lookups_follow_the_mods_that_are_switched_on():
	_install(1)
	assert_eq([Races.exists("folk:race0"), Races.ids().size()], [false, 4])
	Session.settings.sources = ["folk"]
	assert_eq(Races.ids(), ["human", "elf", "dwarf", "beastfolk", "folk:race0"])
	assert_eq(Callings.ids().slice(6), ["bloodsworn", "folk:calling0"])
	var own_world = ContentDB.new()
	own_world.load_from(ContentDB.default_content_root())
	assert_eq(Callings.ids().map(func(id): return own_world.calling(id).get("id")), Callings.ids())
	assert_eq(Races.ids().map(func(id): return own_world.race(id).get("id")), Races.ids())
	assert_eq([Races.save_bonus("folk:race0"), Callings.hit_die("folk:calling0")], [2, 4])
	assert_eq(
		CreationCopy.race_trait("folk:race0"), "+2 to every save · Poison resist · Nightsight"
	)
	assert_string_contains(CreationCopy.calling_detail("folk:calling0"), "d4 · medium armour")
	Session.settings.sources = []
	assert_eq([Races.exists("folk:race0"), Callings.ids().size()], [false, 7])


func test_a_script_builds_a_character_from_a_world_that_it_loaded():
	var world = _install(1, true)
	var origin = ContentDB.load_json(ContentDB.origin_path("deserter"))
	var draft = CreationDraft.fresh()
	draft.name = "Maren"
	draft.set_race("folk:race0")
	draft.set_calling("folk:calling0")
	draft.skill_pool().map(draft.toggle_skill)
	assert_eq(draft.errors(origin, world), [])
	assert_string_contains(draft.errors(origin, null)[0], "Unknown race")
	var sheet = NewGame.construct(origin, world, draft.to_creation()).state.sheet
	assert_eq([sheet.race_id, sheet.calling_id], ["folk:race0", "folk:calling0"])
	assert_eq(world.race("folk:race0").keys(), ["id", "name", "blurb", "fragment"])


func test_an_empty_world_still_builds_the_games_own_characters():
	var draft = CreationDraft.fresh()
	draft.name = "Maren"
	draft.set_race("elf")
	draft.set_calling("reaver")
	draft.skill_pool().map(draft.toggle_skill)
	var built = NewGame.construct({}, ContentDB.new(), draft.to_creation())
	assert_has(built.state.sheet.skills, "perception")


func test_every_card_fits_and_can_be_reached_at_each_size():
	for count in [1, 8]:
		var world = _install(count, true)
		for index in SIZES.size():
			var screen = load(Stages.CREATION).instantiate()
			screen.world = world
			await mount(screen, SIZES[index])
			await wait_frames(8)
			assert_eq(LayoutCheck.problems(screen), [], "%d more at %s" % [count, SIZES[index]])
			var player = Player.new(input, [Player.Device.GAMEPAD, Player.Device.KEYBOARD][index % 2])
			for card in ["%%Race%d" % (3 + count), "%%Calling%d" % (6 + count), "%Pool8"]:
				await player.press(screen.get_node(card))
			assert_eq(
				[screen.draft.race_id, screen.draft.calling_id, screen.draft.skills],
				["folk:race%d" % (count - 1), "folk:calling%d" % (count - 1), ["arcana"]]
			)
			screen.free()


func test_a_new_game_offers_them_only_while_the_mod_is_on():
	_install(1)
	var game = await mount(load("res://scenes/game/Game.tscn").instantiate())
	Session.settings.sources = ["folk"]
	await _press(game, ["NewGame", "Onward", "Back", "Back"])
	Session.settings.sources = []
	await _press(game, ["NewGame", "Onward"])
	assert_eq(_shown(game, "Race4") + _shown(game, "Calling7"), [])
	await _press(game, ["Back", "Back"])
	Session.settings.sources = ["folk"]
	await _press(game, ["NewGame", "Onward", "Race4", "Calling7", "Pool0", "Pool1"])
	await _press(game, ["SuggestName", "Enter"])
	var sheet = Session.state.sheet
	assert_eq([sheet.race_id, sheet.calling_id], ["folk:race0", "folk:calling0"])


func test_a_scenario_opens_creation_with_the_race_chosen_and_saves_nothing():
	_install(1)
	Files.write("user://creation.gd", START_IN_CREATION)
	var scenario = JSON.stringify(
		{"sources": ["folk"], "race": "folk:race0", "calling": "reaver", "creation": true}
	)
	var arguments = ["--script", "user://creation.gd", "--", "--scenario=" + scenario.c_escape()]
	var output = Files.run_godot("res://", arguments).output
	assert_string_contains(output, "chosen true, in focus true\nled by folk:race0\nsaves 0")


## Writes a mod with `count` races and callings, and returns a world with it if that is asked for.
func _install(count, is_loaded = false):
	Files.write(MOD + "source.json", '{"id": "folk", "name": "Folk"}')
	for index in count:
		_copy("race", "dwarf", index, {"name": RACES[index], "save_bonus": 2})
		var changes = {"name": CALLINGS[index], "hit_die": 4, "skill_pool": Skills.ids()}
		_copy("calling", "reaver", index, changes)
	if is_loaded:
		var world = ContentDB.new()
		assert_eq(world.load_with_sources(["folk"]), [])
		return world


func _copy(kind, model, index, changes):
	var entry = ContentDB.load_json("res://content/world/%ss/%s.json" % [kind, model])
	entry.merge(changes, true)
	entry.id = kind + str(index)
	Files.write(MOD + "world/%ss/%s.json" % [kind, entry.id], JSON.stringify(entry))


func _shown(game, node_name):
	var found = game.find_children(node_name, "Button", true, false)
	return found.filter(func(button): return button.is_visible_in_tree())


func _press(game, names):
	for node_name in names:
		await Player.new(input, Player.Device.KEYBOARD).press(_shown(game, node_name)[0])
		await wait_seconds(0.5)
