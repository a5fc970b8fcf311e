@tool
extends "../entry_page.gd"
## Shows a figure, or a foe's, in each pose. A foe can be given a figure of its own here.

const FigureStand := preload("figure_stand.gd")
const PoseStrip := preload("pose_strip.gd")

var _kind: String = ""
var _id: String = ""
## The figure that the entry is drawn as, and the one on show.
var _own_figure: String = ""
var _figure: String = ""
var _tone: String = ""
var _pose: String = "stance"

@onready var _stand: FigureStand = %Stand
@onready var _poses: PoseStrip = %Poses
@onready var _figures: ItemList = %Figures
@onready var _tones: OptionButton = %Tone


func _ready() -> void:
	if workspace == null:
		return
	%Edit.icon = get_theme_icon("2D", "EditorIcons")
	%Copy.icon = get_theme_icon("Duplicate", "EditorIcons")
	%Filter.right_icon = get_theme_icon("Search", "EditorIcons")
	for tone: String in FigureStand.TONES:
		var swatch: Image = Image.create_empty(14, 14, false, Image.FORMAT_RGB8)
		swatch.fill(_stand.get_theme_color(tone, "Style"))
		_tones.add_icon_item(ImageTexture.create_from_image(swatch), tone.capitalize())
	_poses.chosen.connect(_choose_pose)
	_figures.item_selected.connect(func(row: int) -> void: _show(_figures.get_item_text(row)))
	_tones.item_selected.connect(_choose_tone)
	%Filter.text_changed.connect(_list_figures.unbind(1))
	%Edit.pressed.connect(func() -> void: workspace.edit_as_scene("figures", _own_figure))
	%Use.pressed.connect(_use)
	%Copy.pressed.connect(_copy)


func show_entry(kind: String, id: String) -> void:
	_kind = kind
	_id = id
	%Choices.visible = kind == "foes"
	if kind == "foes":
		var look: Dictionary = FigureTool.look_of_foe(
			workspace.workshop, workspace.full_id(kind, id)
		)
		_own_figure = workspace.local_id(look.figure)
		_tone = look.tone
	else:
		_own_figure = id
		_tone = str(workspace.entry(kind, id).get("tone", ""))
	_tones.select(FigureStand.TONES.find(_tone))
	_show(_own_figure)
	_list_figures()


func scenario() -> Dictionary:
	return FigureStand.battle_with(workspace, _id) if _kind == "figures" else {}


func _show(figure: String) -> void:
	_figure = figure
	var whole: Dictionary = _open(figure).get("whole", {})
	_stand.show_figure(whole, _tone, _pose)
	_poses.show_figure(whole, _tone, _pose)
	%Use.disabled = figure == _own_figure
	%Copy.disabled = whole.is_empty()
	%Edit.visible = workspace.is_own("figures", _own_figure)
	%Current.text = "It is drawn as %s." % _own_figure


func _open(figure: String) -> Dictionary:
	return FigureTool.open(workspace.workshop, workspace.full_id("figures", figure))


func _list_figures() -> void:
	_figures.clear()
	for figure: String in workspace.ids("figures"):
		if not %Filter.text or figure.containsn(%Filter.text):
			_figures.add_item(figure)
			if figure == _figure:
				_figures.select(_figures.item_count - 1)
	_figures.ensure_current_is_visible()


func _choose_pose(pose: String) -> void:
	_pose = pose
	_show(_figure)
	_stand.play([] if pose == "stance" else [pose])


## A figure that is this foe's alone keeps the colour, so that its scene shows the same.
func _choose_tone(row: int) -> void:
	var tone: String = FigureStand.TONES[row]
	var full_id: String = workspace.full_id("figures", _own_figure)
	var is_alone: bool = FigureTool.foes_drawn_as(workspace.workshop, full_id).size() == 1
	if is_alone and %Edit.visible and not workspace.entry(_kind, _id).has("tone"):
		workspace.put("Colour " + _own_figure, "figures", _own_figure, {"/tone": tone})
	else:
		workspace.put("Colour " + _id, _kind, _id, {"/tone": tone})


func _use() -> void:
	workspace.put("Draw %s as %s" % [_id, _figure], _kind, _id, {"/figure": _figure})


func _copy() -> void:
	var copy: Dictionary = _open(_figure).copy.merged({"tone": _tone}, true)
	for field: String in copy.keys():
		if copy[field] == null:
			copy.erase(field)
	var taken: Array = workspace.ids("figures")
	var figure: String = _id
	var number: int = 1
	while figure in taken:
		number += 1
		figure = "%s_%d" % [_id, number]
	workspace.as_one_step("Give %s a figure" % _id, _give.bind(figure, copy))
	if workspace.index_of("figures", figure) >= 0:
		workspace.edit_as_scene("figures", figure)


func _give(figure: String, copy: Dictionary) -> void:
	var id: String = workspace.add("figures", figure, copy)
	if id:
		var fields: Dictionary = {"/figure": id}
		if workspace.entry(_kind, _id).has("tone"):
			fields["/tone"] = null
		workspace.put("Draw as " + id, _kind, _id, fields)
