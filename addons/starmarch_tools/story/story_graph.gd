@tool
extends GraphEdit
## Shows a story's cards and links. Cards are kept from one change to the next, so nothing jumps.

signal edited(edit: Dictionary)
## A row of a card was clicked.
signal opened(pointer: String, should_type: bool, node: String)
## A link was dragged from `port` to empty space. `at` is in this control's coordinates.
signal dropped(port: Dictionary, is_an_output: bool, at: Vector2)
signal arranged

const Card := preload("card.gd")
const Places := preload("places.gd")

const CARD: PackedScene = preload("Card.tscn")
const MARGIN: float = 24.0
## Below this, a story is shown in part rather than too small to read.
const READABLE_ZOOM: float = 0.7
## A small story is shown no larger than this, which leaves room for its sequels.
const ROOMY_ZOOM: float = 0.85
## A card's wrapped text has its height only after this many frames.
const FRAMES_TO_SETTLE: int = 3

var places: Places = Places.new()
## By node id.
var cards: Dictionary[String, Card] = {}

var _links: Array = []
var _chosen: String = ""
var _frames_left: int = 0
var _is_view_new: bool = false
var _should_reveal: bool = false
var _before_moving: Dictionary = {}


func _ready() -> void:
	set_process(false)
	connection_request.connect(_request.bind("link"))
	disconnection_request.connect(_request.bind("cut"))
	connection_to_empty.connect(_drop.bind(true))
	connection_from_empty.connect(_drop.bind(false))
	delete_nodes_request.connect(_delete)
	begin_node_move.connect(func() -> void: _before_moving = positions())
	end_node_move.connect(func() -> void: _record_move("Move cards", _before_moving))
	places.restored.connect(_move_to)


func _process(_delta: float) -> void:
	for card: Card in cards.values():
		card.reset_size()
	_frames_left -= 1
	if _frames_left > 0:
		return
	set_process(false)
	_arrange()
	if _is_view_new:
		fit(READABLE_ZOOM)
	if _is_view_new or _should_reveal:
		reveal(_chosen)
	_is_view_new = false
	_should_reveal = false
	arranged.emit()


func show_story(story: Dictionary, chosen: String, is_another_story: bool) -> void:
	clear_connections()
	var nodes: Array = story.cards.map(func(card: Dictionary) -> String: return card.node)
	for node: String in cards.keys():
		if is_another_story or node not in nodes:
			remove_child(cards[node])
			cards[node].queue_free()
			cards.erase(node)
	for data: Dictionary in story.cards:
		if data.node not in cards:
			_add_card(data.node)
		cards[data.node].show_card(data)
	_links = story.links
	for link: Dictionary in _links:
		var from: Card = cards[link.from.node]
		var to: Card = cards[link.to.node]
		connect_node(
			from.name,
			from.outputs.find(link.from.pointer),
			to.name,
			to.inputs.find(link.to.pointer)
		)
	if chosen in cards and (chosen != _chosen or is_another_story):
		set_selected(cards[chosen])
		# A card that was clicked, or dropped somewhere, is where the writer is looking already.
		var view: Rect2 = Rect2(scroll_offset / zoom, size / zoom)
		_should_reveal = not cards[chosen].is_placed or not view.intersects(_rect_of(cards[chosen]))
	_chosen = chosen
	_is_view_new = _is_view_new or is_another_story
	_frames_left = FRAMES_TO_SETTLE
	set_process(true)


## Lays the story out afresh.
func tidy() -> void:
	var before: Dictionary = positions()
	for card: Card in cards.values():
		card.is_placed = false
	_arrange()
	fit(READABLE_ZOOM)
	_record_move("Tidy story", before)


## Shows the whole story, or as much as `least_zoom` allows.
func fit(least_zoom: float = 0.0) -> void:
	if cards.is_empty():
		return
	var bounds: Rect2 = _rect_of(cards.values()[0])
	for card: Card in cards.values():
		bounds = bounds.merge(_rect_of(card))
	bounds = bounds.grow(MARGIN)
	var ratio: Vector2 = size / bounds.size
	zoom = clampf(minf(ratio.x, ratio.y), least_zoom, ROOMY_ZOOM)
	# A story grows to the right and a card grows down, so that is where the spare room goes.
	_scroll_to(bounds.position * zoom)


