extends GdextTest

const Files = preload("res://tests/support/files.gd")
const Heroes = preload("res://tools/heroes.gd")

const START = """extends SceneTree
func _initialize():
	await process_frame
	var game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	for button in ["NewGame", "Onward", "Random", "Enter", "Skip"]:
		game.get_child(-1).get_node("%" + button).pressed.emit()
	print("now in the ", game.get_child(-1).name)
	TabletopSheet.new()
	quit()
"""


func test_dice_roll_by_seed_and_name_what_is_wrong():
	var roll = Dice.roll("4D6 kh3 + 2", 7)
	assert_eq([roll.ok, roll.errors, roll], [true, [], Dice.roll("4d6kh3+2", 7)])
	assert_between(roll.total, 5, 20)
	assert_string_contains(Dice.roll("2d6 + x", 1).errors[0], "character 7")
	assert_false(Dice.roll("1001d6", 1).ok)


func test_the_summary_has_the_published_keys():
	var expected = {
		"name": "Ilsabet Marrow",
		"level": 5,
		"abilities": {"str": 10, "dex": 16, "con": 13, "int": 16, "wis": 12, "cha": 10},
		"armor_class": 13,
		"max_hp": 27,
		"proficiency_bonus": 3,
		"spell_slots": [4, 3, 2, 0, 0, 0, 0, 0, 0],
	}
	assert_eq(Heroes.wizard().summary(), expected)


func test_every_roll_leaves_through_the_signal_and_a_handler_may_call_back():
	var sheet = Heroes.wizard()
	var seen = []
	var listen = func(roll): seen.append([roll.label, sheet.hit_points() > 0])
	sheet.rolled.connect(listen)
	for command in [{"roll": {"check": ["arcana", null]}}, {"care": {"hit_die": 6}}]:
		assert_true(sheet.send(command).ok)
	assert_eq(seen, [["Arcana", true], ["Hit die", true]])
	assert_string_contains(sheet.send({"care": {"hit_die": 12}}).errors[0], "hit_dice/12")
	assert_string_contains(sheet.send("dance").errors[0], "not a command")
	sheet.rolled.disconnect(listen)


func test_the_campaign_starts_without_reading_the_srd():
	Files.write("user://start.gd", START)
	var halves = (
		Files
		. run_godot("res://", ["--verbose", "--script", "user://start.gd"])
		. output
		. split("now in the SkyMap")
	)
	assert_eq(Array(halves).map(func(half): return "reading the SRD" in half), [false, true])
