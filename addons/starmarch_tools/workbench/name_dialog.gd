@tool
extends ConfirmationDialog
## Asks for a name, and stays open until it is given one that works.

var _accept: Callable


func _ready() -> void:
	register_text_enter(%Name)
	confirmed.connect(_confirm)


## `accept` takes the name, and returns why it won't do, or "".
func ask(heading: String, explanation: String, accept: Callable) -> void:
	title = heading
	%Explanation.text = explanation
	%Name.clear()
	%Problem.text = ""
	%Problem.add_theme_color_override("font_color", get_theme_color("error_color", "Editor"))
	_accept = accept
	popup_centered()
	%Name.grab_focus()


func _confirm() -> void:
	%Problem.text = _accept.call(%Name.text)
	if %Problem.text:
		%Name.grab_focus()
		%Name.edit()
	else:
		hide()