## Scrolls as little as brings a card into view.
func reveal(node: String) -> void:
	if node in cards and cards[node].is_placed:
		var rect: Rect2 = _rect_of(cards[node]).grow(MARGIN / 2)
		_scroll_to(scroll_offset.max(rect.end * zoom - size).min(rect.position * zoom))


func positions() -> Dictionary:
	var found: Dictionary = {}
	for node: String in cards:
		if cards[node].is_placed:
			found[node] = cards[node].position_offset
	return found


## Has a card that is about to be made appear at a point of this control.
func expect(node: String, at: Vector2) -> void:
	if node not in cards:
		places.remember(positions().merged({node: (at + scroll_offset) / zoom}))


func card_at(at: Vector2) -> Card:
	for card: Card in cards.values():
		if _rect_of(card).has_point((at + scroll_offset) / zoom):
			return card
	return null


## Returns `{from, to}` for the link at a point, or an empty dictionary.
func link_at(at: Vector2) -> Dictionary:
	var found: Dictionary = get_closest_connection_at_point(at, 10.0)
	return _ends(found.from_node, found.from_port, found.to_node, found.to_port) if found else {}


func _add_card(node: String) -> void:
	var card: Card = CARD.instantiate()
	cards[node] = card
	add_child(card)
	card.opened.connect(opened.emit.bind(node))
	var place: Variant = places.recall(node)
	if place != null:
		card.position_offset = place
	card.is_placed = place != null


func _arrange() -> void:
	var nodes: Array[String] = cards.keys()
	var outlines: Array = cards.values().map(func(card: Card) -> Dictionary: return card.outline())
	var wires: Array[Dictionary] = []
	for is_negated: bool in [false, true]:
		for link: Dictionary in _links:
			if link.is_negated == is_negated:
				wires.append(_wire(link, nodes))
	var arrangement: Array = StoryWorkshop.arrange(outlines, wires)
	for index: int in arrangement.size():
		cards[nodes[index]].position_offset = Vector2(arrangement[index][0], arrangement[index][1])
		cards[nodes[index]].is_placed = true


func _wire(link: Dictionary, nodes: Array[String]) -> Dictionary:
	return {
		"from": nodes.find(link.from.node),
		"from_height": cards[link.from.node].height_of(link.from.pointer),
		"to": nodes.find(link.to.node),
		"to_height": cards[link.to.node].height_of(link.to.pointer),
	}


func _record_move(action: String, before: Dictionary) -> void:
	_arrange()
	places.record(action, before, positions())


func _move_to(moved: Dictionary) -> void:
	for node: String in moved:
		if node in cards:
			cards[node].position_offset = moved[node]


func _scroll_to(offset: Vector2) -> void:
	scroll_offset = offset
	# GraphEdit limits the scroll by its cards' bounds, which it learns only at the end of the frame.
	set_deferred("scroll_offset", offset)


func _rect_of(card: Card) -> Rect2:
	return Rect2(card.position_offset, card.size)


func _card_named(card_name: StringName) -> Card:
	return get_node(NodePath(card_name))


func _ends(from: StringName, from_port: int, to: StringName, to_port: int) -> Dictionary:
	return {
		"from": _card_named(from).port(from_port, true), "to": _card_named(to).port(to_port, false)
	}


func _request(from: StringName, from_port: int, to: StringName, to_port: int, edit: String) -> void:
	edited.emit({edit: _ends(from, from_port, to, to_port)})


## A link that is let go anywhere on a card joins it, so that nobody has to hit a port.
func _drop(card_name: StringName, index: int, at: Vector2, is_an_output: bool) -> void:
	var port: Dictionary = _card_named(card_name).port(index, is_an_output)
	var target: Card = card_at(at)
	if target == null:
		dropped.emit(port, is_an_output, at)
	elif target.node != port.node:
		var height: float = (at.y + scroll_offset.y) / zoom - target.position_offset.y
		var other: Dictionary = target.port_above(height, not is_an_output)
		if is_an_output and target.kind == _card_named(card_name).kind:
			other.pointer = ""
		edited.emit(
			{"link": {"from": port, "to": other} if is_an_output else {"from": other, "to": port}}
		)


func _delete(names: Array[StringName]) -> void:
	if names:
		var nodes: Array = names.map(
			func(other: StringName) -> String: return _card_named(other).node
		)
		edited.emit({"delete": {"nodes": nodes}})
