extends RefCounted
## `kernel::effects::resolve` in GDScript: one resolution, with each channel's value and steps.

## The changes come first, in the order that they apply.
enum Op {
	BASE, ADD, MULTIPLY, SET, FLOOR, CAP, ADVANTAGE, DISADVANTAGE, TAG, SENSE, DEFENCE, ACTION
}

const Formula := preload("formula.gd")

var values: Dictionary[StringName, int] = {}
## Each step is `{source, op, amount, total}`.
var steps: Dictionary[StringName, Array] = {}
## By channel, each `{source, op}`.
var edges: Dictionary[StringName, Array] = {}
## By `kind:name`, each `{amount, sources}`.
var grants: Dictionary[String, Dictionary] = {}

## By channel: its effects and their sources, in the order that they apply.
var _effects: Dictionary[StringName, Array] = {}
var _sources: Dictionary[StringName, Array] = {}


class Effect:
	var op: Op
	var target: StringName
	var amount: Formula
	var needs: Array
	var unless: Array
	var is_conditional: bool

	func _init(new_op: Op, new_target: StringName, new_amount: Formula) -> void:
		op = new_op
		target = new_target
		amount = new_amount

	static func parse(written: Dictionary) -> Effect:
		var formula: Formula = Formula.parse(written.get("amount", 0))
		var effect: Effect = Effect.new(Op[written["op"].to_upper()], written["to"], formula)
		effect.needs = written.get("when", [])
		effect.unless = written.get("unless", [])
		effect.is_conditional = effect.needs or effect.unless
		return effect

	func holds(states: Array[String], tags: Array[String]) -> bool:
		for name: String in needs:
			if name not in states and name not in tags:
				return false
		for name: String in unless:
			if name in states or name in tags:
				return false
		return true


class Source:
	var key: String
	var label: String
	var effects: Array[Effect]
	var states: Array[String]
	var locals: Dictionary[StringName, int]

	func _init(new_key: String, new_label: String, new_effects: Array[Effect]) -> void:
		key = new_key
		label = new_label
		effects = new_effects


## `bases` holds each channel's own base.
func _init(bases: Source, sources: Array[Source]) -> void:
	sources.sort_custom(func(first: Source, second: Source) -> bool: return first.key < second.key)
	for base: Effect in bases.effects:
		_effects[base.target] = [base]
		_sources[base.target] = [bases]

	var tags: Array[String] = _tags_of(sources)
	var granting: Array[Array] = []
	for source: Source in sources:
		for effect: Effect in source.effects:
			if effect.is_conditional and not effect.holds(source.states, tags):
				continue
			if effect.op <= Op.CAP:
				_offer(effect, source)
			elif effect.op <= Op.DISADVANTAGE:
				edges.get_or_add(effect.target, []).append({"source": source.label, "op": effect.op})
			else:
				granting.append([effect, source])

	for channel: StringName in _effects:
		if channel not in values:
			_work_out(channel)
	for pair: Array in granting:
		_grant(pair[0], pair[1])


static func _tags_of(sources: Array[Source]) -> Array[String]:
	var tags: Array[String] = []
	for source: Source in sources:
		for effect: Effect in source.effects:
			if effect.op == Op.TAG and effect.holds(source.states, []):
				tags.append(effect.target)
	return tags


func _offer(effect: Effect, source: Source) -> void:
	var effects: Array = _effects[effect.target]
	var place: int = effects.size()
	# Of equal offers the last is credited, so other bases go before the channel's own.
	while place > 0 and (effects[place - 1].op > effect.op or effect.op == Op.BASE):
		place -= 1
	effects.insert(place, effect)
	_sources[effect.target].insert(place, source)


func _grant(effect: Effect, source: Source) -> void:
	var key: String = "%d:%s" % [effect.op, effect.target]
	var granted: Dictionary = grants.get_or_add(key, {"amount": 0, "sources": []})
	granted["amount"] = maxi(granted["amount"], _evaluate(effect.amount, source))
	granted["sources"].append(source.label)


func _work_out(channel: StringName) -> int:
	values[channel] = 0  # What a loop reads.
	var effects: Array = _effects[channel]
	var sources: Array = _sources[channel]
	var taken: Array[Dictionary] = []
	var total: int = 0
	var index: int = 0
	while index < effects.size():
		var effect: Effect = effects[index]
		var source: Source = sources[index]
		var op: Op = effect.op
		var amount: int = _evaluate(effect.amount, source)
		var after: int
		index += 1
		if op == Op.ADD:
			after = total + amount
		elif op == Op.MULTIPLY:
			after = floori(total * amount / 100.0)
		else:
			# Of any other op, only the best applies.
			while index < effects.size() and effects[index].op == op:
				var rival: int = _evaluate(effects[index].amount, sources[index])
				if (rival < amount) == (op == Op.CAP):
					amount = rival
					source = sources[index]
				index += 1
			after = amount
			if op == Op.FLOOR:
				after = maxi(total, amount)
			elif op == Op.CAP:
				after = mini(total, amount)
		if after != total or op == Op.BASE:
			total = after
			taken.append({"source": source.label, "op": op, "amount": amount, "total": total})
	values[channel] = total
	steps[channel] = taken
	return total


func _evaluate(formula: Formula, source: Source) -> int:
	var kind: Formula.Kind = formula.kind
	if kind == Formula.Kind.NUMBER:
		return formula.number
	if kind == Formula.Kind.NAME:
		var name: StringName = formula.name
		if name in source.locals:
			return source.locals[name]
		return values[name] if name in values else _work_out(name)
	var left: int = _evaluate(formula.left, source)
	var right: int = _evaluate(formula.right, source)
	match kind:
		Formula.Kind.TIMES:
			left *= right
		Formula.Kind.MINUS:
			left -= right
		Formula.Kind.OVER:
			left = floori(float(left) / right) if right else 0
		Formula.Kind.PLUS:
			left += right
		Formula.Kind.MIN:
			left = mini(left, right)
		Formula.Kind.MAX:
			left = maxi(left, right)
	return left
