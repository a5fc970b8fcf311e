@tool
extends Control
## The Starmarch main screen: the open mod's entries on the left, and the chosen one's pages.

const Browser := preload("browser.gd")
const EntryPage := preload("../entry_page.gd")
const ProblemList := preload("problem_list.gd")
const Scenarios := preload("scenarios.gd")
const SceneLink := preload("scene_link.gd")
const ToolScenes := preload("tool_scenes.gd")
const Workspace := preload("../workspace.gd")

var _workspace: Workspace
var _scene_link: SceneLink
## Each page is made when its kind is first chosen.
var _unmade_pages: Array[PackedScene] = []
var _kind_shown: String = ""

@onready var _browser: Browser = %Browser
@onready var _pages: TabContainer = %Pages
@onready var _problems: ProblemList = %Problems


func set_up(workspace: Workspace, scene_link: SceneLink) -> void:
	_workspace = workspace
	_scene_link = scene_link
	_unmade_pages = ToolScenes.named("Page")
	_browser.workspace = workspace
	%ModBar.set_up(workspace)
	%Play.icon = get_theme_icon("Play", "EditorIcons")
	%EditScene.icon = get_theme_icon("2D", "EditorIcons")
	%Play.pressed.connect(_play)
	%EditScene.pressed.connect(func() -> void: scene_link.edit(_browser.kind, _browser.id))
	workspace.selected.connect(_select)
	workspace.changed.connect(_refresh)
	visibility_changed.connect(_refresh)
	_pages.tab_clicked.connect(_show_page.unbind(1))


func _select(kind: String, id: String) -> void:
	_browser.kind = kind
	_browser.id = id
	_refresh()


func _refresh() -> void:
	if not is_visible_in_tree():
		return
	_browser.refresh()
	var entry: Dictionary = _workspace.entry(_browser.kind, _browser.id)
	%Title.text = str(entry.get("name", _browser.id)) if entry else "Nothing here yet"
	%Note.visible = not entry.is_empty() and not _workspace.is_own(_browser.kind, _browser.id)
	%EditScene.visible = not entry.is_empty() and _scene_link.can_edit(_browser.kind)
	_pages.visible = not entry.is_empty()
	_problems.show_problems(_workspace)
	if _kind_shown != _browser.kind:
		_offer_pages(_browser.kind)
	_show_page()


func _offer_pages(kind: String) -> void:
	_kind_shown = kind
	for scene: PackedScene in _unmade_pages.duplicate():
		var kinds: Array = ToolScenes.root_property(scene, &"kinds", [])
		if kinds.is_empty() or kind in kinds:
			_unmade_pages.erase(scene)
			var page: EntryPage = scene.instantiate()
			page.workspace = _workspace
			_pages.add_child(page)
			_pages.set_tab_title(page.get_index(), page.title)
	var pages: Array[Node] = _pages.get_children()
	for page: EntryPage in pages:
		if page.kinds.is_empty():
			_pages.move_child(page, -1)
	var offered: Array[Node] = _pages.get_children().filter(_edits_the_kind)
	for page: EntryPage in pages:
		_pages.set_tab_hidden(page.get_index(), page not in offered)
	_pages.current_tab = offered[0].get_index()


func _edits_the_kind(page: EntryPage) -> bool:
	return page.kinds.is_empty() or _kind_shown in page.kinds


func _show_page() -> void:
	if _pages.visible:
		(_pages.get_current_tab_control() as EntryPage).show_entry(_browser.kind, _browser.id)


## The form has no scenario of its own, so it plays as the kind's first page does.
func _play() -> void:
	var scenario: Dictionary = {}
	if _pages.visible:
		var page: EntryPage = _pages.get_current_tab_control()
		if page.kinds.is_empty():
			page = _pages.get_children().filter(_edits_the_kind)[0]
			page.show_entry(_browser.kind, _browser.id)
		scenario = page.scenario()
		if scenario.is_empty():
			scenario = Scenarios.usual(_workspace, _browser.kind, _browser.id)
	_workspace.play(scenario)
