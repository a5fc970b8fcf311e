@tool
extends RefCounted
## The colours and icons of the Story page, all from the editor's theme.

const SEVERITY_COLORS: Dictionary[String, String] = {
	"error": "error_color", "warning": "warning_color", "unwritten": "font_readonly_color"
}
const SEVERITY_ICONS: Dictionary[String, String] = {
	"error": "StatusError", "warning": "StatusWarning", "unwritten": "Edit"
}


static func color(color_name: String) -> Color:
	return EditorInterface.get_editor_theme().get_color(color_name, "Editor")


static func icon(icon_name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")


static func bold() -> Font:
	return EditorInterface.get_editor_theme().get_font("bold", "EditorFonts")


static func color_of(finding: Dictionary) -> Color:
	return color(SEVERITY_COLORS[finding.severity])


static func icon_of(finding: Dictionary) -> Texture2D:
	return icon(SEVERITY_ICONS[finding.severity])


## Fills a label with the findings, which come worst first. An empty field shows what is unwritten.
static func show_findings(label: Label, findings: Array) -> void:
	var lines: PackedStringArray = []
	for finding: Dictionary in findings:
		if finding.severity != "unwritten":
			lines.append(finding.message.left(1).to_upper() + finding.message.substr(1))
	label.text = "\n".join(lines)
	label.visible = not lines.is_empty()
	if label.visible:
		label.add_theme_color_override("font_color", color_of(findings[0]))
