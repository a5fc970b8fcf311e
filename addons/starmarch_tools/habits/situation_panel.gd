@tool
extends Control
## The battle in which a foe's habits are tried. It is the designer's to arrange, and is not saved.

## What the foe makes of each habit, as [method MoveTool.try_habits] gives it.
signal answered(verdicts: Array)

const BoardView := preload("../shape/board_view.gd")
const Workspace := preload("../workspace.gd")

const MOST: Dictionary[String, int] = {"party": 4, "foes": 6}

var workspace: Workspace

var _situation: Dictionary = {}
var _answer: Dictionary = {}
## The names of the habits that the history counts.
var _habit_names: Array = []
## The fighter whom the controls below the board change.
var _chosen: Dictionary = {}
var _is_dragging: bool = false

@onready var _board: BoardView = %Board
@onready var _statuses: PopupMenu = %Statuses.get_popup()
@onready var _allies: PopupMenu = %AddAlly.get_popup()


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	%NextTurn.icon = get_theme_icon("DebugNext", "EditorIcons")
	%Reset.icon = get_theme_icon("Reload", "EditorIcons")
	%AddMember.icon = get_theme_icon("Add", "EditorIcons")
	%AddAlly.icon = get_theme_icon("Add", "EditorIcons")
	%Dismiss.icon = get_theme_icon("Remove", "EditorIcons")
	%Danger.value_changed.connect(
		func(danger: float) -> void: _change(_situation, "danger", danger)
	)
	%Health.value_changed.connect(func(health: float) -> void: _change(_chosen, "health", health))
	%WindingUp.toggled.connect(func(is_on: bool) -> void: _change(_chosen, "is_winding_up", is_on))
	%Phase.item_selected.connect(_go_to_phase)
	%Turn.value_changed.connect(_go_to_turn)
	%NextTurn.pressed.connect(func() -> void: %Turn.value += 1)
	%Reset.pressed.connect(func() -> void: _start(_situation.foes[0].kind))
	%AddMember.pressed.connect(_add.bind("party", null))
	%Dismiss.pressed.connect(_dismiss)
	_allies.about_to_popup.connect(_list.bind(_allies, "foes"))
	_allies.index_pressed.connect(
		func(row: int) -> void: _add("foes", _allies.get_item_metadata(row))
	)
	_statuses.about_to_popup.connect(_list.bind(_statuses, "statuses"))
	_statuses.index_pressed.connect(_toggle_status)
	_board.pressed.connect(_choose)
	_board.dragged.connect(_drag)


func show_foe(foe: String) -> void:
	if _situation and _situation.foes[0].kind == foe:
		_ask()
	else:
		_start(foe)


func outline(places: Array) -> void:
	_board.outlined = places
	_board.queue_redraw()


func scenario() -> Dictionary:
	var foes: Array = _situation.foes.map(func(foe: Dictionary) -> String: return foe.kind)
	return {"foes": foes, "danger": int(_situation.danger)}


func _start(foe: String) -> void:
	var least_danger: Variant = workspace.entry("foes", workspace.local_id(foe)).get("least_danger")
	_situation = {
		"danger": maxi(str(least_danger).to_int(), 1), "party": [], "foes": [], "history": []
	}
	_join("party", null)
	_join("party", null)
	_chosen.cell = {"lane": 2, "rank": 1}
	_join("foes", foe)
	_ask()


func _ask() -> void:
	_answer = MoveTool.try_habits(workspace.workshop, _situation)
	var habits: Array = _answer.get("habits", [])
	var names: Array = habits.map(func(habit: Dictionary) -> String: return habit.name)
	if habits and names != _habit_names:
		_habit_names = names
		_situation.history = []
		_answer = MoveTool.try_habits(workspace.workshop, _situation)
	%Problem.text = _answer.get("problem", "")
	%Problem.visible = _answer.has("problem")
	if _answer.has("fighters"):
		_board.show_fighters(_answer.fighters)
		_show_phases()
	_board.lit = _answer.habits[_fired()].places if _fired() >= 0 else []
	%Danger.set_value_no_signal(_situation.danger)
	%Turn.set_value_no_signal(_situation.history.size() + 1)
	%AddMember.disabled = _situation.party.size() >= MOST.party
	%AddAlly.disabled = _situation.foes.size() >= MOST.foes
	_show_the_chosen()
	answered.emit(_answer.get("habits", []))


