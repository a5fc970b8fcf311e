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
static func realm() -> GameState:
	var state: GameState = new_campaign("Maren")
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
