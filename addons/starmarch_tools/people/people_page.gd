@tool
extends "../entry_page.gd"
## The main fields of a race or a calling, beside its card, faces and figures as a player sees them.

const FaceFields := preload("face_fields.gd")
const Fields := preload("fields.gd")

## What a scenario calls an entry of this page's kind: `race` or `calling`.
@export var scenario_key: String = ""

var _id: String = ""
var _batch: int = 0

@onready var _fields: Fields = %Fields
@onready var _faces: FaceFields = get_node_or_null("%Faces")


func _ready() -> void:
	%Others.pressed.connect(_show_others)
	_fields.edited.connect(_put)
	if _faces:
		_faces.edited.connect(_put)


func show_entry(kind: String, id: String) -> void:
	_id = id
	_fields.show_entry(workspace, kind, id)
	if _faces:
		_faces.show_entry(workspace, id)
	_preview()


func scenario() -> Dictionary:
	_fields.finish_typing()
	return {scenario_key: workspace.full_id(kinds[0], _id), "creation": true}


func _put(id: String, pointer: String, value: Variant) -> void:
	workspace.put("Edit " + id + pointer, kinds[0], id, {pointer: value})


func _show_others() -> void:
	_batch += 1
	_preview()


func _preview() -> void:
	var ids: Dictionary = {"race": "", "calling": ""}
	ids[scenario_key] = workspace.full_id(kinds[0], _id)
	var preview: PeoplePreview = %Preview
	preview.visible = preview.show_entry(workspace.workshop, ids.race, ids.calling, _batch)
	%Unreadable.visible = not preview.visible
