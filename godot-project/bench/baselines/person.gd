extends RefCounted
## `people::Stats::of` in GDScript: a person's facts as sources, and the numbers that come out.
## Content is parsed, and what birth gave is worked out, once and before any timing.

const Effects := preload("effects.gd")
const Formula := preload("formula.gd")

const TRAINED_SAVE: int = 2
const TOP_RANK: int = 9
const RANK_PROGRESS: int = 3000
const BROKEN: int = 100

var _person: Dictionary
var _bases: Effects.Source = Effects.Source.new("", "Base", [])
var _born: Array[Effects.Source] = []
var _skills: Dictionary[String, Definition] = _read("people/skills.json")
var _traits: Dictionary[String, Definition] = _read("people/traits.json")
var _items: Dictionary[String, Definition] = _read("people/items.json")
var _ailments: Dictionary[String, Definition] = _read("people/ailments.json")
var _posts: Dictionary[String, Definition] = _read("company/posts.json")


class Definition:
	var id: String
	var name: String
	var effects: Array[Effects.Effect] = []
	var weight: Array[Effects.Effect] = []

	func source(rank: String) -> Effects.Source:
		return Effects.Source.new(rank + id, name, effects)


## `person` is as a save holds one.
func _init(person: Dictionary) -> void:
	_person = person
	for channel: Dictionary in _entries("people/channels.json"):
		var base: Formula = Formula.parse(channel["base"])
		_bases.effects.append(Effects.Effect.new(Effects.Op.BASE, channel["id"], base))
	for foundation: Definition in _read("people/foundations.json").values():
		_born.append(foundation.source("1 "))
	for flag: Definition in _read("people/flags.json").values():
		if Races.flag(person["character"]["race"], flag.id):
			_born.append(flag.source("2 "))
	_add_character(person["character"])


func resolve() -> Effects:
	var sources: Array[Effects.Source] = _born.duplicate()
	for id: String in _person["traits"]:
		sources.append(_traits[id].source("4 "))
	var tracks: Dictionary = _person["skills"]
	for id: String in tracks:
		var rank: int = _rank(tracks[id]["progress"])
		if rank > 0:
			var source: Effects.Source = _skills[id].source("5 ")
			source.label = "%s, rank %d" % [source.label, rank]
			source.locals[&"rank"] = rank
			sources.append(source)
	var gear: Array = _person["gear"]
	for place: int in gear.size():
		_add_item(sources, gear[place], place)
	var assignment: Variant = _person["assignment"]
	sources.append(_posts[assignment if assignment is String else assignment.keys()[0]].source("7 "))
	for id: String in _person["ailments"]:
		sources.append(_ailments[id].source("8 "))
	return Effects.new(_bases, sources)


func _add_item(sources: Array[Effects.Source], item: Dictionary, place: int) -> void:
	var kind: Definition = _items[item["kind"]]
	var key: String = "6 %s %d" % [kind.id, place]
	var wear: int = item["wear"]
	var source: Effects.Source = Effects.Source.new(key, kind.name, kind.effects)
	source.locals[&"quality"] = floori(item["quality"] * (2 * BROKEN - wear) / (2.0 * BROKEN))
	if item["is_worn"] and wear < BROKEN:
		source.states.append("equipped")
	sources.append(source)
	sources.append(Effects.Source.new(key + " weight", kind.name, kind.weight))


func _add_character(character: Dictionary) -> void:
	var world: ContentDB = ContentDB.new()
	world.load_from(ContentDB.default_content_root())
	var race: String = character["race"]
	var calling: String = character["calling"]
	var roll: Dictionary = NewGame.roll_attributes(character["seed"])
	var rolled: Array[Effects.Effect] = []
	var spent: Array[Effects.Effect] = []
	var blood: Array[Effects.Effect] = [_add("poison_resist", Races.poison_save_bonus(race))]
	var trade: Array[Effects.Effect] = [_add("max_health", 2 * Callings.hit_die(calling))]
	for id: String in roll:
		var points: int = character["spend"][spent.size()]
		rolled.append(_add(id, roll[id]))
		spent.append(_add(id, points))
		blood.append(_add("save_" + id, Races.save_bonus(race)))
		if id in Callings.saves(calling):
			trade.append(_add("save_" + id, TRAINED_SAVE))
		if id == Callings.casting_stat(calling):
			trade.append(_add("max_mana", 2 * (roll[id] + points)))
	_born.append(Effects.Source.new("0 rolled", "Rolled", rolled))
	_born.append(Effects.Source.new("0 spent", "Points spent", spent))
	_born.append(Effects.Source.new("2 race", world.race(race)["name"], blood))
	_born.append(Effects.Source.new("3 calling", world.calling(calling)["name"], trade))


static func _rank(progress: int) -> int:
	var rank: int = 0
	while rank < TOP_RANK and RANK_PROGRESS * (rank + 1) * (rank + 2) <= progress:
		rank += 1
	return rank


static func _add(channel: String, amount: int) -> Effects.Effect:
	return Effects.Effect.new(Effects.Op.ADD, channel, Formula.constant(amount))


static func _read(file: String) -> Dictionary[String, Definition]:
	var definitions: Dictionary[String, Definition] = {}
	for entry: Dictionary in _entries(file):
		var definition: Definition = Definition.new()
		definition.id = entry["id"]
		var words: String = definition.id.replace("_", " ")
		definition.name = entry.get("name", words[0].to_upper() + words.substr(1))
		definition.weight.append(_add("load", entry.get("weight", 0)))
		for written: Dictionary in entry["effects"]:
			definition.effects.append(Effects.Effect.parse(written))
		definitions[definition.id] = definition
	return definitions


static func _entries(file: String) -> Array:
	var path: String = ContentDB.default_content_root().path_join(file)
	return JSON.parse_string(FileAccess.get_file_as_string(path))
