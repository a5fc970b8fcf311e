@tool
extends "../entry_page.gd"
## Edits a style with colour pickers, beside live copies of the game's screens.

const FrameEditor := preload("frame_editor.gd")
const ScreenGallery := preload("screen_gallery.gd")
const TokenGuide := preload("token_guide.gd")
const TokenRow := preload("token_row.gd")

const ROW: String = "res://addons/starmarch_tools/style/TokenRow.tscn"
const KIND: String = "styles"

var _id: String
## The style as it is shown, with any edits that are not written yet.
var _style: Dictionary = {}
## The tokens that a drag has changed. They are written when it ends, as one step to undo.
var _unwritten: Dictionary[String, Variant] = {}
var _reviewed: Dictionary = {}
var _rows: Dictionary[String, TokenRow] = {}

@onready var _frame: FrameEditor = %Frame
@onready var _gallery: ScreenGallery = %Gallery


func _ready() -> void:
	set_process(false)
	if workspace == null:
		return
	var groups: Dictionary[String, Dictionary] = TokenGuide.groups()
	for group: String in groups:
		_add_group(group, groups[group])
	%Groups.move_child(%FrameGroup, -1)
	_frame.edited.connect(_edit.bind("frame"))
	%Verdict.pressed.connect(_show_first_problem)


func _process(_delta: float) -> void:
	_gallery.is_dragging = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	_review()
	if not _gallery.is_dragging:
		_write()


func show_entry(_kind: String, id: String) -> void:
	if id != _id:
		_write()
	_id = id
	_style = workspace.entry(KIND, id)
	var tokens: Dictionary = _style.tokens if _style.get("tokens") is Dictionary else {}
	_style.tokens = tokens.merged(_unwritten, true)
	for token: String in _rows:
		_show_token(token, _style.tokens.get(token))
	_frame.show_rings(_style.tokens.get("frame"))
	_review()


func scenario() -> Dictionary:
	var full_id: String = workspace.full_id(KIND, _id)
	if _gallery.chosen.name == &"Battle":
		return {"style": full_id, "foes": workspace.workshop.ids("foes").slice(0, 3)}
	return {"style": full_id}


func _add_group(group_title: String, descriptions: Dictionary) -> void:
	var group: FoldableContainer = FoldableContainer.new()
	var rows: VBoxContainer = VBoxContainer.new()
	group.title = group_title
	group.add_child(rows)
	%Groups.add_child(group)
	for token: String in descriptions:
		var row: TokenRow = load(ROW).instantiate()
		row.name = token
		rows.add_child(row)
		row.describe(token, descriptions[token])
		row.edited.connect(_edit.bind(token))
		_rows[token] = row


func _show_token(token: String, value: Variant) -> void:
	if token in TokenGuide.ASSETS:
		_rows[token].show_choice(value, workspace.ids(TokenGuide.ASSETS[token]))
	elif token in TokenGuide.NUMBERS:
		_rows[token].show_number(value, TokenGuide.NUMBERS[token])
	else:
		_rows[token].show_colour(value)


func _edit(value: Variant, token: String) -> void:
	_unwritten[token] = value
	_style.tokens[token] = value
	set_process(true)


func _write() -> void:
	set_process(false)
	_gallery.is_dragging = false
	if _unwritten.is_empty():
		return
	var fields: Dictionary = {}
	for token: String in _unwritten:
		fields["/tokens/" + token] = _unwritten[token]
	var action: String = "Set %s of %s" % [", ".join(_unwritten.keys()), _id]
	_unwritten.clear()
	workspace.put(action, KIND, _id, fields)


func _review() -> void:
	if _style == _reviewed:
		return
	_reviewed = _style.duplicate(true)
	var full_id: String = workspace.full_id(KIND, _id)
	var review: Dictionary = StyleReview.of(
		{"id": full_id, "name": _id, "tokens": _style.tokens}
	)
	for token: String in _rows:
		var own: Array = review.problems.filter(
			func(problem: Dictionary) -> bool: return problem.token == token
		)
		_rows[token].show_problems(
			own.map(func(problem: Dictionary) -> String: return problem.message)
		)
	_show_verdict(review.problems)
	if review.theme:
		_gallery.show_style(review.theme)


func _show_verdict(problems: Array) -> void:
	var icon: String = "StatusError" if problems else "StatusSuccess"
	%Verdict.icon = get_theme_icon(icon, "EditorIcons")
	%Verdict.text = "All text is readable."
	if problems:
		%Verdict.text = "%s %s" % [problems[0].token, problems[0].message]
		if problems.size() > 1:
			%Verdict.text += " (and %d more)" % (problems.size() - 1)


func _show_first_problem() -> void:
	for row: TokenRow in _rows.values():
		if row.get_node("%Problem").visible:
			(row.get_parent().get_parent() as FoldableContainer).expand()
			%Scroll.ensure_control_visible(row)
			return
