extends RefCounted
## Tabletop's share of `stages.gd`.

const Heroes := preload("res://tools/heroes.gd")
const Names := preload("res://tools/names.gd")

const SCENE: String = "res://scenes/tabletop/Tabletop.tscn"
## A book in the 5etools format. It has one entry with no parent, and one for the 2024 rules.
const BOOK: String = "res://tools/sample_book.json"
## A Foundry actor whose class and race are from `BOOK`.
const ACTOR: String = "res://tools/sample_character.json"
## Each stage's character, and what is pressed in turn: a unique name, or what a row is called. The
## steps `BOOK` and `ACTOR` import those files.
const STAGES: Dictionary[String, Array] = {
	"tabletop_manager": ["wizard", "%Back"],
	"tabletop_new": ["", "%Next"],
	"tabletop_build": ["wizard", "%Tab8"],
	"tabletop_confirmation": ["wizard", "%Tab8", "Undo the last level"],
	"tabletop_core": ["wizard"],
	"tabletop_paladin": ["paladin"],
	"tabletop_attack": ["paladin", "Fight", "Roll: Longsword"],
	"tabletop_smite": ["paladin", "Fight", "Cast: Bless", "On me", "Roll: Longsword", "Damage: 1d8"],
	"tabletop_druid": ["druid"],
	"tabletop_shapes": ["druid", "Use: Wild Shape"],
	"tabletop_wild_shape": ["druid", "Cast: Barkskin", "On me", "Use: Wild Shape", "Black Bear"],
	"tabletop_archmage": ["archmage", "Cast: Fire Bolt"],
	"tabletop_skills": ["druid", "%Tab1"],
	"tabletop_search": ["druid", "%Search"],
	"tabletop_shop": ["paladin", "%Tab4", "Buy or add"],
	"tabletop_level": ["paladin", "%Tab8", "Level up", "Paladin"],
	"tabletop_tray": ["wizard", "%Dice"],
	"tabletop_real_dice": ["paladin", "%Dice", "%Tray/%Real", "Roll: Longsword"],
	"tabletop_veteran": ["veteran"],
	"tabletop_features": ["wizard", "%Tab2"],
	"tabletop_spells": ["wizard", "%Tab3"],
	"tabletop_spell": ["wizard", "%Tab3", "Fireball"],
	"tabletop_spellbook": ["wizard", "%Tab3", "Spellbook"],
	"tabletop_inventory": ["wizard", "%Tab4"],
	"tabletop_item": ["wizard", "%Tab4", "Wand of Web"],
	"tabletop_background": ["wizard", "%Tab5"],
	"tabletop_companions": ["wizard", "%Tab6"],
	"tabletop_note": ["wizard", "%Tab7", "The ferryman"],
	"tabletop_breakdown": ["wizard", "Armour"],
	"tabletop_hit_points": ["wizard", "%HealthPanel/%Health"],
	"tabletop_options": ["wizard", "%Options"],
	"tabletop_webhook": ["wizard", "%Options", "Discord webhook"],
	"tabletop_dark": ["wizard", "%Options", "Light or dark", "%Picker/%Close"],
	"tabletop_paper": ["wizard", "%Options", "Layout", "%Picker/%Close"],
	"tabletop_heirloom":
	["wizard", "%Tab4", "Quarterstaff", "Make it an heirloom", "Upgrades…", "Light Sleeper"],
	"tabletop_studio": ["", "%Back", "Homebrew studio"],
	"tabletop_studio_source": ["", "%Back", "Homebrew studio", "The Ferry Table"],
	"tabletop_studio_item": ["", "%Back", "Homebrew studio", "The Ferry Table", "Ferryman's Coat"],
	"tabletop_book_report": ["wizard", BOOK],
	"tabletop_book_sources": ["wizard", BOOK, "Switch on", "%Tab8", "Sources"],
	"tabletop_book_removal": ["wizard", BOOK, "Switch on", "%Back", "Your books", "Remove…"],
	"tabletop_import_report": ["", "%Back", ACTOR],
	"tabletop_import_origin": ["", "%Back", ACTOR, "To the sheet", "%Tab8"],
	"tabletop_import_matched": ["", "%Back", ACTOR, "To the sheet", BOOK, "Match to it"],
	"tabletop_library": ["", "%Back", "Your books"],
	"tabletop_library_studio": ["", "%Back", "Homebrew studio", "The Fenlands"],
	"tabletop_library_class": ["", "%Back", "Homebrew studio", "The Fenlands", "Reedpiper"],
}

static var _scratch: DirAccess


static func put_on(stage: String, parent: Node, longest_name: String) -> Control:
	var screen: TabletopScreen = load(SCENE).instantiate()
	_scratch = DirAccess.create_temp("starmarch-characters")
	screen.folder = _scratch.get_current_dir().path_join("characters")
	_forget_book()
	if stage.begins_with("tabletop_studio"):
		Heroes.install_homebrew()
	elif stage.begins_with("tabletop_library"):
		TabletopSheet.import_source(BOOK)
	match STAGES[stage][0]:
		"wizard":
			screen.sheet = Heroes.wizard()
		"paladin":
			screen.sheet = Heroes.paladin()
		"druid":
			screen.sheet = Heroes.druid()
		"archmage":
			screen.sheet = Heroes.archmage()
		"veteran":
			screen.sheet = Heroes.veteran(longest_name)
	parent.add_child(screen)
	for step: String in STAGES[stage].slice(1):
		if step in [BOOK, ACTOR]:
			# Other stages may be open in the same window, and only the newest gets the file.
			var drops: Array = screen.get_window().files_dropped.get_connections()
			drops[-1].callable.call(PackedStringArray([step]))
		else:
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


## Removes the book that an earlier stage imported, so that each stage looks the same every time.
static func _forget_book() -> void:
	var folder: DirAccess = DirAccess.open("user://sources/fenlands")
	if folder:
		Array(folder.get_files()).map(folder.remove)
		DirAccess.remove_absolute(folder.get_current_dir())
