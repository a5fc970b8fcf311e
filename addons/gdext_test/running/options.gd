extends RefCounted
## The options of a run: the command line, over the config file, over the defaults.

const Doubler := preload("../doubles/doubler.gd")
const Flags := preload("flags.gd")

## Why the run can't start. Empty if it can.
var problems: PackedStringArray = []
var values: Dictionary = Flags.defaults(Flags.OWN.merged(Flags.GUT))


## `engine_arguments` are those before `--`, of which only the `-g` ones are ours.
func _init(engine_arguments: Array = [], user_arguments: Array = []) -> void:
	var given: Dictionary = {}
	_read_flags(engine_arguments.duplicate(), false, given)
	_read_flags(user_arguments.duplicate(), true, given)
	var config: String = given.get("config_file", values["config_file"])
	if config and ("config_file" in given or FileAccess.file_exists(config)):
		_read_config(config)
	values.merge(given, true)
	_check_values()


func double_strategy() -> int:
	var named: String = str(values["double_strategy"]).to_upper().replace(" ", "_")
	return named.to_int() if named.is_valid_int() else Doubler.Strategy.get(named, -1)


func junit_path() -> String:
	var path: String = values["junit"] if values["junit"] else values["junit_xml_file"]
	if path and values["junit_xml_timestamp"]:
		var now: int = int(Time.get_unix_time_from_system())
		return "%s_%d.%s" % [path.get_basename(), now, path.get_extension()]
	return path


func fails_on(error_type: String) -> bool:
	var is_excused: bool = error_type == "gut" and values["errors_do_not_cause_failure"]
	return error_type in values["failure_error_types"] and not is_excused


## What to print in place of a run. Empty unless a flag asks for it.
func answer() -> String:
	if values["show_help"]:
		return Flags.help()
	if not values["print_options"] and not values["print_config"]:
		return ""
	var shown: Dictionary = {}
	for key: String in values if values["print_options"] else Flags.defaults(Flags.GUT):
		if key not in Flags.COMMAND_KEYS:
			shown[key] = values[key]
	return JSON.stringify(shown, "  ")


func _read_flags(arguments: Array, are_all_ours: bool, given: Dictionary) -> void:
	var flags: Dictionary = Flags.OWN.merged(Flags.GUT)
	while arguments:
		var argument: String = arguments.pop_front()
		var flag: String = argument.get_slice("=", 0)
		if not are_all_ours and not flag.begins_with("-g"):
			continue
		if flag not in flags:
			problems.append(
				"Unknown option %s. The options are %s." % [flag, ", ".join(flags.keys())]
			)
			continue
		var key: String = flags[flag][0]
		var text: String = argument.substr(flag.length() + 1)
		if flag == argument and values[key] is not bool:
			if arguments.is_empty() or arguments[0].begins_with("-"):
				problems.append("%s needs a value." % flag)
				continue
			text = arguments.pop_front()
		var value: Variant = _parse(text, typeof(values[key]))
		if value == null:
			problems.append('%s must be %s, not "%s".' % [flag, _kind_of(values[key]), text])
		else:
			given[key] = given.get(key, []) + value if value is Array else value


func _read_config(path: String) -> void:
	var json: JSON = JSON.new()
	if not FileAccess.file_exists(path):
		problems.append("There is no config file %s." % path)
	elif json.parse(FileAccess.get_file_as_string(path)) != OK:
		problems.append("%s:%d: %s." % [path, json.get_error_line() + 1, json.get_error_message()])
	elif json.data is not Dictionary:
		problems.append("%s must hold a JSON object." % path)
	else:
		for key: String in json.data:
			_read_key(path, key, json.data[key])


## JSON has no comments, so people turn a key off by starting it with an underscore.
func _read_key(path: String, key: String, value: Variant) -> void:
	if key in Flags.WINDOW_KEYS or key in Flags.COMMAND_KEYS or key.begins_with("_"):
		return
	if key not in Flags.defaults(Flags.GUT):
		problems.append('%s: the key "%s" is not supported.' % [path, key])
		return
	if value is float and (values[key] is int or key == "double_strategy"):
		value = type_convert(int(value), typeof(values[key]))
	elif value is String and values[key] is int and value.is_valid_int():
		value = value.to_int()
	var is_text: Callable = func(item: Variant) -> bool: return item is String
	if typeof(value) == typeof(values[key]) and (value is not Array or value.all(is_text)):
		values[key] = value
	elif value != null:
		problems.append('%s: "%s" must be %s.' % [path, key, _kind_of(values[key])])


func _check_values() -> void:
	if double_strategy() not in Doubler.Strategy.values():
		var complaint: String = 'The double strategy is SCRIPT_ONLY or INCLUDE_NATIVE, not "%s".'
		problems.append(complaint % values["double_strategy"])
	for error_type: String in values["failure_error_types"]:
		if error_type not in Flags.GUT["-gfailure_error_types"][1]:
			problems.append('An error type is engine, gut or push_error, not "%s".' % error_type)
	if values["timeout"] <= 0.0:
		problems.append("--timeout must be more than 0.")


## Null if `text` isn't of that type.
static func _parse(text: String, type: int) -> Variant:
	match type:
		TYPE_BOOL:
			return {"": true, "true": true, "false": false}.get(text.to_lower())
		TYPE_ARRAY:
			return Array(text.split(",", false))
		TYPE_INT, TYPE_FLOAT:
			return type_convert(text, type) if text.is_valid_float() else null
	return text


static func _kind_of(value: Variant) -> String:
	var kinds: Dictionary = {
		TYPE_BOOL: "true or false", TYPE_ARRAY: "a list of strings", TYPE_STRING: "a string"
	}
	return kinds.get(typeof(value), "a number")
