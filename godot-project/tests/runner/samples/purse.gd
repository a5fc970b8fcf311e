extends Node
## Something to assert on and to double.

signal paid(amount, payee)
signal emptied

@export var owner_name = "Ada"
var coins = 3:
	get:
		return _coins
	set(value):
		_coins = value
var limit = 9:
	set(_value):
		pass
var frames = 0
var opened_with

var _coins = 3
var _is_open = false


class Coin:
	func worth():
		return 1

	class Edge:
		func is_milled():
			return true


func _init(start = "nothing"):
	opened_with = start


func _process(_delta):
	frames += 1


static func currency():
	return "marks"


func is_open():
	return _is_open


func set_open(value):
	_is_open = value


func pay(amount: int, payee: String = "guild") -> String:
	paid.emit(amount, payee)
	return "%d to %s" % [amount, payee]


func pay_twice(amount):
	return [pay(amount), pay(amount)]


func pay_all(first, ...others):
	return [first] + others


func count_out(from = [1, 2]):
	return from.size()


func count_slowly():
	await get_tree().process_frame
	return coins
