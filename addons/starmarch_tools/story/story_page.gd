@tool
extends "../entry_page.gd"
## The Story page: the chosen event's whole story as a graph, with a sheet to write the event on.

const FindingList := preload("finding_list.gd")
const PlayOptions := preload("play_options.gd")
const EventSheet := preload("sheet.gd")
const StoryGraph := preload("story_graph.gd")
const StoryMenus := preload("story_menus.gd")

const KIND: String = "events"

var _id: String = ""
var _folder: String = ""
## The events on the graph. One stays when its last link is cut, so that it can be linked again.
var _shown: PackedStringArray = []
## Null once an edit has made it stale.
var _stories: StoryWorkshop

@onready var _graph: StoryGraph = %Graph
@onready var _sheet: EventSheet = %Sheet
@onready var _findings: FindingList = %Findings
@onready var _menus: StoryMenus = %Menus
@onready var _play_options: PlayOptions = %PlayOptions


func _ready() -> void:
	if workspace == null:
		return
	_graph.places.workspace = workspace
	_menus.set_up(_graph, try_edit)
	_menus.play_requested.connect(_play_from)
	for source: Object in [_graph, _sheet, _menus]:
		source.edited.connect(_edit)
	_graph.opened.connect(_open)
	_findings.opened.connect(_go_to_finding)
	_findings.counted.connect(func(text: String) -> void: %Side.set_tab_title(1, text))
	%NewStory.icon = get_theme_icon("Add", "EditorIcons")
	%NewStory.pressed.connect(_menus.ask_for_a_story)
	%Tidy.pressed.connect(_graph.tidy)
	%Fit.pressed.connect(_graph.fit)
	%FollowFlags.pressed.connect(_show_afresh)
	%Bring.about_to_popup.connect(_offer_events)
	%Bring.get_popup().index_pressed.connect(_bring)
	%Side.set_tab_title(0, "Event")
	_sheet.custom_minimum_size.x *= EditorInterface.get_editor_scale()


func show_entry(_kind: String, id: String) -> void:
	_stories = StoryWorkshop.of(workspace.workshop)
	if _folder != workspace.folder:
		_shown = []
	if id not in _shown and _return_to_the_story():
		return
	var is_another_story: bool = id not in _shown
	var seeds: PackedStringArray = [id]
	if not is_another_story:
		seeds.append_array(_shown)
	var story: Dictionary = _stories.story(seeds, %FollowFlags.button_pressed)
	_shown = _ids_of(story, KIND)
	_graph.show_story(story, "%s/%s" % [KIND, id], is_another_story)
	_sheet.show_lines(id, _stories.sheet(id))
	_findings.show_story(story)
	_play_options.offer_flags(_ids_of(story, "flag"))
	%CutShort.visible = story.is_cut_short
	_id = id
	_folder = workspace.folder


func scenario() -> Dictionary:
	_sheet.flush()
	return _play_options.scenario_for(workspace.full_id(KIND, _id))


## Carries out an edit as one step to undo. Returns why it could not, or "".
func try_edit(edit: Dictionary) -> String:
	_sheet.flush()
	if _stories == null:
		_stories = StoryWorkshop.of(workspace.workshop)
	var plan: Dictionary = _stories.changes(edit)
	if plan.has("error"):
		return plan.error
	workspace.as_one_step(plan.action, _write.bind(plan.changes))
	_stories = null
	if edit.has("add_event"):
		_begin_writing(ContentWorkshop.id_for(edit.add_event.name), not _menus.is_a_new_story)
	return ""


func _show_afresh() -> void:
	_shown = []
	show_entry(KIND, _id)


func _edit(edit: Dictionary) -> void:
	var problem: String = try_edit(edit)
	if problem:
		workspace.refused.emit(problem)
		show_entry.call_deferred(KIND, _id)


## The workspace has said why, if one is refused. The rest would then leave links to nothing.
func _write(changes: Array) -> void:
	for change: Dictionary in changes:
		var is_done: bool = false
		match change.change:
			"add":
				is_done = workspace.add(KIND, change.name, change.value) != ""
			"put":
				is_done = workspace.put("", KIND, change.id, change.fields) == ""
			"remove":
				is_done = workspace.remove(KIND, change.id) == ""
		if not is_done:
			return


func _begin_writing(id: String, is_in_this_story: bool) -> void:
	if is_in_this_story:
		_shown.append(id)
	workspace.select(KIND, id)
	_sheet.show()
	_sheet.go_to("/blurb", true)


## When the chosen event is deleted or undone, the list falls back on one of some other story.
func _return_to_the_story() -> bool:
	var known: Array = workspace.ids(KIND)
	if _id in known:
		return false
	for id: String in _shown:
		if id in known:
			workspace.select(KIND, id)
			return true
	return false


func _go_to_finding(node: String, pointer: String) -> void:
	_open(pointer, true, node)
	_graph.reveal(node)


func _open(pointer: String, should_type: bool, node: String) -> void:
	var id: String = node.trim_prefix(KIND + "/")
	if id == node:
		return
	_sheet.flush()
	if id != _id:
		workspace.select(KIND, id)
	_sheet.show()
	_sheet.go_to(pointer, should_type)


func _play_from(node: String) -> void:
	_open("", false, node)
	workspace.play(scenario())


func _offer_events() -> void:
	var menu: PopupMenu = %Bring.get_popup()
	menu.clear()
	for entry: Dictionary in workspace.workshop.entries(KIND):
		if entry.id not in _shown:
			menu.add_item(entry.label)
			menu.set_item_metadata(-1, entry.id)


func _bring(index: int) -> void:
	var id: String = %Bring.get_popup().get_item_metadata(index)
	_shown.append(id)
	workspace.select(KIND, id)


static func _ids_of(story: Dictionary, kind: String) -> PackedStringArray:
	var ids: PackedStringArray = []
	for card: Dictionary in story.cards:
		if card.kind == kind:
			ids.append(card.id)
	return ids
