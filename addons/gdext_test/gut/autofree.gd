extends RefCounted
## The objects to free when a test ends.

var _ids: Array[int] = []
var _queued: Dictionary[int, bool] = {}


## Anything that needs no freeing is let through.
func add_free(thing: Variant) -> void:
	if is_instance_valid(thing) and thing is not RefCounted:
		var object: Object = thing
		_ids.append(object.get_instance_id())


func add_queue_free(thing: Variant) -> void:
	add_free(thing)
	if is_instance_valid(thing) and thing is Node:
		_queued[_ids.back()] = true


## True if `node` will be freed, by itself or with an ancestor.
func covers(node: Node) -> bool:
	return node != null and (node.get_instance_id() in _ids or covers(node.get_parent()))


func count() -> int:
	return _ids.size()


## Frees all but the oldest `kept`. With `queues`, nodes get to finish the frame.
func free_all(kept: int = 0, queues: bool = false) -> void:
	var ids: Array[int] = _ids.slice(kept)
	_ids = _ids.slice(0, kept)
	for id: int in ids:
		var object: Object = instance_from_id(id)
		if (_queued.erase(id) or queues) and object is Node:
			# The static type makes this reach the engine even when a double overrides it.
			(object as Node).queue_free()
		elif object:
			object.free()
