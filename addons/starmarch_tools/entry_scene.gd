@tool
extends Node2D
## The root of a scene that stands for one entry, so that Godot's own tools can edit it.
##
## The entry's JSON is the truth, as a mod may not hold a scene. To edit a kind in this way, save a
## template as `<folder>/<Name>Scene.tscn` in this addon, with a root that extends this script.

## Emit this after a change that the editor's history does not hear of.
@warning_ignore("unused_signal")
signal edited

const Workspace := preload("workspace.gd")

@export var kind: String = ""
@export_storage var mod_folder: String = ""
@export_storage var entry_id: String = ""
## The entry's fields as they were when it and the scene last agreed, as JSON.
@export_storage var entry_when_synced: String = ""

## Null outside the editor.
var workspace: Workspace:
	get:
		return Workspace.current if is_instance_valid(Workspace.current) else null


## Makes the nodes that stand for `entry`. The scene is not in the tree yet.
func build(_entry: Dictionary) -> void:
	pass


## Returns the entry's top-level fields that the nodes describe, in plain values. Null removes one.
func to_fields() -> Dictionary:
	return {}


## Returns what is wrong with the nodes that the content check can't see.
func problems() -> Array[String]:
	return []


## Returns the controls to show in the dock while this scene is open, or null.
func make_tools() -> Control:
	return null


## Returns what Play starts, or an empty dictionary for whatever is usual for the kind.
func scenario() -> Dictionary:
	return {}


## Adds a node so that it is saved with the scene, and returns it.
func own(node: Node, parent: Node) -> Node:
	parent.add_child(node, true)
	node.owner = self
	return node
