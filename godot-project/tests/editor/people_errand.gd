@tool
extends "errand.gd"

const RACE = "world/races/saltborn.json"
const CALLING = "world/callings/brewer.json"


func make_a_race_and_a_calling():
	await start_a_mod()
	var found = await _make_a_race()
	found.merge(await _make_a_calling())
	return found


func _make_a_race():
	await copy_entry("races", "elf", "Saltborn")
	var page = await open_page("Race")
	var card = page.get_node("%Preview/%RaceCard")
	var found = {"copied": [card.get_node("%Title").text, workspace.workshop.errors()]}
	await _retype(page.get_node("%NamesGiven"), "Brine, ")
	await _retype(page.get_node("%NamesFamily"), "Pan")
	await click(page.get_node("%WantsBonusSkill"))
	await _toggle(page.get_node("%Flags"), "claws")
	await _toggle(page.get_node("%Faces/Ear"), "ear_ram")
	await _toggle(page.get_node("%Faces/Markings"), "fur_spots")
	found.race = read(RACE)
	found.traits = card.get_node("%Trait").text
	found.sample = page.get_node("%Preview/%Sample3/%Title").text
	await undo()
	found.markings_undone = page.get_node("%Faces/Markings").text
	found.race_scenario = page.scenario()
	found.race_problem = workspace.workshop.problem_with(workspace.with_open_mod(page.scenario()))
	return found


func _make_a_calling():
	await copy_entry("callings", "trapper", "Brewer")
	var page = await open_page("Calling")
	page.get_node("%SkillCount").value = 6
	await settle()
	var found = {"too_many": page.get_node("%SkillCount").tooltip_text}
	await undo()
	await _pick(page.get_node("%CastingStat"), "fth")
	await _pick(page.get_node("%Talent"), "mend")
	await _pick(page.get_node("%Figure"), "none")
	found.calling = read(CALLING)
	found.facts = page.get_node("%Preview/%Facts").text
	found.errors = workspace.workshop.errors()
	var run = BalanceRun.start(workspace.workshop, workspace.with_open_mod({"foes": ["levy"]}), 1)
	while run.progress().done < run.progress().total:
		await create_timer(0.1).timeout
	found.played = run.progress().callings["test_mod:brewer"]
	return found


func _retype(box, text):
	await click(box)
	await press_key(KEY_A | KEY_MASK_CTRL)
	await type(text)
	await press_key(KEY_ENTER)


func _toggle(menu, id):
	menu.get_popup().index_pressed.emit(_index_of(menu.get_popup(), id))
	await settle()


func _pick(button, id):
	button.get_popup().index_pressed.emit(_index_of(button, id))
	await settle()


func _index_of(list, id):
	return range(list.item_count).map(list.get_item_text).find(id)
