@tool
extends "errand.gd"

const GAME_THEME = "res://assets/theme/game_theme.tres"

var _page


func edit_a_style():
	await start_a_mod()
	await copy_entry("styles", "plum", "Dusk")
	_page = await open_page("Style")
	var found = {"rows": _page._rows.keys(), "at_first": await _colours_shown("window_color")}
	await _drag("window-color", ["#100010", "#001010", "#001830"], found)
	found.written = _tokens()["window-color"]
	found.shown = await _colours_shown("window_color")
	await _drag("text", ["#202020"], {})
	found.problem = _row("text").get_node("%Problem").text
	found.verdict = _page.get_node("%Verdict").text
	await undo()
	found.problem_once_undone = _row("text").get_node("%Problem").visible
	await undo()
	found.undone = [_tokens()["window-color"], await _colours_shown("window_color")]
	found.picker = _row("window-color").get_node("%Colour").color.to_html(false)
	var fonts = _row("font").get_node("%Choice")
	var index = workspace.ids("fonts").find("cinzel")
	fonts.item_selected.emit(index)
	await settle()
	_page.get_node("%AddRing").pressed.emit()
	await settle()
	found.font_and_rings = [_tokens().font, _tokens().frame.size()]
	found.scenario = workspace.with_open_mod(_page.scenario())
	found.refusal = workspace.workshop.problem_with(found.scenario)
	await _colours_shown("text")
	found.is_idle = _page.find_children("*", "", true, false).all(
		func(node): return not (node.can_process() and node.is_processing())
	)
	return found


func edit_the_generated_theme():
	var theme = load(GAME_THEME)
	EditorInterface.edit_resource(theme)
	await settle()
	var banner = EditorInterface.get_inspector().find_child("GeneratedNotice", true, false)
	var found = {"notice": banner.get_node("%Notice").text}
	# It is not saved, as when a designer presses the button in the middle of their work.
	theme.set_color("font_color", "Heading", Color.MAGENTA)
	banner.get_node("%Rebuild").pressed.emit()
	await create_timer(0.5).timeout
	found.after_rebuild = [_heading_in(GAME_THEME), _heading_in(ThemeBuilder.theme_path("plum"))]
	var overrides = load(ThemeBuilder.overrides_path(""))
	overrides.set_color("font_color", "Heading", Color.CYAN)
	ResourceSaver.save(overrides)
	await create_timer(0.5).timeout
	found.after_save = [
		_heading_in(GAME_THEME), theme.get_color("font_color", "Heading").to_html(false)
	]
	return found


func _heading_in(path):
	var theme = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	return theme.get_color("font_color", "Heading").to_html(false)


## Holds the mouse down while the picker goes through these colours.
func _drag(token, colours, found):
	_hold_mouse(true)
	for colour in colours:
		_row(token).get_node("%Colour").color_changed.emit(Color(colour))
		await settle()
	var large = _page.get_node("%Gallery").chosen.screen
	found.in_the_drag = [
		_tokens()[token], large.get_theme_color(token.replace("-", "_"), "Style").to_html(false)
	]
	_hold_mouse(false)
	await settle()


func _hold_mouse(is_down):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = _page.get_node("%Large").get_global_rect().get_center()
	event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


## Returns how many screens show each colour for a token, in every one of their controls.
func _colours_shown(token):
	var gallery = _page.get_node("%Gallery")
	var previews = gallery.get_node("%Thumbnails").get_children()
	await settle()
	while gallery.is_processing() or previews.any(func(preview): return preview.is_processing()):
		await process_frame
	var counts = {}
	for preview in previews:
		var colours = {}
		for control in preview.screen.find_children("*", "Button", true, false):
			if control.is_visible_in_tree():
				colours[control.get_theme_color(token, "Style").to_html(false)] = true
		var shown = " ".join(colours.keys())
		counts[shown] = counts.get(shown, 0) + 1
	return counts


func _row(token):
	return _page.find_child(token, true, false)


func _tokens():
	return read("styles/dusk.json").tokens
