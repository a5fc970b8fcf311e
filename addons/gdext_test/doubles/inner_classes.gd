extends RefCounted
## Godot doesn't say which file an inner class is in, so this keeps note of it.

var _names: Dictionary[Script, String] = {}
var _searched: Dictionary[Script, bool] = {}


## Notes the inner classes of `script`, and of the scripts that it holds as constants.
func register(script: Script) -> void:
	if script.resource_path and script not in _searched:
		_searched[script] = true
		_add(script, name_of(script))


## What follows `extends` to extend `script`. Empty if that isn't known.
func name_of(script: Script) -> String:
	if script.resource_path and not script.is_built_in():
		return '"%s"' % script.resource_path.c_escape()
	return _names.get(script, "")


func _add(script: Script, outer_name: String) -> void:
	var constants: Dictionary = script.get_script_constant_map()
	for constant: String in constants:
		var inner: Variant = constants[constant]
		if inner is not Script:
			continue
		if inner.resource_path:
			register(inner)
		elif inner not in _names:
			_names[inner] = "%s.%s" % [outer_name, constant]
			_add(inner, _names[inner])
