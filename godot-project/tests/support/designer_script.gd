extends RefCounted
## Makes the script that a designer might put on a node: every usual callback, each counted in the
## script's `calls`, and each reading the properties of the node's Rust class.

const OF_ANY_NODE: Array[String] = [
	"_init()",
	"_enter_tree()",
	"_ready()",
	"_exit_tree()",
	"_process(_delta)",
	"_physics_process(_delta)",
	"_input(_event)",
	"_shortcut_input(_event)",
	"_unhandled_input(_event)",
	"_unhandled_key_input(_event)",
	"_notification(_what)",
]
const TEMPLATE: String = """extends %s
var calls = {}
func _note(callback):
	calls[callback] = calls.get(callback, 0) + 1
	%s.map(get)
"""

var _scripts: Dictionary = {}


static func callbacks_of(node_class: String) -> Array[String]:
	var callbacks: Array[String] = OF_ANY_NODE.duplicate()
	if ClassDB.is_parent_class(node_class, "CanvasItem"):
		callbacks.append("_draw()")
	if ClassDB.is_parent_class(node_class, "Control"):
		callbacks.append("_gui_input(_event)")
	return callbacks


static func is_rust_class(node_class: String) -> bool:
	var api: int = ClassDB.class_get_api_type(node_class)
	return api == ClassDB.API_EXTENSION and node_class != "CallbackRelay"


## The engine's own hidden nodes, and the game's, are out of a designer's reach.
func attach_if_authored(node: Node) -> void:
	if (node.owner or node.scene_file_path) and node.get_script() == null:
		attach(node)


func attach(node: Node) -> void:
	var node_class: String = node.get_class()
	if node_class not in _scripts:
		var properties: Array = []
		if is_rust_class(node_class):
			for property: Dictionary in ClassDB.class_get_property_list(node_class, true):
				properties.append(property["name"])
		var source: String = TEMPLATE % [node_class, properties]
		for callback: String in callbacks_of(node_class):
			source += 'func %s:\n\t_note("%s")\n' % [callback, callback.get_slice("(", 0)]
		_scripts[node_class] = GDScript.new()
		_scripts[node_class].source_code = source
		_scripts[node_class].reload()
	node.set_script(_scripts[node_class])
