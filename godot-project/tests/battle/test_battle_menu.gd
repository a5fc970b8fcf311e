extends GdextTest
## `BattleMenu`: its two static functions, and both of its scenes on their own.

const Player = preload("res://tests/support/player.gd")

const RETRO = "res://scenes/battle/RetroList.tscn"
const RADIAL = "res://scenes/battle/RadialMenu.tscn"
const COMMANDS = [
	{"id": "attack", "label": "Tackle", "icon": "attack"},
	{"id": "defend", "label": "Defend", "icon": "defend", "mine": Vector2.ONE},
	{"id": "powers", "label": "Powers", "icon": "powers"},
	{"id": "item", "label": "Goods", "icon": "item"},
	{"id": "run-away", "label": "Run", "icon": "run-away"},
]
const CONFIRM = [
	{"id": "keep-fighting", "label": "Fight on", "icon": "keep-fighting"},
	{"id": "run", "label": "Run", "icon": "run", "note": "55%"},
	{"id": "bribe-full", "label": "Bribe", "icon": "bribe-full"},
	{"id": "bribe-low", "label": "Haggle", "icon": "bribe-low"},
]


func test_every_row_of_the_status_table():
	var usable = {"role": "effect", "card": {"reason": null}}
	var never = [
		{"role": "potions", "card": {"reason": null}},
		{"role": "powers", "card": {"reason": null}},
		{"role": "none", "card": null},
		{"role": "effect", "card": null},
		{"role": "effect", "card": {"reason": "spent"}},
	]
	var potions = [{"qty": 2.0, "reason": null}, {"qty": 5, "reason": "full"}]
	for row in [
		[{"foes_left": 3}, "tackle", true, "3 foes"],
		[{"foes_left": 1}, "tackle", true, "1 foe"],
		[{"foes_left": 0}, "tackle", true, "all done"],
		[{"powers": [_power(40), _power(5, "cooling"), _power(25)]}, "powers", true, "25 MP"],
		[{"powers": [_power(25), _power(0)]}, "powers", true, "0 MP"],
		[{"powers": [_power(9, "first"), _power(1, "second")]}, "powers", false, "first"],
		[{"powers": []}, "powers", false, "none"],
		[{"goods": never + [usable], "potions": potions}, "goods", true, "x3"],
		[{"goods": never, "potions": [potions[1]]}, "goods", false, "empty"],
	]:
		assert_eq(BattleMenu.status(row[0])[row[1]], {"enabled": row[2], "note": row[3]})


func test_nonsense_reads_as_empty():
	for nonsense in [null, 3, {"powers": 3, "goods": [null, 1], "potions": "x", "foes_left": NAN}]:
		assert_eq(BattleMenu.status(nonsense), BattleMenu.status({}))
		assert_eq(BattleMenu.apply_status(nonsense, nonsense), [])


func test_a_status_is_copied_onto_three_actions_and_the_rest_pass_through():
	var status = BattleMenu.status({"foes_left": 2, "powers": [_power(4)]})
	var applied = BattleMenu.apply_status(COMMANDS, status)
	var added = [
		{"note": "2 foes", "disabled": false, "full_width": true},
		{},
		{"note": "4 MP", "disabled": false},
		{"note": "empty", "disabled": true},
		{},
	]
	for place in 5:
		assert_eq(applied[place], COMMANDS[place].merged(added[place]))
	assert_does_not_have(COMMANDS[0], "note")
	for untouched in [CONFIRM, COMMANDS.slice(1)]:
		assert_eq(BattleMenu.apply_status(untouched, status), untouched)


