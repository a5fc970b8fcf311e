extends Node
## Lets a test see into the canvas. Every press is the browser's own.

var _callback = JavaScriptBridge.create_callback(_answer)
var _window = JavaScriptBridge.get_interface("window")


func _ready():
	_window.probe = _callback


## The question is an expression, which can use this script's methods and `session`.
func _answer(arguments):
	var question = Expression.new()
	question.parse(arguments[0], ["session"])
	var session = get_node("/root/Session")
	_window.probeAnswer = JSON.stringify(question.execute([session], self, false))


func screen():
	return get_tree().current_scene.get_child(-1)


## The control with this unique name, or the button whose name begins so, the top sheet's first.
func control(called):
	var game = get_tree().current_scene
	if called.begins_with("%"):
		var node = screen().get_node_or_null(called)
		node = node if node else game.get_node_or_null(called)
		return node if node and node.is_visible_in_tree() else null
	for layer in ["%Dialog", "%Picker", "."].map(screen().get_node_or_null):
		for button in layer.find_children("*", "Button", true, false) if layer else []:
			if button.is_visible_in_tree() and button.accessibility_name.begins_with(called):
				return button
	return null


## Scrolls to a control, and returns its centre and size as shares of the window.
func place(called):
	var found = control(called)
	if not found or (found is BaseButton and found.disabled):
		return null
	var above = found.get_parent()
	while above:
		if above is ScrollContainer:
			above.ensure_control_visible(found)
		above = above.get_parent()
	return _shares(found)


func place_of_focus():
	return _shares(get_viewport().gui_get_focus_owner())


## Saves a campaign that is in a battle, since to sail to one takes minutes without a GPU.
func save_a_battle():
	var battle = NewGame.from_scenario({"seed": 7, "foes": ["camp_hound"]}, null).state
	return SaveStore.open("user://saves").save("Ambushed", battle).ok


func is_music_playing():
	return get_node("/root/Session").find_children("*", "MusicPlayer", true, false)[0].playing


func frames():
	return Engine.get_process_frames()


func _shares(shown):
	var rect = shown.get_global_rect()
	var window = shown.get_viewport_rect().size
	var centre = rect.get_center() / window
	return [centre.x, centre.y, rect.size.x / window.x, rect.size.y / window.y]


## A screen can't be called while it is updating its controls, and in a browser that stops the game.
func panic_at_the_next_update():
	var shown = screen()
	for part in shown.find_children("*", "Control", true, false):
		part.visibility_changed.connect(func(): return shown.state)


func stop_autosaving():
	for clock in get_node("/root/Session").find_children("*", "SaveClock", true, false):
		clock.paused = true
		return true
