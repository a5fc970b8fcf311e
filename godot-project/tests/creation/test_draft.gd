extends GdextTest

var _draft: CreationDraft


func before_each():
	_draft = CreationDraft.new()
	_draft.character_seed = 4242
	_draft.name = "  Maren "
	_draft.set_race("human")
	_draft.set_calling("sellsword")


func test_fresh_seeds_are_in_range_and_differ():
	var seeds = range(20).map(func(_each): return CreationDraft.fresh().character_seed)
	assert_between(seeds.min(), 1, seeds.max() - 1)
	assert_lt(seeds.max(), 1 << 32)


func test_points_are_spent_and_taken_back():
	for attribute in ["str", "str", "dex", "con", "wis"]:
		_draft.increment(attribute)
	assert_eq([_draft.spend, _draft.spent_total()], [{"str": 2, "dex": 1}, 3])
	assert_eq([_draft.can_increment("con"), _draft.can_decrement("con")], [false, false])
	_draft.decrement("dex")
	assert_eq([_draft.spend, _draft.points_left()], [{"str": 2}, 1])
	assert_eq([_draft.rolled().str, _draft.final().str], [8, 10])
	_draft.reroll()
	assert_eq(_draft.spend, {})
	assert_ne(_draft.character_seed, 4242)


func test_picks_and_the_bonus_exclude_each_other():
	_draft.set_bonus_skill("endurance")
	for skill in ["endurance", "athletics", "arcana", "perception", "intimidation"]:
		_draft.toggle_skill(skill)
	assert_eq([_draft.skills, _draft.picks_left()], [["athletics", "perception"], 0])
	assert_eq([_draft.can_pick("athletics"), _draft.can_take_bonus("athletics")], [true, false])
	assert_true(_draft.is_complete({}, null))
	_draft.set_race("elf")
	assert_eq([_draft.is_granted("perception"), _draft.is_picked("perception")], [true, false])
	assert_eq([_draft.wants_bonus_skill(), _draft.bonus_skill], [false, ""])
	assert_eq(_draft.errors({}, null), NewGame.validate({}, null, _draft.to_creation()))
	assert_eq(_draft.errors({}, null).size(), 1)


func test_reads_are_copies_and_unknown_ids_change_nothing():
	var before = _draft.to_creation()
	watch_signals(_draft)
	_draft.spend["str"] = 3
	_draft.skills.append("athletics")
	_draft.to_creation().skills.append("athletics")
	_draft.set_race("orc")
	_draft.set_calling("")
	assert_eq(_draft.to_creation(), before)
	assert_eq(before.name, "Maren")
	assert_signal_not_emitted(_draft, "changed")


func test_a_changed_handler_may_call_back_into_the_draft():
	_draft.changed.connect(func(): _draft.increment("mag"))
	_draft.name = "Odo"
	assert_eq(_draft.spend, {"mag": 3})
