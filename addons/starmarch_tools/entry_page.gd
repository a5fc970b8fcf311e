@tool
extends Control
## One tab of the workbench: a way to edit entries of some kinds.
##
## To add one, save a scene as `<folder>/<Name>Page.tscn` in this addon, with a root that extends
## this script.

const Workspace := preload("workspace.gd")

## The kinds of content that it edits. If empty, it edits all, and comes after the other pages.
@export var kinds: Array[String] = []
@export var title: String = ""

## Set before the page enters the tree. It is null while the page's own scene is being edited.
var workspace: Workspace


## Called while the page is showing, when an entry is chosen and after each change or undo.
func show_entry(_kind: String, _id: String) -> void:
	pass


## Returns what Play starts, or an empty dictionary for whatever is usual for the kind.
func scenario() -> Dictionary:
	return {}
