@tool
extends RefCounted
## A style's theme as the text of a .tres file. The same style always gives the same bytes, and
## they are the bytes that the editor would write if it saved the theme again.


## Writes every style's theme that is out of date, once what was changed in them by hand is safe.
## Returns `{errors, notes, written}`: two lists of lines for the designer, and one of paths.
static func write_all() -> Dictionary:
	var result: Dictionary = ThemeBuilder.rescue_hand_edits()
	result.written = []
	if not result.ok:
		return result
	for style_id: String in ThemeBuilder.style_ids():
		var path: String = ThemeBuilder.theme_path(style_id)
		var text: String = of(style_id)
		if text and FileAccess.file_exists(path) and FileAccess.get_file_as_string(path) == text:
			continue
		var file: FileAccess = FileAccess.open(path, FileAccess.WRITE) if text else null
		if file == null or not file.store_string(text):
			result.errors.append("Could not write %s." % path)
		else:
			result.written.append(path)
	return result


## Empty if the style can't be built.
static func of(style_id: String) -> String:
	var theme: Theme = ThemeBuilder.build_for_file(style_id)
	var scratch: DirAccess = DirAccess.create_temp("starmarch-theme")
	var path: String = scratch.get_current_dir().path_join("theme.tres")
	if theme == null or ResourceSaver.save(theme, path) != OK:
		return ""
	var text: String = FileAccess.get_file_as_string(path)
	text = RegEx.create_from_string(' uid="[^"]*"').sub(text, "", true)
	var own_uid: String = ResourceUID.id_to_text(
		style_id.sha256_buffer().decode_s64(0) & ~(1 << 63)
	)
	text = text.insert(text.find("]"), ' uid="%s"' % own_uid)
	return _number_resources(_add_asset_uids(text))


static func _add_asset_uids(text: String) -> String:
	for found: RegExMatch in RegEx.create_from_string(' path="([^"]*)"').search_all(text):
		var uid: String = ResourceUID.path_to_uid(found.get_string(1))
		if uid.begins_with("uid://"):
			text = text.replace(found.get_string(), ' uid="%s"%s' % [uid, found.get_string()])
	return text


## Godot gives resources random ids. This numbers them in the order they appear.
static func _number_resources(text: String) -> String:
	var count: int = 0
	for found: RegExMatch in RegEx.create_from_string(' id=("[^"]*")').search_all(text):
		count += 1
		text = text.replace(found.get_string(1), '"%d"' % count)
	return text
