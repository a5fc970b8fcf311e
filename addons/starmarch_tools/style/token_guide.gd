@tool
extends RefCounted
## The order in which a style's tokens are offered, and what each is for.

const COLOUR_GROUPS: Dictionary[String, Dictionary] = {
	"Text on dark":
	{
		"text": "Text on the page, in a window and on a bar.",
		"text-dim": "Text that matters less.",
		"accent": "Headings, the cursor, and whatever comes first.",
		"good": "Success and healing.",
		"danger": "Harm, urgency and refusal.",
		"loot": "Ore and plunder.",
		"text-shadow": "The shadow under large text.",
	},
	"Dark grounds":
	{
		"page-color": "The ground behind everything.",
		"page": "The glow that lies over that ground.",
		"window-color": "The inside of a window.",
		"window": "The lit part of a window, and a hovered control in one.",
		"select": "Behind what is chosen.",
		"bar": "The ground of a bar or a meter.",
		"bar-frame": "The edge of a bar.",
		"bar-frame-top": "The lit edge of a bar.",
		"divider": "Dividing lines.",
	},
	"Confirm button":
	{
		"button": "Its fill.",
		"button-hover": "Its fill under the mouse.",
		"button-edge": "Its hard shadow.",
		"button-text": "Its text.",
	},
	"Paper":
	{
		"paper": "The ground of a sheet.",
		"paper-stain": "The darkest that the paper's texture gets.",
		"paper-card": "A card that lies on the paper.",
		"paper-hover": "A card under the mouse.",
		"paper-inert": "A control that can't be used.",
		"paper-edge": "The edge of a card.",
	},
	"Ink":
	{
		"ink": "Text on paper.",
		"ink-soft": "Text that matters less.",
		"ink-muted": "Notes and section labels.",
		"chosen": "What is chosen, and refusals.",
		"chosen-text": "Text on that colour.",
		"primary": "What comes first.",
	},
}
## The group of the colours that are not listed above.
const LAST_GROUP: String = "Planets and figures"
## Each token that names an asset, with the folder that it is from.
const ASSETS: Dictionary[String, String] = {
	"font": "fonts",
	"font-title": "fonts",
	"font-accent": "fonts",
	"font-mono": "fonts",
	"cursor": "cursors",
}
## Each token that is a number, with its unit.
const NUMBERS: Dictionary[String, String] = {
	"font-scale": "%", "font-title-scale": "%", "cursor-w": "px", "cursor-h": "px", "radius": "px"
}
const FONT_TOKENS: Array[String] = [
	"font", "font-scale", "font-title", "font-title-scale", "font-accent", "font-mono"
]
const SHAPE_TOKENS: Array[String] = ["cursor", "cursor-w", "cursor-h", "radius"]


## Returns each group's title, with a dictionary of its tokens and their descriptions.
static func groups() -> Dictionary[String, Dictionary]:
	var all: Dictionary[String, Dictionary] = COLOUR_GROUPS.duplicate()
	var unlisted: Array = StyleReview.colour_tokens()
	for group: Dictionary in all.values():
		unlisted = unlisted.filter(func(token: String) -> bool: return token not in group)
	all[LAST_GROUP] = _undescribed(unlisted)
	all["Fonts"] = _undescribed(FONT_TOKENS)
	all["Cursor and corners"] = _undescribed(SHAPE_TOKENS)
	return all


static func _undescribed(tokens: Array) -> Dictionary:
	var group: Dictionary = {}
	for token: String in tokens:
		group[token] = ""
	return group