func test_a_disabled_entry_never_fires_and_an_enabled_one_does_by_each_kind_of_input():
	for scene in [RETRO, RADIAL]:
		var menu = await _menu(scene)
		var chosen = []
		menu.chosen.connect(func(id): chosen.append(id))
		for device in Player.Device.values():
			menu.get_node("%Wide").grab_focus()
			for entry in ["%Entry1", "%Entry2", "%Entry0"]:
				await Player.new(input, device).press(menu.get_node(entry))
		menu.get_node("%Entry2").pressed.emit()
		assert_eq(chosen, ["defend", "defend", "defend", "defend"], scene)
		assert_eq(menu.get_node("%Entry2").accessibility_description, "Unavailable: empty")
		menu.free()


func test_the_cursor_marks_the_hovered_or_focused_row_and_a_tapped_one_for_150_ms():
	var menu = await _menu(RETRO)
	var rows = ["%Wide", "%Entry0", "%Entry3"].map(menu.get_node)
	var marked = func(): return rows.map(func(row): return row.get_node("%Cursor").visible)
	assert_gt(rows[0].size.x, 1.9 * rows[1].size.x)
	await input.hover(rows[1])
	assert_eq(marked.call(), [false, true, false])
	assert_eq(rows[1].get_node("%Cursor").texture, menu.get_theme_icon("cursor", "Style"))
	menu.chosen.connect(func(_id): rows[0].grab_focus())
	await input.tap(rows[2])
	assert_eq(marked.call(), [true, false, true])
	assert_eq(rows[2].get_node("%Linger").wait_time, 0.15)
	await wait_seconds(0.2)
	assert_eq(marked.call(), [true, false, false])


func test_freeing_the_list_within_150_ms_of_a_tap_leaves_nothing_running():
	var menu = await _menu(RETRO)
	await input.tap(menu.get_node("%Entry0"))
	assert_false(menu.get_node("%Entry0/%Linger").is_stopped())
	menu.free()
	await wait_seconds(0.3)
	assert_eq(get_tree().get_processed_tweens(), [])


func test_a_long_note_is_cut_and_does_not_widen_its_row():
	var menu = await _menu(RETRO)
	var width = menu.get_node("%Entry0").size.x
	menu.set_actions(
		[{"id": "a", "label": "A", "icon": "", "note": "long ".repeat(40)}, CONFIRM[0]]
	)
	await wait_frames(3)
	assert_eq(menu.get_node("%Entry0").size.x, width)
	assert_lt(menu.get_node("%Entry0/%Note").size.x, width)


func test_the_portrait_tackles_and_has_no_badge_on_the_confirm_layout():
	var menu = await _menu(RADIAL)
	watch_signals(menu)
	await input.tap(menu.get_node("%Actor"))
	assert_signal_emitted_with_parameters(menu, "chosen", ["attack"])
	assert_true(menu.get_node("%Badge").visible)
	menu.set_actions(CONFIRM)
	await input.tap(menu.get_node("%Actor"))
	assert_signal_emit_count(menu, "chosen", 1)
	assert_false(menu.get_node("%Badge").visible)


func test_pills_wear_their_rings_and_a_disabled_one_fades_all_but_its_text():
	var menu = await _menu(RADIAL)
	var ring = func(pill):
		return menu.get_node(pill + "/%Plate").get_theme_stylebox("panel").border_color
	assert_eq(ring.call("%Wide"), menu.get_theme_color("accent", "Style"))
	for part in [["%Plate", 0.45], ["%Icon", 0.45], ["%Label", 1.0], ["%Note", 1.0], [".", 1.0]]:
		assert_almost_eq(menu.get_node("%Entry2").get_node(part[0]).modulate.a, part[1], 0.001)
	menu.set_actions(CONFIRM)
	var tones = ["good", "danger", "accent", "accent"]
	for place in 4:
		assert_eq(ring.call("%%Entry%d" % place), menu.get_theme_color(tones[place], "Style"))


func _power(mp, reason = null):
	return {"mp": mp, "reason": reason}


## Powers and Goods are disabled.
func _menu(scene):
	var menu = await mount(load(scene).instantiate())
	menu.set_actions(BattleMenu.apply_status(COMMANDS, BattleMenu.status({"foes_left": 2})))
	await wait_frames(3)
	return menu
