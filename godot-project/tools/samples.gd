extends RefCounted
## Campaigns at various points of play, made through the same calls that any script has.


static func new_campaign(leader: String) -> GameState:
	var draft: CreationDraft = CreationDraft.new()
	draft.character_seed = 8675309
	finish(draft, leader)
	var origin: Dictionary = ContentDB.load_json(ContentDB.origin_path("deserter"))
	return NewGame.construct(origin, null, draft.to_creation())["state"]


static func finish(draft: CreationDraft, leader: String) -> void:
	draft.name = leader
	draft.set_race("elf")
	draft.set_calling("hedge_mage")
	for skill: String in ["survival", "arcana"]:
		draft.toggle_skill(skill)
	for attribute: String in ["mag", "mag", "con"]:
		draft.increment(attribute)


## Three worlds held, far enough out for every kind to occur, with every structure built.
static func realm(leader: String = "Maren", difficulty: String = "gentle") -> GameState:
	var state: GameState = new_campaign(leader)
	state.send({"set_difficulty": difficulty})
	var controller: BuildController = BuildController.new()
	controller.state = state
	state.ore = 12345
	state.fleet_position = Vector2(7, 2) * WorldGen.CHUNK_SIZE
	var works: Array[Array] = [
		["extractor", "beacon"], ["extractor", "depot", "bastion"], ["forge"]
	]
	var planets: Array[Dictionary] = nearby_planets(state)
	for index: int in [2, 1, 0]:
		conquer(state, planets[index])
		state.fleet_position = planets[index]["position"] + Vector2(-120, 30)
		for id: String in works[index]:
			controller.confirm_build(id)
	controller.free()
	return state


## A hall with two runs that the bot has played, one of them on a day's seed.
static func hall() -> HallStore:
	# A hall keeps its prose in the language that was spoken, so each language has its own.
	var language: int = TranslationServer.translate("Back").hash()
	var store: HallStore = HallStore.open("user://sample-halls/%d" % language)
	if store.read()["runs"].size() < 2:
		store.record(scenario({"day": 99}))
		store.record(scenario({"day": 99, "seed": 20250314, "ship": "barge"}))
	return store


static func conquer(state: GameState, planet: Dictionary) -> void:
	state.register_capture_points(planet["planet_id"], planet["capture_points"])
	for index: int in planet["capture_points"]:
		state.mark_point_captured(planet["planet_id"], index)


## Nearest first.
static func nearby_planets(state: GameState) -> Array[Dictionary]:
	var here: Vector2 = state.fleet_position
	var chunk: Vector2i = Vector2i((here / WorldGen.CHUNK_SIZE).floor())
	var planets: Array[Dictionary] = []
	for x: int in range(chunk.x - 3, chunk.x + 4):
		for y: int in range(chunk.y - 3, chunk.y + 4):
			var planet: Dictionary = WorldGen.planet_data_at_chunk(state.world_seed, x, y)
			if planet:
				planets.append(planet)
	planets.sort_custom(
		func(first: Dictionary, second: Dictionary) -> bool:
			return here.distance_to(first["position"]) < here.distance_to(second["position"])
	)
	return planets


