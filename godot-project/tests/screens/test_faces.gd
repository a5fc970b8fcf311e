extends GdextTest

const Player = preload("res://tests/support/player.gd")
const Samples = preload("res://tools/samples.gd")
const Stages = preload("res://tools/stages.gd")

const PARTS = "res://assets/faces/"
const LAYERS = (
	"behind|back_hair|neck|clothes|head|skin|features|scars|ear|beard|hair|dressing|"
	+ "headgear|front"
)
const PAINTS = "ink|paper|skin|hair|strand|cloth|leather|metal|dark|gilt|wound|frost|bile"

var _screen


func before_each():
	Session.settings.hints = false


func after_each():
	Session.state = null
	Session.settings.style = "parchment"
	Session.settings.battle_menu = "radial"


func test_every_device_takes_a_captain_and_changes_the_face_but_not_the_roll():
	for device in Player.Device.values():
		var player = Player.new(input, device)
		await _open(Stages.CREATION)
		assert_true(_node("Captain0").has_focus())
		await player.press(_node("Captain1"))
		await player.press(_node("Captain1"))
		assert_true(_node("Captain1").button_pressed)
		assert_eq(_node("Nameplate").text, _node("Captain1/%Title").text)
		assert_string_contains(_node("CallingPlays").text, "Snare")
		var captain = _screen.draft.to_creation()
		var scores = _screen.draft.final()
		var first = await _pixels("Portrait/%Face")

		await player.press(_node("FaceStep1"))
		assert_true(await _pixels("Portrait/%Face") != first)
		await player.press(_node("FaceStep0"))
		assert_true(await _pixels("Portrait/%Face") == first)
		await player.press(_node("FaceStep0"))
		await player.press(_node("Enter"))
		var creation = get_signal_parameters(_screen, "creation_confirmed")[0]
		assert_eq(creation, captain.merged({"face": captain.face - 1}, true))
		var built = NewGame.construct(_screen.origin, _screen.world, creation)
		assert_eq(built.state.sheet.attributes, scores)
		_screen.free()


func test_an_origin_that_allows_no_captain_starts_on_the_races():
	await _open(Stages.CREATION, {"origin": {"build_constraints": {"allowed_callings": []}}})
	assert_false(_node("CaptainSection").visible)
	assert_true(_node("Race0").has_focus())


func test_creation_does_not_scroll_for_any_calling_or_captain():
	for first in 7:
		var allowed = Callings.ids().slice(first)
		var origin = {"build_constraints": {"allowed_callings": allowed}}
		await _open(Stages.CREATION, {"origin": origin})
		await input.click(_node("Calling0"))
		await wait_frames(4)
		assert_false(_node("Scroll").get_v_scroll_bar().visible, allowed[0])
		_screen.free()


func test_a_face_is_dark_ink_on_a_light_ground_in_every_style():
	await _open(Stages.CREATION)
	var seen = {}
	for style in ThemeBuilder.style_ids():
		Session.settings.style = style
		seen[hash(await _pixels("Captain0/%Face"))] = true
		var image = _node("Captain0/%Face").texture.get_image()
		var darkest = 1.0
		for y in image.get_height():
			darkest = min(darkest, image.get_pixel(image.get_width() / 2, y).get_luminance())
		assert_gt(image.get_pixel(1, 1).get_luminance() - darkest, 0.35)
	assert_eq(seen.size(), ThemeBuilder.style_ids().size())


func test_the_whole_roster_is_painted_even_while_the_screen_is_stopped():
	var stopped = {"state": Samples.veteran(), "process_mode": Node.PROCESS_MODE_DISABLED}
	await _open(Stages.CAMP, stopped)
	var seen = {}
	for person in 12:
		seen[hash(await _pixels("Person%d/%%Face" % person))] = true
	assert_eq(seen.size(), 12)


func test_old_textures_are_let_go():
	await _open(Stages.CREATION)
	await _pixels("Portrait/%Face")
	var first = weakref(_node("Portrait/%Face").texture)
	for _face in 12:
		await input.click(_node("FaceStep1"))
		await _pixels("Portrait/%Face")
	assert_null(first.get_ref())


func test_both_battle_menus_and_the_message_box_show_who_acts():
	for menu in [["radial", "RadialMenu"], ["retro", "RetroList"]]:
		Session.settings.battle_menu = menu[0]
		var state = Samples.veteran()
		state.send({"fight": {"foes": ["levy"], "danger": 1}})
		await _open(Stages.BATTLE, {"state": state})
		assert_gt((await _pixels(menu[1] + "/%Face")).size(), 0)
		assert_false(_node("Mover").visible)
		await input.click(_node(menu[1] + "/%Entry0"))
		await wait_frames(3)
		assert_true(_node("Mover").visible and _node("Mover").texture != null)
		await wait_frames(600)
		assert_false(_node("Mover").visible)
		_screen.free()


## An export holds only the imported resource, so this reads the text as the game does there.
func test_every_part_keeps_its_text_and_uses_known_layers_and_paints():
	var unknown = RegEx.create_from_string(
		'<g (?!id="(%s)")|<path (?!class="(%s)"|d="[^"]*"/></clipPath>)' % [LAYERS, PAINTS]
	)
	var files = ResourceLoader.list_directory(PARTS)
	assert_gt(files.size(), 100)
	for file in files:
		var source = load(PARTS + file).get_source()
		assert_true(source.contains("<g id=") and unknown.search(source) == null, file)


func _open(scene, properties = {}):
	_screen = load(scene).instantiate()
	for property in properties:
		_screen.set(property, properties[property])
	watch_signals(_screen)
	await mount(_screen)


func _node(path):
	return _screen.get_node("%" + path)


## Waits until each face has had its turn to be painted.
func _pixels(path):
	await wait_frames(16)
	return _node(path).texture.get_image().get_data()
