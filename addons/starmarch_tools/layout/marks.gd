@tool
extends Node2D
## Marks each mistake of a layout where it is. The marks keep their size at any zoom.

const COLOUR: Color = Color(1.0, 0.82, 0.25)
const RADIUS: float = 15.0
const WIDTH: float = 250.0
const FONT_SIZE: int = 13
## Beyond this many, the words would hide the layout.
const MOST_WORDED: int = 3

## Each is `{at, problem}`.
var problems: Array = []:
	set(value):
		problems = value
		queue_redraw()

var _zoom: float = 1.0


func _process(_delta: float) -> void:
	var zoom: float = get_viewport().global_canvas_transform.get_scale().x
	if problems and zoom != _zoom:
		_zoom = zoom
		queue_redraw()


func _draw() -> void:
	var font: Font = ThemeDB.fallback_font
	var worded: Array[Rect2] = []
	for problem: Dictionary in problems:
		draw_set_transform(problem.at, 0.0, Vector2.ONE / _zoom)
		draw_circle(Vector2.ZERO, RADIUS, Color(COLOUR, 0.25))
		draw_circle(Vector2.ZERO, RADIUS, COLOUR, false, 2.0, true)
		_write("!", Vector2(-3.0, -14.0), 20)
		var size: Vector2 = font.get_multiline_string_size(
			problem.problem, HORIZONTAL_ALIGNMENT_LEFT, WIDTH, FONT_SIZE
		)
		var plate: Rect2 = Rect2(Vector2(-size.x / 2.0, RADIUS + 10.0), size)
		var on_screen: Rect2 = Rect2(problem.at * _zoom + plate.position, size).grow(5.0)
		if worded.size() < MOST_WORDED and not worded.any(on_screen.intersects):
			worded.append(on_screen)
			draw_rect(plate.grow(5.0), Color(0.0, 0.0, 0.0, 0.85))
			_write(problem.problem, plate.position, FONT_SIZE)


## The editor would make the letters for its own zoom, which the marks undo.
func _write(words: String, corner: Vector2, font_size: int) -> void:
	var paragraph: TextParagraph = TextParagraph.new()
	paragraph.width = WIDTH
	paragraph.add_string(words, ThemeDB.fallback_font, font_size)
	paragraph.draw(get_canvas_item(), corner, COLOUR, COLOUR, 1.0)
