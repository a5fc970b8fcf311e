extends RefCounted
## Campaigns that show off the sky and the worlds.

const Samples := preload("res://tools/samples.gd")

const MODULES: PackedStringArray = [
	"broadside", "harpoon", "sling", "false_colours", "longboat", "smoke_pots", "kite", "crows_nest"
]
## A hunter this near is on the screen, and some hours off.
const NEAR: float = 750.0


## Holds the first worlds, and waits until a hunter is near.
static func hunted() -> GameState:
	var state: GameState = Samples.new_campaign("Maren")
	var planets: Array[Dictionary] = Samples.nearby_planets(state)
	for planet: Dictionary in planets.slice(0, 3):
		state.fleet_position = planet["position"]
		Samples.conquer(state, planet)
	state.fleet_position += Vector2(-260, 120)
	var is_near: Callable = func(ship: Dictionary) -> bool:
		return ship["kind"] == "hunter" and state.fleet_position.distance_to(ship["position"]) < NEAR
	for _hour: int in 600:
		if state.actors.any(is_near):
			break
		state.send({"wait": {"hours": 1}})
		_settle_event(state)
	return state


## Has sailed to thirteen worlds and taken them.
static func far_travelled() -> GameState:
	var state: GameState = Samples.new_campaign("Maren")
	for planet: Dictionary in Samples.nearby_planets(state).slice(0, 13):
		state.fleet_position = planet["position"]
		Samples.conquer(state, planet)
		state.send({"steer": {"heading": {"x": 1000, "y": 0}}})
		state.send({"advance": {"ticks": 30}})
		_settle_event(state)
	state.fleet_position = state.fleet_position
	return state


## In port, with every slot of the ship filled.
static func refitted() -> GameState:
	var state: GameState = Samples.realm()
	for planet: Dictionary in Samples.nearby_planets(state).slice(0, 5):
		Samples.conquer(state, planet)
		state.fleet_position = planet["position"]
		Samples.order(state, {"recruit": {"candidate": 0}})
		for module: String in MODULES:
			Samples.order(state, {"fit": module})
	return state


## A party of three, over a world of this kind that is still the Margrave's.
static func over(kind: String) -> GameState:
	var state: GameState = Samples.realm()
	for candidate: int in 2:
		Samples.order(state, {"recruit": {"candidate": candidate}})
		Samples.order(state, {"assign": {"person": candidate + 1, "to": "party"}})
	for planet: Dictionary in Samples.nearby_planets(state):
		if planet["kind"] == kind and not state.is_planet_conquered(planet["planet_id"]):
			state.fleet_position = planet["position"]
			break
	return state


## Over the held world that has the most structures.
static func over_the_works() -> GameState:
	var state: GameState = Samples.realm()
	state.fleet_position = Vector2(7, 2) * WorldGen.CHUNK_SIZE
	state.fleet_position = Samples.nearby_planets(state)[1]["position"]
	return state


static func _settle_event(state: GameState) -> void:
	if state.saga["event"]:
		for choice: int in 4:
			state.send({"answer": choice})
		state.send("move_on")
