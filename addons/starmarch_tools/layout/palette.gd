@tool
extends VBoxContainer
## The pieces that can be added to a layout. Click one, or drag it into the 2D editor.

const LayoutScene := preload("layout_scene.gd")
const PaletteButton := preload("palette_button.gd")

const BUTTON: PackedScene = preload("PaletteButton.tscn")

var scene: LayoutScene

var _offers: Dictionary[String, Array] = {}

@onready var _tabs: TabBar = %Tabs
@onready var _drop_zone: Control = %DropZone


func _ready() -> void:
	if scene == null:
		return
	_offers = scene.offers()
	for title: String in _offers:
		_tabs.add_tab(title)
	_tabs.tab_changed.connect(_show_tab.unbind(1))
	%Settings.pressed.connect(scene.select.bind(scene))
	%ShowAll.pressed.connect(scene.show_all)
	_drop_zone.set_drag_forwarding(Callable(), _can_drop, _drop)
	EditorInterface.get_inspector().edited_object_changed.connect(_stay_in_front, CONNECT_DEFERRED)
	_stay_in_front.call_deferred()
	_show_tab()


## The 2D editor takes only files, so it is covered for as long as a piece is being dragged.
func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN and scene:
		var view: Control = EditorInterface.get_editor_viewport_2d().get_parent()
		_drop_zone.global_position = view.global_position
		_drop_zone.size = view.size
		_drop_zone.visible = get_viewport().gui_get_drag_data() is PaletteButton
	elif what == NOTIFICATION_DRAG_END and scene:
		_drop_zone.hide()


## Selecting an island opens Godot's panel for textures and bones, which would hide the palette.
func _stay_in_front() -> void:
	if EditorInterface.get_inspector().get_edited_object() is Polygon2D:
		var dock: Node = get_parent()
		while dock and dock is not EditorDock:
			dock = dock.get_parent()
		if dock:
			dock.make_visible()


func _show_tab() -> void:
	for old_button: Node in %Buttons.get_children():
		%Buttons.remove_child(old_button)
		old_button.queue_free()
	for offer: Dictionary in _offers.values()[_tabs.current_tab]:
		var button: PaletteButton = BUTTON.instantiate()
		button.offer = offer
		button.pressed.connect(func() -> void: scene.add_piece(offer.make.call()))
		%Buttons.add_child(button)


func _can_drop(_at: Vector2, data: Variant) -> bool:
	return data is PaletteButton


func _drop(at: Vector2, button: PaletteButton) -> void:
	var to_screen: Transform2D = EditorInterface.get_editor_viewport_2d().global_canvas_transform
	scene.add_piece(button.offer.make.call(), to_screen.affine_inverse() * at)
