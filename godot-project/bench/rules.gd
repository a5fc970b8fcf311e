extends Node
## An autoload for the `browser` benchmark, which runs it in a browser and outside one. It prints
## the milliseconds that each job takes at its quickest, and quits.

const Heroes := preload("res://tools/heroes.gd")
const ROUNDS: int = 9


func _ready() -> void:
	var jobs: Dictionary[String, Callable] = {
		"The bot plays a campaign": _play_a_campaign,
		"A character is built to level 20": _build_a_character,
	}
	var least: Dictionary[String, float] = {}
	for _round: int in ROUNDS:
		for job: String in jobs:
			# A browser optimises the code that has been busy, and uses it from the next frame.
			await get_tree().process_frame
			var started: int = Time.get_ticks_usec()
			jobs[job].call()
			least[job] = minf(least.get(job, INF), (Time.get_ticks_usec() - started) / 1e3)
	print("times ", JSON.stringify(least))
	get_tree().quit()


func _play_a_campaign() -> void:
	NewGame.from_scenario({"seed": 7, "day": 99}, null)


func _build_a_character() -> void:
	Heroes.veteran("Brann")
