@tool
extends HBoxContainer
## A picture of a figure in each of its poses, of which one is chosen.

signal chosen(pose: String)

const BUTTON: PackedScene = preload("PoseButton.tscn")
const USES: Dictionary[String, String] = {
	"stance": "How it stands and idles. Every other pose is added to this.",
	"step": "It steps, is shoved or runs.",
	"wind_up": "Just before it strikes, and while a heavy move is on its way.",
	"strike": "Its blow lands.",
	"cast": "It casts a spell or helps a friend.",
	"guard": "It defends.",
	"flinch": "It is hurt.",
	"fall": "It has fallen.",
}


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	var group: ButtonGroup = ButtonGroup.new()
	for pose: String in ["stance"] + FigureTool.poses():
		var button: Button = BUTTON.instantiate()
		button.name = pose
		button.button_group = group
		button.tooltip_text = USES.get(pose, "")
		button.accessibility_name = pose.capitalize()
		button.get_node("Name").text = pose.capitalize()
		button.pressed.connect(chosen.emit.bind(pose))
		add_child(button)
		var ring: StyleBoxFlat = StyleBoxFlat.new()
		ring.bg_color = get_theme_color("accent_color", "Editor").darkened(0.3)
		ring.set_corner_radius_all(4)
		for state: String in ["pressed", "hover_pressed"]:
			button.add_theme_stylebox_override(state, ring)


func show_figure(whole: Dictionary, tone: String, chosen_pose: String) -> void:
	for button: Button in get_children():
		button.get_node("Stand").show_figure(whole, tone, button.name)
		button.set_pressed_no_signal(button.name == chosen_pose)
