@tool
extends Tree
## Shows the rows of [method ContentWorkshop.form], and says what the designer puts where.

## `value` is JSON, or empty to remove the field.
signal put(pointer: String, value: String)

enum Action { ADD, REMOVE }

const LONGEST_ON_A_LINE: int = 110
## The box that edits a text is as high as its row.
const HEIGHT_OF_A_LONG_TEXT: int = 96
## The largest whole number that the cell's float holds safely.
const LARGEST: int = 1 << 31


func _ready() -> void:
	item_edited.connect(_take_the_edit)
	button_clicked.connect(_take_the_click)


## `problems` are as [method ContentWorkshop.problems] gives them, and each marks its field.
func show_rows(rows: Array, problems: Array) -> void:
	clear()
	set_column_expand_ratio(1, 2)
	var parents: Array[TreeItem] = [create_item()]
	for row: Dictionary in rows:
		parents.resize(row.depth + 1)
		var item: TreeItem = create_item(parents[-1])
		parents.append(item)
		item.set_metadata(0, row)
		item.set_text(0, row.label)
		item.set_tooltip_text(0, row.about)
		_fill(item, row)
		item.set_editable(1, row.input != "none")
		if row.addition:
			item.add_button(1, get_theme_icon("Add", "EditorIcons"), Action.ADD, false, "Add")
		if row.can_remove:
			item.add_button(
				1, get_theme_icon("Remove", "EditorIcons"), Action.REMOVE, false, "Remove"
			)
		for problem: Dictionary in problems:
			if "/" + problem.field.replace_chars("[.", ord("/")).remove_chars("]") == row.pointer:
				item.set_icon(0, get_theme_icon("StatusError", "EditorIcons"))
				item.set_tooltip_text(0, problem.problem)


func _fill(item: TreeItem, row: Dictionary) -> void:
	match row.input:
		"flag":
			item.set_cell_mode(1, TreeItem.CELL_MODE_CHECK)
			item.set_checked(1, row.value)
		"number":
			item.set_cell_mode(1, TreeItem.CELL_MODE_RANGE)
			item.set_range_config(1, maxi(row.least, -LARGEST), mini(row.most, LARGEST), 1)
			item.set_range(1, row.value)
		"choice":
			# A colon would end an option's name, and a value that is not on offer is shown last.
			var names: Array = row.options + ([] if row.value in row.options else [row.value])
			item.set_cell_mode(1, TreeItem.CELL_MODE_RANGE)
			item.set_text(1, ",".join(names).replace(":", " / "))
			item.set_range(1, names.find(row.value))
		"words", "json":
			item.set_text(1, row.value)
			if row.value.length() > LONGEST_ON_A_LINE or "\n" in row.value:
				item.set_edit_multiline(1, true)
				item.set_autowrap_mode(1, TextServer.AUTOWRAP_WORD_SMART)
				item.custom_minimum_height = HEIGHT_OF_A_LONG_TEXT
			if Color.html_is_valid(row.value) and row.value.begins_with("#"):
				item.set_custom_bg_color(0, Color.html(row.value), true)


func _take_the_edit() -> void:
	var item: TreeItem = get_edited()
	var row: Dictionary = item.get_metadata(0)
	var number: int = int(item.get_range(1))
	match row.input:
		"flag":
			put.emit(row.pointer, str(item.is_checked(1)))
		"number":
			put.emit(row.pointer, str(number))
		"choice" when number < row.options.size() and row.options[number] != row.value:
			put.emit(row.pointer, row["values"][number])
		"words":
			put.emit(row.pointer, JSON.stringify(item.get_text(1)))
		"json":
			put.emit(row.pointer, item.get_text(1))


func _take_the_click(item: TreeItem, _column: int, action: int, _button: int) -> void:
	var row: Dictionary = item.get_metadata(0)
	put.emit(row.pointer, row.addition if action == Action.ADD else "")