## A full company, whose leader has something under every heading of the character screen.
static func veteran() -> GameState:
	var state: GameState = realm("Wolfhilde Þórsdóttir-Łukaszewska of Mumm")
	var planets: Array[Dictionary] = nearby_planets(state)
	# Hands that are burned now heal into a scar.
	state.fleet_position = -state.fleet_position
	_wander(state, nearby_planets(state).filter(_is_cinder)[0])
	state.send("take_off")
	see_off_events(state)
	for planet: Dictionary in planets.slice(0, 6):
		conquer(state, planet)
		state.fleet_position = planet["position"]
		for candidate: int in 2:
			order(state, {"recruit": {"candidate": candidate}})
	for _lot: int in 70:
		order(state, "buy_supplies")
	var posts: Array[String] = ["party", "party", "party", "core", "teaching", "mission"]
	for index: int in posts.size():
		order(state, {"assign": {"person": index + 1, "to": posts[index]}})

	for lesson: Array in [["survival", 2], ["faith_lore", 3], ["arcana", 7]]:
		order(state, {"assign": {"person": 0, "to": {"training": lesson[0]}}})
		for _rest: int in 2 * lesson[1]:
			order(state, {"rest": "long"})
			see_off_events(state)
	for recipe: String in ["nailed_boots", "assay_hammer", "vinegar_mask"]:
		order(state, {"craft": {"person": 0, "recipe": recipe}})
		see_off_events(state)
	order(state, {"stow": {"person": 0, "item": 5}})
	# Only now, since a surgeon in camp would have kept the burn from scarring.
	order(state, {"assign": {"person": 4, "to": "camp"}})
	# A story may have given them other work.
	for person: int in [1, 2, 3]:
		order(state, {"assign": {"person": person, "to": "party"}})
	order(state, {"assign": {"person": 0, "to": "party"}})
	# Out of the hunters' way.
	state.fleet_position = -state.fleet_position
	var remote: Array[Dictionary] = nearby_planets(state)
	for kind: String in ["cinder", "tide"]:
		_wander(
			state,
			remote.filter(func(planet: Dictionary) -> bool: return planet["kind"] == kind)[0]
		)
	state.fleet_position = planets[0]["position"]
	_take_what_is_offered(state)
	return state


## Takes the first world, and sails to and fro until an event comes.
static func at_an_event() -> GameState:
	return scenario({"day": 3, "event": "toll_chain"})


## The campaign that a scenario describes. The bot is slow to play in a debug build, so each is made
## once and then copied.
static func scenario(written: Dictionary) -> GameState:
	var store: SaveStore = SaveStore.open("user://samples/%d" % OS.get_process_id())
	var slot: String = str(written.hash())
	if slot not in store.slots():
		store.save(slot, NewGame.from_scenario(written, null)["state"])
	return store.load(slot)["state"]


## Someone has just been taken prisoner, and someone else has joined since.
static func with_a_captive() -> GameState:
	var state: GameState = scenario({"day": 5, "ore": 500, "event": "fate_dragged"})
	state.send({"answer": 3})
	state.send("move_on")
	var size: int = state.company.size()
	for planet: Dictionary in nearby_planets(state):
		if state.company.size() > size:
			break
		if state.planet_capture.has(planet["planet_id"]):
			state.fleet_position = planet["position"]
			order(state, {"recruit": {"candidate": 0}})
			order(state, {"recruit": {"candidate": 1}})
	return state


## Just after a victory, with its rewards still to choose.
static func after_a_victory() -> GameState:
	var state: GameState = scenario({"day": 4, "foes": ["levy", "camp_hound"]})
	while state.send({"battle": "auto"})["ok"]:
		pass
	state.send({"battle": "leave"})
	return state


## A victory that has earned a mark or formed a tie, with its card still to be closed.
static func after_a_deed() -> GameState:
	var state: GameState = scenario({"day": 5})
	for _battle: int in 20:
		var before: int = marks_and_ties(state).size()
		state.send({"fight": {"foes": ["levy", "levy", "camp_hound", "levy"], "danger": 1}})
		while state.send({"battle": "auto"})["ok"]:
			pass
		if state.battle["verdict"] == "victory" and marks_and_ties(state).size() > before:
			break
		see_off_events(state)
	return state


## The entry of every acquired trait and every tie in the company.
static func marks_and_ties(state: GameState) -> Array:
	var entries: Array = []
	for sheet: CharacterSheet in state.company:
		var view: Dictionary = sheet.view()
		entries += view["traits"]["acquired"] + view["ties"]
	return entries


## Keeps ahead of the hunters, and does nothing else until the pursuit ends the campaign.
static func caught() -> GameState:
	var state: GameState = new_campaign("Maren")
	for day: int in 60:
		if state.saga["fate"]:
			break
		state.fleet_position = Vector2(0, 10 * day * WorldGen.CHUNK_SIZE)
		state.send({"wait": {"hours": 24}})
	return state


