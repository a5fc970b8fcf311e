extends GdextTest
## What the tests of a campaign in the real main scene share.

const Pilot = preload("res://tests/support/pilot.gd")
const Stages = preload("res://tools/stages.gd")

var _game: Game
var _pilot: Pilot


func _press(buttons):
	for button in buttons:
		await _pilot.press(_pilot.node(button))
		await wait_frames(4)


func _choose(titles):
	for title in titles:
		await _pilot.press(Stages.row_of(_game.get_child(-1), title))
		await wait_frames(4)
