extends RefCounted
## A formula, parsed once into a tree. The engine's `Expression` won't do: it divides toward zero.

enum Kind { NUMBER, NAME, PLUS, MINUS, TIMES, OVER, MIN, MAX }

const Formula := preload("formula.gd")

const SUMS: Dictionary[String, Kind] = {"+": Kind.PLUS, "-": Kind.MINUS}
const PRODUCTS: Dictionary[String, Kind] = {"*": Kind.TIMES, "/": Kind.OVER}
const FUNCTIONS: Dictionary[String, Kind] = {"min": Kind.MIN, "max": Kind.MAX}

var kind: Kind = Kind.NUMBER
var number: int
var name: StringName
var left: Formula
var right: Formula


static func constant(value: int) -> Formula:
	var formula: Formula = Formula.new()
	formula.number = value
	return formula


## From a number or a text of the game's content, which has been checked already.
static func parse(written: Variant) -> Formula:
	var tokens: Array[String] = []
	for found: RegExMatch in RegEx.create_from_string(r"\w+|\S").search_all(str(written)):
		tokens.append(found.get_string())
	return _sum(tokens) if written is String else constant(written)


static func _sum(tokens: Array[String]) -> Formula:
	var formula: Formula = _product(tokens)
	while tokens and tokens[0] in SUMS:
		var operator: Kind = SUMS[tokens.pop_front()]
		formula = _pair(operator, formula, _product(tokens))
	return formula


static func _product(tokens: Array[String]) -> Formula:
	var formula: Formula = _term(tokens)
	while tokens and tokens[0] in PRODUCTS:
		var operator: Kind = PRODUCTS[tokens.pop_front()]
		formula = _pair(operator, formula, _term(tokens))
	return formula


static func _term(tokens: Array[String]) -> Formula:
	var token: String = tokens.pop_front()
	if token == "-":
		return _pair(Kind.MINUS, constant(0), _term(tokens))
	if token == "(":
		return _enclosed(tokens)
	if token in FUNCTIONS:
		tokens.pop_front()
		var first: Formula = _enclosed(tokens)
		return _pair(FUNCTIONS[token], first, _enclosed(tokens))
	if token.is_valid_int():
		return constant(token.to_int())
	var formula: Formula = Formula.new()
	formula.kind = Kind.NAME
	formula.name = token
	return formula


## A sum, and the bracket or comma after it.
static func _enclosed(tokens: Array[String]) -> Formula:
	var formula: Formula = _sum(tokens)
	tokens.pop_front()
	return formula


static func _pair(operator: Kind, first: Formula, second: Formula) -> Formula:
	var formula: Formula = Formula.new()
	formula.kind = operator
	formula.left = first
	formula.right = second
	return formula
