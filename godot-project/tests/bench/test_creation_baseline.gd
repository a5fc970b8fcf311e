extends GdextTest

const Baseline = preload("res://bench/baselines/creation.gd")

const LEGAL = {
	"name": " Maren ",
	"race_id": "human",
	"calling_id": "sellsword",
	"seed": 4242,
	"spend": {"str": 2, "mag": 1.0},
	"skills": ["athletics", "perception"],
	"bonus_skill": "arcana",
}

var _baseline = Baseline.new()
var _origin = ContentDB.load_json(ContentDB.origin_path("deserter"))


func test_it_refuses_each_fault_in_the_games_own_words():
	var faults = {
		"name": [" \u3000\u200b", "é".repeat(41), "a\nb", "a\u202eb", 7],
		"race_id": ["orc", "", "dwarf", null],
		"calling_id": ["bard", "", 1],
		"seed": [1 << 53, 1.5, "1"],
		"spend": [{"str": -1}, {"str": 0.5}, {"str": 2, "dex": 2}, {"wis": 1}, {"str": ""}, []],
		"skills": [["athletics"], ["athletics", "endurance", "perception"], "athletics"],
		"bonus_skill": ["", "athletics", "juggling", 3],
		"attributes": [{"str": 18}],
	}
	for second in ["athletics", "stealth", "juggling", 3]:
		faults.skills.append(["athletics", second])
	for key in faults:
		for value in faults[key]:
			_assert_both_refuse(_origin, LEGAL.merged({key: value}, true))
	_assert_both_refuse(_origin, LEGAL.merged({"race_id": "elf", "bonus_skill": ""}, true))
	_assert_both_refuse({"build_constraints": {"allowed_callings": ["reaver"]}}, LEGAL)
	for key in LEGAL:
		var creation = LEGAL.duplicate()
		creation.erase(key)
		_assert_both_refuse(_origin, creation)


func test_it_accepts_what_the_game_accepts():
	for changes in [{}, {"name": "é".repeat(40)}, {"spend": {}}, {"seed": 1 - (1 << 53)}]:
		var creation = LEGAL.merged(changes, true)
		assert_eq(NewGame.validate(_origin, null, creation), [])
		assert_eq(Array(_baseline.validate(_origin, creation)), [])


func test_it_rolls_the_same_dice_from_a_seed():
	assert_eq(_baseline.roll_attributes(7), _baseline.roll_attributes(7))
	assert_eq(_baseline.roll_attributes(7).keys(), NewGame.roll_attributes(7).keys())
	var ours = []
	var theirs = []
	for character_seed in 2000:
		ours.append_array(_baseline.roll_attributes(character_seed).values())
		theirs.append_array(NewGame.roll_attributes(character_seed).values())
	assert_eq([ours.min(), ours.max()], [theirs.min(), theirs.max()])
	for score in range(8, 19):
		assert_almost_eq(ours.count(score), theirs.count(score), 200, str(score))


func _assert_both_refuse(origin, creation):
	var errors = NewGame.validate(origin, null, creation)
	assert_eq(errors.size(), 1, str(creation))
	assert_eq(Array(_baseline.validate(origin, creation)), errors, str(creation))
