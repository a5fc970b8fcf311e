extends RefCounted
## Finds the nodes that do work in every frame.


## A Rust node's frames come through a hidden child, which counts here as that node.
static func nodes_at_work(top: Node) -> Array:
	var found: Array = []
	for node: Node in [top] + top.find_children("*", "", true, false):
		if node.can_process() and (node.is_processing() or node.is_physics_processing()):
			found.append(node.get_parent() if node.is_class("CallbackRelay") else node)
	return found
