extends RefCounted
## `NewGame.roll_attributes` and `NewGame.validate`, as a GDScript game would write them. It rolls
## with the engine's generator, since ChaCha in GDScript would be an unfair handicap.

const KEYS: Array[String] = [
	"name", "race_id", "calling_id", "seed", "spend", "skills", "bonus_skill"
]
const FLOOR: int = 8
const POINTS: int = 3
const LONGEST_NAME: int = 40
const SEED_LIMIT: int = 1 << 53

var luck: int

var _rng: RandomNumberGenerator = RandomNumberGenerator.new()
var _visible: RegEx = RegEx.create_from_string(
	r"[^\s\p{Z}\x{ad}\x{200b}-\x{200f}\x{2060}\x{feff}]"
)
var _control: RegEx = RegEx.create_from_string(r"[\p{Cc}\x{2028}-\x{202e}\x{2066}-\x{2069}]")
var _attributes: Array[String] = []
var _skills: Array[String] = []
var _races: Dictionary[String, Race] = {}
var _callings: Dictionary[String, Calling] = {}


class Race:
	var id: String
	var granted: Array
	var wants_bonus: bool


class Calling:
	var pool: Array
	var picks: int


## The tables are copied once, so that nothing that is timed calls Rust.
func _init() -> void:
	_attributes.assign(Attributes.ids())
	_skills.assign(Skills.ids())
	for id: String in Races.ids():
		_races[id] = Race.new()
		_races[id].id = id
		_races[id].granted = Races.granted_skills(id)
		_races[id].wants_bonus = Races.wants_bonus_skill(id)
	for id: String in Callings.ids():
		_callings[id] = Calling.new()
		_callings[id].pool = Callings.skill_pool(id)
		_callings[id].picks = Callings.skill_count(id)


func roll_attributes(character_seed: int) -> Dictionary:
	_rng.seed = character_seed
	var scores: Dictionary = {}
	for id: String in _attributes:
		scores[id] = maxi(FLOOR, _three_d6())
	luck = _three_d6()
	return scores


func validate(origin: Dictionary, creation: Dictionary) -> Array[String]:
	var errors: Array[String] = []
	for key: Variant in creation:
		if key not in KEYS:
			errors.append('Unknown key "%s".' % key)
	for key: String in KEYS:
		if not creation.has(key):
			errors.append('The key "%s" is missing.' % key)
	if errors:
		return errors

	var race: Race = _race(creation["race_id"], errors)
	var calling: Calling = _calling(origin, creation["calling_id"], errors)
	_check_spend(creation["spend"], errors)
	if creation["skills"] is not Array:
		errors.append(_wrong_type("skills", "a list of skill ids"))
	elif race and calling:
		_check_picks(creation["skills"], race, calling, errors)
		_check_bonus(creation["bonus_skill"], creation["skills"], race, errors)
	_check_seed(creation["seed"], errors)
	_check_name(creation["name"], errors)
	return errors


func _three_d6() -> int:
	return _rng.randi_range(1, 6) + _rng.randi_range(1, 6) + _rng.randi_range(1, 6)


func _race(id: Variant, errors: Array[String]) -> Race:
	if id is not String:
		errors.append(_wrong_type("race_id", "text"))
		return null
	var race: Race = _races.get(id)
	if not race:
		errors.append('Unknown race "%s".' % id if id else "Choose a race.")
	return race


func _calling(origin: Dictionary, id: Variant, errors: Array[String]) -> Calling:
	if id is not String:
		errors.append(_wrong_type("calling_id", "text"))
		return null
	var calling: Calling = _callings.get(id)
	var constraints: Dictionary = origin.get("build_constraints", {})
	var allowed: Variant = constraints.get("allowed_callings")
	if not calling:
		errors.append('Unknown calling "%s".' % id if id else "Choose a calling.")
	elif allowed is Array and id not in allowed:
		errors.append("This origin does not allow the %s calling." % id)
	return calling


func _check_spend(spend: Variant, errors: Array[String]) -> void:
	if spend is not Dictionary:
		errors.append(_wrong_type("spend", "a dictionary of points by attribute"))
		return
	var total: int = 0
	for id: Variant in spend:
		var points: Variant = spend[id]
		if id not in _attributes:
			errors.append('You can\'t spend points on the unknown attribute "%s".' % id)
		elif points is not int and points is not float:
			errors.append(_wrong_type("spend", "a dictionary of points by attribute"))
		elif points != int(points):
			errors.append("The spend on %s must be a whole number of points." % id.to_upper())
		elif points < 0:
			errors.append("The spend on %s can't be negative." % id.to_upper())
		else:
			total += int(points)
	if total > POINTS:
		errors.append("You can spend only %d points in all." % POINTS)


func _check_picks(picks: Array, race: Race, calling: Calling, errors: Array[String]) -> void:
	for index: int in picks.size():
		var skill: Variant = picks[index]
		if skill is not String:
			errors.append(_wrong_type("skills", "a list of skill ids"))
		elif skill not in _skills:
			errors.append('Unknown skill "%s" among the picks.' % skill)
		elif picks.find(skill) < index:
			errors.append("The skill %s is picked twice." % skill)
		elif skill in race.granted:
			errors.append("The skill %s is already granted by your race." % skill)
		elif skill not in calling.pool:
			errors.append("The skill %s is outside your calling's pool." % skill)
	if picks.size() < calling.picks:
		errors.append(
			"Pick %d skills for your calling; you have %d." % [calling.picks, picks.size()]
		)
	elif picks.size() > calling.picks:
		errors.append("Your calling picks only %d skills. Drop one to make room." % calling.picks)


func _check_bonus(skill: Variant, picks: Array, race: Race, errors: Array[String]) -> void:
	if skill is not String:
		errors.append(_wrong_type("bonus_skill", "text"))
	elif not skill:
		if race.wants_bonus:
			errors.append("Choose a bonus skill.")
	elif skill not in _skills:
		errors.append('Unknown bonus skill "%s".' % skill)
	elif not race.wants_bonus:
		errors.append("The %s race has no bonus skill." % race.id)
	elif skill in picks or skill in race.granted:
		errors.append("You already hold %s. It can't be both a pick and the bonus skill." % skill)


func _check_seed(value: Variant, errors: Array[String]) -> void:
	if value is not int and value is not float:
		errors.append(_wrong_type("seed", "a whole number"))
	elif value != int(value):
		errors.append("The seed must be a whole number.")
	elif absi(int(value)) >= SEED_LIMIT:
		errors.append("The seed is too large: keep it to 15 digits.")


func _check_name(value: Variant, errors: Array[String]) -> void:
	if value is not String:
		errors.append(_wrong_type("name", "text"))
		return
	var name: String = value
	if not _visible.search(name):
		errors.append("Give your character a name.")
	elif _control.search(name):
		errors.append("A name can't contain control characters.")
	elif name.strip_edges().length() > LONGEST_NAME:
		errors.append("The name is too long: %d characters at most." % LONGEST_NAME)


static func _wrong_type(key: String, kind: String) -> String:
	return '"%s" has the wrong type: it must be %s.' % [key, kind]
