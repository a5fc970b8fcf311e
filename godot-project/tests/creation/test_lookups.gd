extends GdextTest

const Files = preload("res://tests/support/files.gd")


func test_the_tables_keep_their_order():
	assert_eq(" ".join(Attributes.ids()), "str dex con fth mag")
	assert_eq(
		" ".join(Skills.ids()),
		"athletics endurance intimidation stealth sleight_of_hand perception survival faith_lore arcana"
	)
	assert_eq(Races.ids(), ["human", "elf", "dwarf", "beastfolk"])
	assert_eq(
		" ".join(Callings.ids()),
		"sellsword reaver cutpurse trapper hedge_mage bonesetter bloodsworn"
	)


func test_races():
	assert_eq(Races.ids().map(func(id): return Races.save_bonus(id)), [1, 0, 0, 0])
	assert_eq(Races.ids().map(func(id): return Races.poison_save_bonus(id)), [0, 0, 2, 0])
	assert_eq(Races.ids().filter(func(id): return Races.flag(id, "nightsight")), ["elf", "dwarf"])
	assert_eq(Races.ids().filter(func(id): return Races.wants_bonus_skill(id)), ["human"])
	assert_eq(Races.granted_skills("elf"), ["perception"])


func test_callings():
	var id = "bonesetter"
	assert_eq(
		[Callings.hit_die(id), Callings.armor(id), Callings.primary(id)], [8, "medium", "fth"]
	)
	assert_eq([Callings.saves(id), Callings.skill_count(id)], [["fth", "con"], 2])
	assert_eq([Callings.talent(id), Callings.casting_stat(id)], ["mend", "fth"])
	assert_eq([Callings.is_caster(id), Callings.is_caster("reaver")], [true, false])
	assert_eq(
		Callings.ids().map(func(each): return " ".join(Callings.skill_pool(each))),
		[
			"athletics endurance intimidation perception",
			"athletics endurance intimidation survival",
			"athletics intimidation stealth sleight_of_hand perception arcana",
			"athletics endurance stealth perception survival",
			"perception survival faith_lore arcana",
			"endurance perception survival faith_lore",
			"endurance intimidation faith_lore arcana",
		]
	)


func test_unknown_ids_give_nothing():
	assert_false(Attributes.exists("x") or Skills.exists("x") or Races.exists("x"))
	assert_eq([Callings.exists("x"), Callings.hit_die("x"), Callings.saves("x")], [false, 0, []])
	assert_eq([Races.flag("elf", "x"), Races.granted_skills("x")], [false, []])
	assert_eq([CreationCopy.calling_detail("x"), CreationCopy.race_trait("x")], ["", ""])
	assert_eq(ContentDB.new().race("elf"), {})


func test_copy():
	assert_eq(
		CreationCopy.calling_detail("cutpurse"),
		"d8 · light armour · cooldowns · saves DEX + MAG · picks 4 skills · talent backstab"
	)
	assert_eq(CreationCopy.resource_word("hedge_mage"), "MP (MAG)")
	assert_eq(CreationCopy.race_trait("beastfolk"), "Claws · Keen scent")
	assert_eq(CreationCopy.skill_label("sleight_of_hand"), "sleight of hand")


func test_a_bad_content_file_is_named_and_the_rest_still_loads():
	var scratch = DirAccess.create_temp("content")
	var root = scratch.get_current_dir()
	for path in Files.below("res://content", "*.json"):
		Files.write(path.replace("res://content", root), FileAccess.get_file_as_string(path))
	Files.write(root + "/world/races/elf.json", '{"id": "elf",\n"save_bonos": 9}')
	var world = ContentDB.new()
	var errors = world.load_from(root)
	assert_eq(errors.size(), 1)
	assert_string_contains(errors[0], "world/races/elf.json:2: save_bonos: unknown field")
	assert_eq(world.race("dwarf").keys(), ["id", "name", "blurb", "fragment"])
	assert_eq(world.calling("hedge_mage").name, "Hedge Mage")


func test_missing_content_is_named():
	assert_string_contains(ContentDB.new().load_from("res://nowhere")[0], "res://nowhere")
	assert_eq(ContentDB.load_json(ContentDB.origin_path("nobody")), {})
