extends SceneTree
## Opens the title and presses Continue, with one save and with 200.

const Samples := preload("res://tools/samples.gd")

const ALLOWED_RATIO: float = 1.5
const COUNTS: Array[int] = [1, 200]
const ROUNDS: int = 21
const SAVES: String = "user://saves"


func _initialize() -> void:
	await process_frame
	root.size = Vector2i(1280, 720)
	root.get_node("Session").settings.hints = false
	var game: Game = load("res://scenes/game/Game.tscn").instantiate()
	root.add_child(game)
	var state: GameState = Samples.veteran()
	var scratch: DirAccess = DirAccess.create_temp("continue")
	var shelf: String = "user://" + scratch.get_current_dir().get_file()
	DirAccess.rename_absolute(SAVES, shelf + "-own")
	for count: int in COUNTS:
		for number: int in count:
			SaveStore.open("%s-%d" % [shelf, count]).save("Maren %d" % number, state)

	# The two take turns, so that whatever else the machine is doing falls on both alike.
	var times: Array[Array] = [[], []]
	for _round: int in ROUNDS:
		for place: int in COUNTS.size():
			var folder: String = "%s-%d" % [shelf, COUNTS[place]]
			DirAccess.rename_absolute(folder, SAVES)
			times[place].append(await _continue(game))
			DirAccess.rename_absolute(SAVES, folder)
	DirAccess.rename_absolute(shelf + "-own", SAVES)
	for count: int in COUNTS:
		_remove("%s-%d" % [shelf, count])

	var one: float = _median(times[0])
	var many: float = _median(times[1])
	print("| One save, ms | 200 saves, ms | Ratio |\n| --- | --- | --- |")
	print("| %.1f | %.1f | %.2f |" % [one, many, many / one])
	quit(int(many / one > ALLOWED_RATIO))


## From the press to the end of the sky's first frame, in milliseconds.
func _continue(game: Game) -> float:
	game.get_node("%Pause/%Leave").pressed.emit()
	await process_frame
	await process_frame
	var started: int = Time.get_ticks_usec()
	game.get_child(-1).get_node("%Continue").pressed.emit()
	await process_frame
	var taken: float = (Time.get_ticks_usec() - started) / 1e3
	assert(game.get_child(-1) is SkyMap)
	game.get_node("%Pause/%Leave").pressed.emit()
	await process_frame
	return taken


func _median(values: Array) -> float:
	values.sort()
	return values[values.size() / 2]


func _remove(folder: String) -> void:
	for inner: String in DirAccess.get_directories_at(folder):
		_remove(folder.path_join(inner))
	for file: String in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	DirAccess.remove_absolute(folder)
