extends GdextTest
## Scripts outside the project rely on every line of `script_api.txt`, so a line is never changed
## or removed.

const PROMISED = "res://tests/project/script_api.txt"


func test_all_that_scripts_were_promised_is_still_there():
	var promised = Array(FileAccess.get_file_as_string(PROMISED).split("\n", false))
	var present = members()
	assert_gt(promised.size(), 0)
	assert_eq(promised.filter(func(line): return line not in present), [])


static func members():
	var lines = []
	for owner_class in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(owner_class) != ClassDB.API_EXTENSION:
			continue
		var own = ["extends " + ClassDB.get_parent_class(owner_class)]
		for method in ClassDB.class_get_method_list(owner_class, true):
			var kind = "static func" if method.flags & METHOD_FLAG_STATIC else "func"
			own.append("%s %s -> %s" % [kind, _signature(method), _type(method["return"])])
		for its_signal in ClassDB.class_get_signal_list(owner_class, true):
			own.append("signal " + _signature(its_signal))
		for property in ClassDB.class_get_property_list(owner_class, true):
			own.append("var %s: %s" % [property.name, _type(property)])
		for constant in ClassDB.class_get_integer_constant_list(owner_class, true):
			var value = ClassDB.class_get_integer_constant(owner_class, constant)
			own.append("const %s = %d" % [constant, value])
		lines += own.map(func(member): return "%s %s" % [owner_class, member])
	return lines


static func _signature(callable):
	return "%s(%s)" % [callable.name, ", ".join(callable.args.map(_type))]


static func _type(value):
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return value["class_name"] if value["class_name"] else type_string(value.type)
