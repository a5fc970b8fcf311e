extends "editor_test.gd"


func test_a_race_and_a_calling_are_made_on_their_pages():
	var found = in_editor("people_errand.gd", "make_a_race_and_a_calling")
	assert_eq(found.copied, ["Saltborn", []])
	assert_eq(found.race.names, {"given": ["Brine"], "family": ["Pan"]})
	assert_eq(found.traits, "Perception · Nightsight · Claws · +1 skill of choice")
	assert_eq(found.sample, "Brine Pan")
	for build in found.race.faces:
		assert_eq(build.draws[1].one_of, ["ear_elf", "ear_elf_low", "ear_ram"])
		assert_eq(build.draws[-1], {"one_of": ["fur_spots"]})
	assert_eq(found.markings_undone, "none")
	assert_eq(found.race_scenario, {"race": "test_mod:saltborn", "creation": true})
	assert_eq(found.race_problem, "")

	assert_eq(found.too_many, "is 6, but the pool has only 5 to pick from")
	var calling = found.calling
	assert_eq([calling.skill_count, calling.talent, calling.has("figure")], [3.0, "mend", false])
	assert_string_contains(found.facts, "MP (FTH)")
	assert_string_contains(found.facts, "Learns: Mend, ")
	assert_eq([found.errors, found.played.name, found.played.played], [[], "Brewer", 1.0])
