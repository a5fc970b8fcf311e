@tool
extends "../entry_page.gd"
## Every field of any entry, in a form that is drawn from the kind's schema.

const Form := preload("form.gd")

var _kind: String = ""
var _id: String = ""

@onready var _form: Form = %Form


func _ready() -> void:
	_form.put.connect(_put, CONNECT_DEFERRED)
	_form.item_selected.connect(_explain)


func show_entry(kind: String, id: String) -> void:
	_kind = kind
	_id = id
	_form.show_rows(workspace.form(kind, id), workspace.problems_in(kind, id))


func _put(pointer: String, value: String) -> void:
	var index: int = workspace.index_of(_kind, _id)
	var revision: Dictionary = workspace.workshop.put(_kind, index, pointer, value)
	if not workspace.commit("Edit " + _id + pointer, revision) and pointer == "/id":
		workspace.select(_kind, str(workspace.workshop.entries(_kind)[index].id))


func _explain() -> void:
	%About.text = _form.get_selected().get_metadata(0).about
