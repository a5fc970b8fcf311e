@tool
extends Tree
## Lists what is wrong in the story that is shown. Clicking a finding goes to it.

signal opened(node: String, pointer: String)
## Gives the title for its tab.
signal counted(text: String)

const Look := preload("look.gd")


func _ready() -> void:
	item_selected.connect(_open)


func show_story(story: Dictionary) -> void:
	var titles: Dictionary = {}
	for card: Dictionary in story.cards:
		titles[card.node] = card.title
	clear()
	var root: TreeItem = create_item()
	for finding: Dictionary in story.findings:
		var place: String = titles[finding.node] + (", " + finding.place if finding.place else "")
		var item: TreeItem = create_item(root)
		item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
		item.set_text(0, "%s: %s." % [place, finding.message])
		item.set_icon(0, Look.icon_of(finding))
		item.set_metadata(0, finding)
	if story.findings.is_empty():
		var item: TreeItem = create_item(root)
		item.set_text(0, "No errors or dead ends in this story.")
		item.set_icon(0, Look.icon("StatusSuccess"))
		item.set_selectable(0, false)
	counted.emit("Findings (%d)" % story.findings.size() if story.findings else "Findings")


## Going there fills the list again, which a Tree forbids during its own click.
func _open() -> void:
	var finding: Dictionary = get_selected().get_metadata(0)
	opened.emit.call_deferred(finding.node, finding.pointer)
	deselect_all.call_deferred()