## The example mod, and one with two mistakes.
static func install_mods() -> void:
	var files: Dictionary[String, String] = {
		"broken/source.json": '{"id": "broken", "name": "[b]Half Done {name}"}',
		"broken/battle/foes.json": '[{"patch": "levvy"},\n{"patch": "levy", "thret": 3}]',
	}
	var example: String = ProjectSettings.globalize_path("res://content/examples/")
	var folders: Array[String] = ["salt_road"]
	for folder: String in folders:
		for inner: String in DirAccess.get_directories_at(example + folder):
			folders.append(folder.path_join(inner))
		for file: String in DirAccess.get_files_at(example + folder):
			var path: String = folder.path_join(file)
			files[path] = FileAccess.get_file_as_string(example + path)
	for path: String in files:
		DirAccess.make_dir_recursive_absolute("user://sources/" + path.get_base_dir())
		FileAccess.open("user://sources/" + path, FileAccess.WRITE).store_string(files[path])


static func tackle_to_the_end(state: GameState) -> void:
	while state.battle and not state.battle["verdict"]:
		for foe: Dictionary in state.battle["foes"]:
			state.send({"battle": {"use": {"action": "tackle", "target": foe["id"]}}})


static func order(state: GameState, what: Variant) -> bool:
	return state.send({"order": what})["ok"]


## Lands, and walks from shore to shore until the party is in the world's hazard.
static func walk_into_the_hazard(state: GameState, planet: Dictionary) -> void:
	state.fleet_position = planet["position"]
	state.send("land")
	conquer(state, planet)
	for leg: int in 12:
		var goal: Vector2 = Vector2.from_angle(leg * 2.4) * 150000
		state.send({"walk": {"to": {"x": roundi(goal.x), "y": roundi(goal.y)}}})
		for _stretch: int in 15:
			var before: int = _exposure(state)
			state.send({"advance": {"ticks": 10}})
			if _exposure(state) > before:
				state.send({"advance": {"ticks": 3}})
				state.send({"steer": "hold"})
				return


## Gives the first answer that is allowed to each story event, and fights any battle that follows.
static func see_off_events(state: GameState) -> void:
	for _step: int in 12:
		if state.battle:
			while state.send({"battle": "auto"})["ok"]:
				pass
			state.send({"battle": "leave"})
		elif state.saga["event"]:
			for choice: int in 4:
				state.send({"answer": choice})
			state.send("move_on")


static func _take_what_is_offered(state: GameState) -> void:
	state.send({"take_reward": 0})
	var perks: Array = JSON.parse_string(
		FileAccess.get_file_as_string("res://content/people/perks.json")
	)
	for sheet: CharacterSheet in state.company:
		var take: Callable = func(perk: Dictionary) -> bool:
			return order(state, {"take_perk": {"person": sheet.person_id, "perk": perk["id"]}})
		while perks.any(take):
			pass


static func _is_cinder(planet: Dictionary) -> bool:
	return planet["kind"] == "cinder"


static func _exposure(state: GameState) -> int:
	var is_exposure: Callable = func(pool: Dictionary) -> bool: return pool["id"] == "exposure"
	return state.sheet.view()["pools"].filter(is_exposure)[0]["current"]


## Paces in the hazard until the leader has both an injury and a condition.
static func _wander(state: GameState, planet: Dictionary) -> void:
	walk_into_the_hazard(state, planet)
	for _spell: int in 30:
		for side: int in [100, -100, -100, 100, 100, -100, -100, 100]:
			state.send({"steer": {"heading": {"x": side, "y": 0}}})
			state.send({"advance": {"ticks": 4}})
		var view: Dictionary = state.sheet.view()
		if view["injuries"] and (view["conditions"] or planet["kind"] == "cinder"):
			break
