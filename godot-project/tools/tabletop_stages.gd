extends RefCounted
## Tabletop's share of `stages.gd`.

const Heroes := preload("res://tools/heroes.gd")
const Names := preload("res://tools/names.gd")

const SCENE: String = "res://scenes/tabletop/Tabletop.tscn"
## Each stage's character, and what is pressed in turn: a unique name, or what a row is called.
const STAGES: Dictionary[String, Array] = {
	"tabletop_manager": ["wizard", "%Back"],
	"tabletop_new": ["", "%Next"],
	"tabletop_build": ["wizard", "%Tab7"],
	"tabletop_confirmation": ["wizard", "%Tab7", "Undo the last level"],
	"tabletop_core": ["wizard"],
	"tabletop_veteran": ["veteran"],
	"tabletop_features": ["wizard", "%Tab1"],
	"tabletop_spells": ["wizard", "%Tab2"],
	"tabletop_spell": ["wizard", "%Tab2", "Fireball"],
	"tabletop_spellbook": ["wizard", "%Tab2", "Spellbook"],
	"tabletop_inventory": ["wizard", "%Tab3"],
	"tabletop_item": ["wizard", "%Tab3", "Wand of Web"],
	"tabletop_background": ["wizard", "%Tab4"],
	"tabletop_companions": ["wizard", "%Tab5"],
	"tabletop_note": ["wizard", "%Tab6", "The ferryman"],
	"tabletop_breakdown": ["wizard", "Armour class"],
	"tabletop_hit_points": ["wizard", "%Health"],
	"tabletop_options": ["wizard", "%Options"],
	"tabletop_webhook": ["wizard", "%Options", "Discord webhook"],
	"tabletop_dark": ["wizard", "%Options", "Light or dark", "%Picker/%Close"],
	"tabletop_paper": ["wizard", "%Options", "Layout", "Layout", "%Picker/%Close"],
	"tabletop_heirloom":
	["wizard", "%Tab3", "Quarterstaff", "Make it an heirloom", "Upgrades…", "Light Sleeper"],
	"tabletop_studio": ["", "%Back", "Homebrew studio"],
	"tabletop_studio_source": ["", "%Back", "Homebrew studio", "The Ferry Table"],
	"tabletop_studio_item": ["", "%Back", "Homebrew studio", "The Ferry Table", "Ferryman's Coat"],
}

static var _scratch: DirAccess


static func put_on(stage: String, parent: Node, longest_name: String) -> Control:
	var screen: TabletopScreen = load(SCENE).instantiate()
	_scratch = DirAccess.create_temp("starmarch-characters")
	screen.folder = _scratch.get_current_dir().path_join("characters")
	if stage.begins_with("tabletop_studio"):
		Heroes.install_homebrew()
	match STAGES[stage][0]:
		"wizard":
			screen.sheet = Heroes.wizard()
		"veteran":
			screen.sheet = Heroes.veteran(longest_name)
	parent.add_child(screen)
	for step: String in STAGES[stage].slice(1):
		button(screen, step).pressed.emit()
	return screen


## A button by its unique name, or the first in view whose name begins so, the top sheet's first.
static func button(screen: Control, called: String) -> Button:
	if called.begins_with("%"):
		return screen.get_node(called)
	for layer: String in ["%Dialog", "%Picker", "."]:
		for each: Button in screen.get_node(layer).find_children("*", "Button", true, false):
			if each.is_visible_in_tree() and Names.begins(each.accessibility_name, called):
				return each
	return null
