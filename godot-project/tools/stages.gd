extends RefCounted
## Every screen in each state worth looking at. `cargo xtask shots` photographs these and the
## layout test checks them, so a new screen is added here once.

const SIZES: Array[Vector2i] = [Vector2i(1920, 1080), Vector2i(1280, 720), Vector2i(720, 1280)]
const LONGEST_NAME: String = "Wolfhilde Þórsdóttir-Łukaszewska of Mumm"

const TITLE: String = "res://scenes/title/Title.tscn"
const CREATION: String = "res://scenes/creation/CharacterCreation.tscn"
const OPENING: String = "res://scenes/opening/Opening.tscn"


## Each name is that of a method below, which adds its screen to a parent and returns it.
static func names() -> PackedStringArray:
	var found: PackedStringArray = []
	for method: Dictionary in new().get_script().get_script_method_list():
		if method["name"].begins_with("_stage_"):
			found.append(method["name"].trim_prefix("_stage_"))
	return found


static func put_on(stage: String, parent: Node) -> Control:
	return await new().call("_stage_" + stage, parent)


static func _stage_title(parent: Node) -> Control:
	return _add(TITLE, parent)


static func _stage_title_credits(parent: Node) -> Control:
	return _press(_stage_title(parent), "Credits")


static func _stage_creation(parent: Node) -> Control:
	var screen: CharacterCreation = _add(CREATION, parent)
	screen.draft.character_seed = 8675309
	return screen


static func _stage_creation_finished(parent: Node) -> Control:
	var screen: CharacterCreation = _stage_creation(parent)
	_finish(screen.draft, "Maëlis Duskward")
	return screen


static func _stage_creation_scrolled(parent: Node) -> Control:
	var screen: CharacterCreation = _stage_creation(parent)
	screen.draft.name = LONGEST_NAME
	screen.draft.set_calling("cutpurse")
	for _frame: int in 4:
		await parent.get_tree().process_frame
	screen.get_node("%Ab4/%Plus").grab_focus()
	return screen


static func _stage_creation_letter_pad(parent: Node) -> Control:
	return _press(_stage_creation_finished(parent), "SpellName")


static func _stage_creation_no_calling(parent: Node) -> Control:
	return _add(CREATION, parent, {"origin": {"build_constraints": {"allowed_callings": []}}})


static func _stage_opening(parent: Node) -> Control:
	return _add(OPENING, parent)


static func _stage_opening_last_page(parent: Node) -> Control:
	var screen: Control = _add(OPENING, parent, {"state": _new_campaign(LONGEST_NAME)})
	return _press(_press(screen, "Next"), "Next")


static func _add(scene: String, parent: Node, properties: Dictionary = {}) -> Control:
	var screen: Control = load(scene).instantiate()
	for property: String in properties:
		screen.set(property, properties[property])
	parent.add_child(screen)
	return screen


static func _press(screen: Control, button: String) -> Control:
	screen.get_node("%" + button).pressed.emit()
	return screen


static func _new_campaign(leader: String) -> GameState:
	var draft: CreationDraft = CreationDraft.new()
	draft.character_seed = 8675309
	_finish(draft, leader)
	var origin: Dictionary = ContentDB.load_json(ContentDB.origin_path("deserter"))
	return NewGame.construct(origin, null, draft.to_creation())["state"]


static func _finish(draft: CreationDraft, leader: String) -> void:
	draft.name = leader
	draft.set_race("elf")
	draft.set_calling("hedge_mage")
	for skill: String in ["survival", "arcana"]:
		draft.toggle_skill(skill)
	for attribute: String in ["mag", "mag", "con"]:
		draft.increment(attribute)