## Returns the index of the habit that fires, or -1.
func _fired() -> int:
	return _answer.get("habits", []).find_custom(
		func(habit: Dictionary) -> bool: return habit.is_chosen
	)


func _show_phases() -> void:
	%Phase.visible = not _answer.phases.is_empty()
	%Phase.clear()
	for phase: Dictionary in _answer.phases:
		%Phase.add_item(phase.name)
	%Phase.select(_answer.phases_begun - 1)


func _show_the_chosen() -> void:
	var is_subject: bool = is_same(_chosen, _situation.foes[0])
	%Health.min_value = 1 if is_subject else 0
	%Health.set_value_no_signal(_chosen.health)
	%WindingUp.set_pressed_no_signal(_chosen.get("is_winding_up", false))
	%WindingUp.disabled = is_subject
	%Dismiss.disabled = is_subject or _chosen.kind == null and _situation.party.size() == 1
	var shown: Dictionary = _shown()
	%Who.text = shown.get("name", "")
	%Points.text = (
		"%d%% (%d/%d)" % [_chosen.health, shown.get("health", 0), shown.get("maximum", 0)]
	)
	_board.chosen = shown.get("place", -1)
	_board.queue_redraw()


## Returns the chosen fighter as the rules see them, or nothing while there is no answer.
func _shown() -> Dictionary:
	var index: int = (_situation.party + _situation.foes).find_custom(is_same.bind(_chosen))
	return _answer.fighters[index] if _answer.has("fighters") else {}


func _change(record: Dictionary, field: String, value: Variant) -> void:
	record[field] = value
	_ask()


func _go_to_phase(index: int) -> void:
	_change(
		_situation.foes[0], "health", _answer.phases[index].health if _answer.has("phases") else 100
	)


## The foe uses the habit that fires on each turn on the way, so cooldowns and uses count.
func _go_to_turn(turn: float) -> void:
	var history: Array = _situation.history
	while history.size() < turn - 1:
		history.append(null)
		if _fired() >= 0:
			history[-1] = _fired()
		_answer = MoveTool.try_habits(workspace.workshop, _situation)
	history.resize(int(turn) - 1)
	_ask()


func _add(side: String, kind: Variant) -> void:
	_join(side, kind)
	_ask()


func _join(side: String, kind: Variant) -> void:
	for rank: int in 3:
		for lane: int in [1, 0, 2]:
			if not _fighter_at(side, {"lane": lane, "rank": rank}):
				_chosen = {"kind": kind, "cell": {"lane": lane, "rank": rank}, "health": 100}
				_situation[side].append(_chosen)
				return


func _dismiss() -> void:
	_situation["foes" if _chosen.kind else "party"].erase(_chosen)
	_chosen = _situation.foes[0]
	_ask()


func _list(menu: PopupMenu, kind: String) -> void:
	menu.clear()
	for entry: Dictionary in workspace.workshop.entries(kind):
		var id: String = workspace.full_id(kind, entry.id)
		menu.add_item(entry.label)
		menu.set_item_metadata(-1, id)
		menu.set_item_as_checkable(-1, menu == _statuses)
		menu.set_item_checked(-1, menu == _statuses and id in _shown().get("statuses", {}))


func _toggle_status(row: int) -> void:
	var statuses: Dictionary = _chosen.get_or_add("statuses", {})
	_change(statuses, _statuses.get_item_metadata(row), not _statuses.is_item_checked(row))


func _choose(place: int) -> void:
	var fighter: Dictionary = _fighter_at(_side_of(place), BoardView.cell_of(place))
	_is_dragging = not fighter.is_empty()
	if fighter:
		_chosen = fighter
		_show_the_chosen()


func _drag(place: int) -> void:
	var cell: Dictionary = BoardView.cell_of(place)
	var side: String = "foes" if _chosen.kind else "party"
	if _is_dragging and side == _side_of(place) and not _fighter_at(side, cell):
		_change(_chosen, "cell", cell)


func _side_of(place: int) -> String:
	return "foes" if BoardView.is_on_the_foes_side(place) else "party"


func _fighter_at(side: String, cell: Dictionary) -> Dictionary:
	for fighter: Dictionary in _situation[side]:
		if fighter.cell == cell:
			return fighter
	return {}
