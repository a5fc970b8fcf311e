extends Node
## An autoload of the exported game. It times the GDScript baselines and the calls into Rust, on the
## inputs that `benches/character.rs` timed Rust alone with.

const CreationBaseline := preload("baselines/creation.gd")
const PersonBaseline := preload("baselines/person.gd")

const BATCHES: int = 300
const CALLS: int = 4

var _origin: Dictionary = ContentDB.load_json(ContentDB.origin_path("deserter"))
var _creation_baseline: CreationBaseline = CreationBaseline.new()
var _creations: Array[Dictionary] = []


func _ready() -> void:
	var rust: Dictionary = ContentDB.load_json(OS.get_cmdline_user_args()[0])
	_creations.assign(rust["creations"])
	var veteran: PersonBaseline = PersonBaseline.new(rust["veteran"])
	if veteran.resolve().values != rust["values"] or not _creations.all(_is_legal_to_both):
		printerr("GDScript and Rust disagree, so their times can't be compared.")
		get_tree().quit(1)
		return

	var times: Array[float] = _least_microseconds([_in_gdscript, _through_rust, veteran.resolve])
	var creating: float = times[0] / _creations.size()
	print("| Work | GDScript, µs | Rust, µs | Ratio | Target |\n| --- | --- | --- | --- | --- |")
	var met: Array[bool] = [
		_row("Roll and validate, in Rust alone", creating, rust["creating"], 25),
		_row("Roll and validate, called from a script", creating, times[1] / _creations.size(), 1),
		_row("Resolve a veteran's channels", times[2], rust["resolving"], 50),
	]
	get_tree().quit(int(false in met))


func _is_legal_to_both(creation: Dictionary) -> bool:
	return not (
		_creation_baseline.validate(_origin, creation) or NewGame.validate(_origin, null, creation)
	)


func _in_gdscript() -> void:
	for creation: Dictionary in _creations:
		if _creation_baseline.validate(_origin, creation).is_empty():
			_creation_baseline.roll_attributes(creation["seed"])


func _through_rust() -> void:
	for creation: Dictionary in _creations:
		if NewGame.validate(_origin, null, creation).is_empty():
			NewGame.roll_attributes(creation["seed"])


## For one call of each job, in its quickest batch. They take turns, so that noise falls on all.
static func _least_microseconds(jobs: Array[Callable]) -> Array[float]:
	var least: Array[float] = []
	least.resize(jobs.size())
	least.fill(INF)
	for _batch: int in BATCHES:
		for index: int in jobs.size():
			var started: int = Time.get_ticks_usec()
			for _call: int in CALLS:
				jobs[index].call()
			least[index] = minf(least[index], float(Time.get_ticks_usec() - started) / CALLS)
	return least


static func _row(work: String, gdscript: float, rust: float, target: int) -> bool:
	print("| %s | %.1f | %.2f | %.1f | %d |" % [work, gdscript, rust, gdscript / rust, target])
	return gdscript / rust >= target
