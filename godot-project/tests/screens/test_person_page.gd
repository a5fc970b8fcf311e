extends GdextTest
## The character screen's first page, and what is compared side by side there and in camp.

const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

var _screen: Folio


func test_the_screen_opens_on_the_person_and_the_channels_are_a_page_deeper():
	await _open_on(Stages.CHARACTER, Samples.new_campaign("Maren"))
	assert_string_contains(_node("Introduction/%Who").text, "Maren, elf and hedge mage")
	assert_true(_node("Introduction/%Figure").is_visible_in_tree())
	assert_null(Stages.row_of(_screen, "Move speed"))
	await input.click(_node("Tab4"))
	assert_not_null(Stages.row_of(_screen, "Move speed"))
	assert_false(_node("Introduction").visible)


func test_a_perk_is_taken_from_the_first_page_by_each_kind_of_input():
	for device in Player.Device.values():
		var state = Samples.scenario({"perks": 1})
		await _open_on(Stages.CHARACTER, state)
		var offer = _rows_under("Choose one perk")
		assert_eq(offer.size(), 3)
		var chosen = offer[2].accessibility_name
		await _press(device, [offer[2], _node("Detail/%Action0")])
		assert_eq(state.sheet.view().perks.map(func(perk): return perk.label), [chosen])
		assert_eq(_rows_under("Choose one perk"), [])
		_screen.free()


func test_gear_is_compared_with_what_is_worn_and_then_equipped():
	var state = Samples.scenario({"calling": "sellsword", "items": ["nailed_boots"]})
	await _open_on(Stages.CHARACTER, state)
	var before = state.sheet.explain("move_speed").value
	await input.click(Stages.row_of(_screen, "Equip Nailed Boots"))
	assert_eq(_node("Detail/%Table/%Head0/%Title").text, "Nothing")
	assert_eq(_node("Detail/%Table/%Head1/%Title").text, "Nailed Boots")
	var speeds = _cells("Detail/%Table", "Move speed")
	assert_string_contains(_cells("Detail/%Table", "Weight")[1], "worse")
	await _press(Player.Device.MOUSE, [_node("Detail/%Action0")])
	assert_eq(speeds, [str(before), "%d better" % state.sheet.explain("move_speed").value])
	assert_null(Stages.row_of(_screen, "Equip Nailed Boots"))


func test_a_candidate_is_taken_on_from_the_lineup_by_each_kind_of_input():
	for device in Player.Device.values():
		var state = Samples.realm()
		await _open_on(Stages.CAMP, state)
		await _press(device, [_node("Tab5")])
		var health = _cells("Lineup/%Table", "Health")
		assert_eq(health[0], str(state.sheet.explain("max_health").value))
		var given = _node("Lineup/%Table/%Head2/%Title").text
		await _press(device, [_node("Lineup/%Table/%Head2/%Choose"), _node("Detail/%Action0")])
		assert_string_contains(state.company[1].name, given)
		assert_eq(health[2].to_int(), state.company[1].explain("max_health").value)
		assert_eq(_cells("Lineup/%Table", "Health"), health.slice(0, 2))
		_screen.free()


func test_each_face_in_the_roster_opens_its_own_person_when_someone_is_absent():
	var state = Samples.with_a_captive()
	assert_eq(state.company.back().person_id, state.company.size())
	await _open_on(Stages.CHARACTER, state)
	assert_eq(_rows_under("Waiting for rescue").size(), 1)
	for place in state.company.size():
		await input.click(_node("Person%d" % place))
		assert_eq(_node("Nameplate").text, state.company[place].name)
		assert_true(_node("Person%d" % place).button_pressed)
	await _press(Player.Device.MOUSE, [_node("Tab6")])
	await _press(Player.Device.MOUSE, [Stages.row_of(_screen, "Teaching")])
	await _press(Player.Device.MOUSE, [_node("Detail/%Action0")])
	assert_eq(state.company.back().view().assignment.id, "teaching")


func _open_on(scene, state):
	_screen = load(scene).instantiate()
	_screen.state = state
	await mount(_screen, Vector2i(1920, 1080))
	await wait_frames(4)


func _node(path):
	return _screen.get_node("%" + path)


func _press(device, controls):
	for control in controls:
		await wait_frames(4)
		await Player.new(input, device).press(control)
	await wait_frames(4)


func _rows_under(heading):
	return _node("Scroll").find_children("*", "CardButton", true, false).filter(
		func(row):
			var section = row.get_parent().owner
			return row.is_visible_in_tree() and section.get_node("%Title").text == heading
	)


## The cells of one row of a comparison, each with any verdict after its value.
func _cells(table, label):
	var cells = []
	for row in _node(table + "/%Rows").get_children():
		if row is Control and row.visible and row.get_node("%Label").text == label:
			cells = range(3).map(func(column): return row.get_node("%%Cell%d" % column))
	return cells.filter(func(cell): return cell.visible).map(
		func(cell):
			return (cell.get_node("%Text").text + " " + cell.get_node("%Verdict").text).strip_edges()
	)
