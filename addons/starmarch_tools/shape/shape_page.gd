@tool
extends "../entry_page.gd"
## Paints the cells that a move covers, and shows them on the board from any aim.

const BoardView := preload("board_view.gd")
const Stencil := preload("stencil.gd")

var _kind: String = ""
var _id: String = ""
var _moves: Array = []
var _index: int = 0

@onready var _stencil: Stencil = %Stencil
@onready var _board: BoardView = %Board
@onready var _move_list: ItemList = %Moves


func _ready() -> void:
	if workspace == null:
		return
	for shape: String in MoveTool.named_shapes():
		var button: Button = Button.new()
		button.name = shape
		button.text = shape.capitalize()
		button.toggle_mode = true
		button.pressed.connect(_put.bind(shape))
		%Named.add_child(button)
	_move_list.item_selected.connect(_show_move)
	_stencil.painted.connect(_take_the_painting)
	for aiming: Signal in [_board.pointed, _board.pressed, _board.dragged]:
		aiming.connect(_aim_at)


func show_entry(kind: String, id: String) -> void:
	if [kind, id] != [_kind, _id]:
		_index = 0
	_kind = kind
	_id = id
	_moves = MoveTool.moves(workspace.workshop, kind, workspace.full_id(kind, id))
	%Painter.visible = not _moves.is_empty()
	%Nothing.visible = _moves.is_empty()
	_move_list.visible = _moves.size() > 1
	_move_list.clear()
	for move: Dictionary in _moves:
		_move_list.add_item(move.name)
	if _moves:
		_show_move(mini(_index, _moves.size() - 1))


func scenario() -> Dictionary:
	if _kind not in ["techniques", "goods", "basics", "statuses"]:
		return {}
	var battle: Dictionary = {"foes": ["levy", "levy", "pikeman", "crossbowman"]}
	if _kind in ["techniques", "goods"]:
		battle[_kind] = [workspace.full_id(_kind, _id)]
	return battle


func _show_move(index: int) -> void:
	_index = index
	_move_list.select(index)
	var move: Dictionary = _moves[index]
	_stencil.steps.assign(
		move.steps.map(func(step: Array) -> Vector2i: return Vector2i(step[0], step[1]))
	)
	_stencil.backward = 1 if move.lands_on == "foes" else -1
	_stencil.tone = "good" if move.lands_on == move.user else "danger"
	_stencil.queue_redraw()
	_board.lit_tone = _stencil.tone
	for button: Button in %Named.get_children():
		button.set_pressed_no_signal(is_same(move.shape, String(button.name)))
	%Words.text = "The player reads “%s” %s" % [move.words, move.note]
	var places: Array = move.aims.map(func(aim: Dictionary) -> int: return aim.place)
	# It starts in the middle of the board, or of the front rank if it can be aimed only there.
	_aim_at(_board.aim if _board.aim in places else places[3 if places.size() > 3 else 0])


func _aim_at(place: int) -> void:
	for aim: Dictionary in _moves[_index].aims:
		if aim.place == place:
			_board.aim = place
			_board.lit = aim.covers


func _take_the_painting() -> void:
	var steps: Array = _stencil.steps.map(func(step: Vector2i) -> Array: return [step.x, step.y])
	_put(MoveTool.shape_of(steps).shape)


func _put(shape: Variant) -> void:
	var move: Dictionary = _moves[_index]
	if JSON.stringify(shape) != JSON.stringify(move.shape):
		var value: Variant = null if is_same(shape, "single") else shape
		workspace.put("Shape " + move.name, _kind, _id, {move.pointer + "/shape": value})
	show_entry(_kind, _id)
