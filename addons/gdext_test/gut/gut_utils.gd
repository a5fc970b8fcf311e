class_name GutUtils
extends RefCounted
## The part of GUT's class of this name that test scripts use.

# gdlint: ignore=enum-name
enum TREAT_AS { NOTHING, FAILURE }

const Blueprint := preload("../doubles/blueprint.gd")
const DOUBLE_STRATEGY := preload("../doubles/doubler.gd").Strategy
const InputFactory := preload("input_factory.gd")
const InputSender := preload("input_sender.gd")
const ParameterFactory := preload("parameter_factory.gd")


static func nvl(value: Variant, if_null: Variant) -> Variant:
	return if_null if value == null else value


static func is_double(thing: Variant) -> bool:
	return Blueprint.of(thing) != null


static func is_freed(thing: Variant) -> bool:
	return not is_instance_valid(thing)


static func is_not_freed(thing: Variant) -> bool:
	return is_instance_valid(thing)


static func is_headless() -> bool:
	return DisplayServer.get_name() == "headless"


static func get_file_as_text(path: String) -> String:
	return FileAccess.get_file_as_string(path)


static func write_file(path: String, text: String) -> Error:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_string(text) else ERR_FILE_CANT_WRITE


static func pretty_print(value: Variant, indent: String = "  ") -> void:
	print(JSON.stringify(value, indent))


static func godot_version_string() -> String:
	return "{major}.{minor}.{patch}".format(Engine.get_version_info())


## Only the parts that `version` has are compared, so "4" matches every Godot 4.
static func is_godot_version(version: Variant) -> bool:
	var wanted: Array = _numbers(version)
	return _numbers(godot_version_string()).slice(0, wanted.size()) == wanted


static func is_godot_version_gte(version: Variant) -> bool:
	return _numbers(godot_version_string()) >= _numbers(version)


static func _numbers(version: Variant) -> Array:
	if version is Array:
		return version
	return Array(str(version).split(".")).map(func(part: String) -> int: return part.to_int())
