@tool
extends "../entry_scene.gd"
## What the scenes of worlds and boards share.
##
## Their nodes are only handles. Behind them, the game's own code draws the entry that they
## describe, and draws it again while they are dragged.

const Marks := preload("marks.gd")
const Pieces := preload("pieces.gd")

const PALETTE: String = "res://addons/starmarch_tools/layout/Palette.tscn"
const THEME: String = "res://assets/theme/game_theme.tres"
const SECONDS_BETWEEN_LOOKS: float = 0.05

## A WorldPreview or a BoardPreview, while the scene is open.
var preview: Node2D

var _marks: Marks
## The view is fitted once, when the 2D editor has been showing for long enough to have its size.
var _looks_until_fitted: int = 4
var _drawn_for: int = 0
var _seconds_to_wait: float = 0.0


func _ready() -> void:
	set_process(workspace != null and entry_id != "")
	if not is_processing():
		return
	var stage: Control = Control.new()
	stage.theme = load(THEME)
	stage.mouse_filter = Control.MOUSE_FILTER_IGNORE
	stage.show_behind_parent = true
	preview = _make_preview()
	stage.add_child(preview)
	_marks = Marks.new()
	add_child(stage, false, INTERNAL_MODE_FRONT)
	add_child(_marks, false, INTERNAL_MODE_BACK)
	workspace.changed.connect(redraw)


func _enter_tree() -> void:
	redraw()


func _process(delta: float) -> void:
	_seconds_to_wait -= delta
	if _seconds_to_wait > 0.0 or mod_folder != workspace.folder:
		return
	_seconds_to_wait = SECONDS_BETWEEN_LOOKS
	var fields: Dictionary = to_fields()
	if fields.hash() != _drawn_for:
		_drawn_for = fields.hash()
		_marks.problems = _show(workspace.entry(kind, entry_id).merged(fields, true))
	if EditorInterface.get_editor_viewport_2d().get_parent().is_visible_in_tree():
		_looks_until_fitted -= 1
		if _looks_until_fitted == 0:
			show_all()


func redraw() -> void:
	_drawn_for = 0


func make_tools() -> Control:
	var palette: Control = load(PALETTE).instantiate()
	palette.scene = self
	return palette


## Returns the palette's tabs by their titles. Each lists what [method offer] returns.
func offers() -> Dictionary[String, Array]:
	return {}


## Describes one button of the palette. `make` returns the new node, and `icon` is the name of one
## of the editor's icons, or the two last arguments of [method PieceIcon.show_piece] and a zoom.
func offer(label: String, icon: Variant, hint: String, make: Callable) -> Dictionary:
	return {"label": label, "icon": icon, "hint": hint, "make": make}


## Offers each entry of a kind. `make` takes its id.
func offer_each(entry_kind: String, what: String, make: Callable) -> Array:
	return workspace.ids(entry_kind).map(
		func(id: String) -> Dictionary:
			var hint: String = str(workspace.entry(entry_kind, id).get("blurb", ""))
			return offer(id.capitalize(), [what, id, 1.0], hint, make.bind(id))
	)


## Adds a piece as one step to undo, and selects it. With no `place`, the scene chooses one.
func add_piece(piece: Node2D, place: Variant = null) -> void:
	var parent: Node = _parent_for(piece)
	var point: Vector2 = _free_place_for(piece) if place == null else place
	piece.position = Pieces.transform_of(parent).affine_inverse() * point.round()
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action("Add " + piece.name, UndoRedo.MERGE_DISABLE, self)
	history.add_do_method(self, "own", piece, parent)
	history.add_do_reference(piece)
	history.add_undo_method(parent, "remove_child", piece)
	history.commit_action()
	select(piece)


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)


## Zooms the 2D editor to the whole layout. Godot has no call for that, so this works its controls.
func show_all() -> void:
	var bounds: Rect2 = preview.get_bounds()
	var screen: Control = EditorInterface.get_editor_main_screen()
	for editor: Node in screen.find_children("*", "CanvasItemEditor", false, false):
		for widget: Node in editor.find_children("*", "EditorZoomWidget", true, false):
			var room: Vector2 = Vector2(EditorInterface.get_editor_viewport_2d().size)
			var fit: Vector2 = room / bounds.size.max(room / 2.0).max(Vector2.ONE)
			widget.emit_signal("zoom_changed", minf(fit.x, fit.y))
		# Centring goes by the zoom that was last drawn.
		await get_tree().create_timer(0.1).timeout
		editor.call("center_at", bounds.get_center())


## Lists the nodes with this script, in the order of the scene tree.
func pieces(script: Script) -> Array[Node]:
	return find_children("*", "Node2D", true, false).filter(
		func(node: Node) -> bool: return node.get_script() == script
	)


## Adds a node that only keeps others together.
func add_group(group_name: String) -> Node2D:
	var group: Node2D = Node2D.new()
	group.name = group_name
	group.set_meta(&"_edit_lock_", true)
	return own(group, self)


func _make_preview() -> Node2D:
	return null


## Draws an entry, and returns `{at, problem}` for each mistake in it.
func _show(_entry: Dictionary) -> Array:
	return []


func _parent_for(_piece: Node2D) -> Node:
	return self


func _free_place_for(_piece: Node2D) -> Vector2:
	var viewport: SubViewport = EditorInterface.get_editor_viewport_2d()
	return viewport.global_canvas_transform.affine_inverse() * (viewport.size / 2.0)
