class_name GutTest
extends "assertions/deprecated.gd"
## The base of a test script, with the methods of GUT 9's class of the same name. README.md lists
## them, and the files in `assertions` hold most of them.

const CompareResult := preload("assertions/comparison.gd")
const InputFactory := preload("gut/input_factory.gd")
const InputSender := preload("gut/input_sender.gd")
const ParameterFactory := preload("gut/parameter_factory.gd")

## GUT announces a wait after this many seconds. Here a wait's note is printed at log level 2.
var wait_log_delay: float = 0.5


# Scripts written for GUT call `super._ready()`, which must exist for them to compile.
func _ready() -> void:
	pass


## Return true, or a reason, to skip this script or inner class.
func should_skip_script() -> Variant:
	return false


func before_all() -> void:
	pass


func before_each() -> void:
	pass


func after_each() -> void:
	pass


func after_all() -> void:
	pass


## As the default of a test's one argument, runs the test once with each of `values`.
func use_parameters(values: Variant) -> Variant:
	if values is not Array or values.is_empty():
		_fail("use_parameters needs an array with something in it, not %s" % _gut_show(values))
		return null
	return gut.next_parameter(values)


func run_x_times(times: int) -> Variant:
	return use_parameters(range(times))


## True, with a pass, if Godot is older than a version such as "4.5". The test should then return.
func skip_if_godot_version_lt(version: Variant) -> bool:
	return _gut_skip_if(not GutRun.Utils.is_godot_version_gte(version), version)


func skip_if_godot_version_ne(version: Variant) -> bool:
	return _gut_skip_if(not GutRun.Utils.is_godot_version(version), version)


## Frees `thing` after the test, or after `after_all` if `before_all` made it.
func autofree(thing: Variant) -> Variant:
	gut.get_autofree().add_free(thing)
	return thing


func autoqfree(thing: Variant) -> Variant:
	gut.get_autofree().add_queue_free(thing)
	return thing


func add_child_autofree(node: Node, force_readable_name: bool = false) -> Node:
	add_child(node, force_readable_name)
	return autofree(node)


func add_child_autoqfree(node: Node, force_readable_name: bool = false) -> Node:
	add_child(node, force_readable_name)
	return autoqfree(node)


## Calls `_process` and `_physics_process` on `node` and everything below it.
func simulate(node: Node, times: int, delta: float, check_is_processing: bool = false) -> void:
	GutRun.simulate(node, times, delta, check_is_processing)


## Frees a node below `base`, and gives its place, name and groups to `replacement`.
func replace_node(base: Node, path_or_node: Variant, replacement: Node) -> void:
	var old: Node = path_or_node if path_or_node is Node else base.get_node_or_null(path_or_node)
	if old == null or not base.is_ancestor_of(old):
		gut.logger.error("cannot replace %s, which is not below %s" % [path_or_node, base])
		return
	var parent: Node = old.get_parent()
	var index: int = old.get_index()
	var old_owner: Node = old.owner
	replacement.name = old.name
	replacement.unique_name_in_owner = old.unique_name_in_owner
	for group: StringName in old.get_groups():
		replacement.add_to_group(group)
	old.unique_name_in_owner = false
	parent.remove_child(old)
	parent.add_child(replacement)
	parent.move_child(replacement, index)
	replacement.owner = old_owner if old_owner else parent
	old.queue_free()


func pause_before_teardown() -> void:
	gut.pause_before_teardown()


## For the runner: undoes what a test did to the engine.
func _gut_restore() -> void:
	clear_signal_watcher()


func _gut_skip_if(should_skip: bool, version: Variant) -> bool:
	if should_skip:
		_pass("skipped: it is for Godot %s" % [version])
	return should_skip
