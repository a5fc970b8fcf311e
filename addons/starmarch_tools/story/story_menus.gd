@tool
extends PopupMenu
## Asks what the writer means by a right click, or by a link that ends in empty space.

signal edited(edit: Dictionary)
signal play_requested(node: String)

const Card := preload("card.gd")
const NameDialog := preload("../workbench/name_dialog.gd")
const StoryGraph := preload("story_graph.gd")

const SEQUELS: Dictionary[String, String] = {
	"directly": "An event that follows at once…",
	"later": "An event some hours later…",
	"on_a_world": "An event that waits on a world…",
	"in_a_prison": "A prison, for whoever acted…",
}
## How far below its card's top a new card's first port is.
const PORT_HEIGHT: float = 45.0

## Whether the event last asked for is to have the graph to itself.
var is_a_new_story: bool = false

var _graph: StoryGraph
var _try_edit: Callable
var _at: Vector2

@onready var _dialog: NameDialog = %NameDialog


## `try_edit` takes an edit, and returns why it was refused, or "".
func set_up(graph: StoryGraph, try_edit: Callable) -> void:
	_graph = graph
	_try_edit = try_edit
	graph.dropped.connect(_offer_ends)
	graph.popup_request.connect(_offer_actions)
	index_pressed.connect(func(index: int) -> void: get_item_metadata(index).call_deferred())


func ask_for_a_story() -> void:
	is_a_new_story = true
	_dialog.ask("New story", "Name its first event.", _add_event.bind(null, "directly"))


func _offer_ends(port: Dictionary, is_an_output: bool, at: Vector2) -> void:
	_at = at - Vector2(0, PORT_HEIGHT * _graph.zoom)
	var is_a_flag: bool = port.node.begins_with("flag/")
	if not is_an_output:
		if not is_a_flag:
			_at.x -= Card.SMALL_WIDTH * _graph.zoom
			_dialog.ask("Require a flag", "Name the flag.", _add_flag.bind(port, false))
	elif is_a_flag or port.pointer.ends_with("/lapse"):
		_ask_for_an_event(port, "directly")
	else:
		clear()
		for kind: String in SEQUELS:
			_offer(SEQUELS[kind], _ask_for_an_event.bind(port, kind))
		add_separator()
		var explanation: String = "Name the flag. Later events and choices can require it."
		_offer(
			"Set a flag…", _dialog.ask.bind("Set a flag", explanation, _add_flag.bind(port, true))
		)
		_open_at(at)


func _offer_actions(at: Vector2) -> void:
	_at = at
	var card: Card = _graph.card_at(at)
	var link: Dictionary = _graph.link_at(at)
	clear()
	if card:
		if card.kind == "events":
			_offer("Play from here", play_requested.emit.bind(card.node))
		_offer("Delete", edited.emit.bind({"delete": {"nodes": [card.node]}}))
	elif link:
		_offer("Cut this link", edited.emit.bind({"cut": link}))
	else:
		_offer("Add an event here…", _ask_for_an_event.bind(null, "directly"))
	_open_at(at)


func _offer(label: String, action: Callable) -> void:
	add_item(label)
	set_item_metadata(-1, action)


func _open_at(at: Vector2) -> void:
	popup(Rect2i(_graph.get_screen_position() + at, Vector2i.ZERO))


func _ask_for_an_event(from: Variant, kind: String) -> void:
	is_a_new_story = false
	_dialog.ask("New event", "Name it. Players see this as its title.", _add_event.bind(from, kind))


func _add_event(event_name: String, from: Variant, kind: String) -> String:
	var id: String = ContentWorkshop.id_for(event_name)
	if not is_a_new_story:
		_graph.expect("events/" + id, _at)
	return _try_edit.call({"add_event": {"name": event_name, "from": from, "kind": kind}})


func _add_flag(flag_name: String, port: Dictionary, is_set: bool) -> String:
	var flag: Dictionary = {"node": "flag/" + ContentWorkshop.id_for(flag_name), "pointer": ""}
	_graph.expect(flag.node, _at)
	return _try_edit.call(
		{"link": {"from": port, "to": flag} if is_set else {"from": flag, "to": port}}
	)
