extends GdextTest
## Walks ClassDB, and gives every property and method of every class the values least expected.

const Files = preload("res://tests/support/files.gd")
const Heroes = preload("res://tools/heroes.gd")
const Samples = preload("res://tools/samples.gd")

## It is meant to panic.
const LEFT_OUT = [&"PanicProbe"]
const SCRATCH = "user://no_panics"
const ODD_VALUES = {
	TYPE_BOOL: [true, false],
	TYPE_INT: [0, -1, 99, 300, 9223372036854775807, -9223372036854775808],
	TYPE_FLOAT: [0.0, -1.0, 1e30, INF, NAN],
	TYPE_STRING: ["", "user://no_panics/é {0} [b]", "-1", "chunk:0:0"],
	TYPE_VECTOR2: [Vector2.ZERO, Vector2(INF, NAN), Vector2(-1e30, 1e30)],
	TYPE_ARRAY: [[], [null, 1, "", {}]],
	TYPE_DICTIONARY: [{}, {null: null, "id": 1, 2: []}],
	TYPE_NIL: [null, 99, "", [[null]], {"": {}}, NAN, Vector2.ONE],
}


func after_all():
	Files.remove_all(SCRATCH)
	# A method that writes a file takes the other odd strings as paths in the working folder.
	for text in ["-1", "chunk:0:0"]:
		Files.remove_all("res://" + text)
		DirAccess.remove_absolute("res://" + text)


func test_no_property_panics_whatever_it_is_given_or_once_its_node_is_freed():
	var tried = 0
	for owner_class in _classes():
		for property in ClassDB.class_get_property_list(owner_class, true):
			for subject in _instances(owner_class):
				_try_property(subject, property)
				tried += 1
				await _judge(subject, "%s.%s" % [owner_class, property.name])
	assert_gt(tried, 90)


func test_no_method_panics_whatever_it_is_given():
	var tried = 0
	for owner_class in _classes():
		for method in ClassDB.class_get_method_list(owner_class, true):
			var subjects = [null] if method.flags & METHOD_FLAG_STATIC else _instances(owner_class)
			for subject in subjects:
				_try_method(subject, owner_class, method)
				tried += 1
				await _judge(subject, "%s.%s()" % [owner_class, method.name])
	assert_gt(tried, 250)
	assert_false(DirAccess.dir_exists_absolute("res://user:"), "user:// was taken for a folder")


func test_no_member_of_a_node_panics_in_its_running_scene():
	var seen = {}
	for path in Files.below("res://scenes", "*.tscn"):
		var scene = load(path).instantiate()
		var nodes = ([scene] + scene.find_children("*", "", true, false)).filter(
			func(node): return node.get_class() in _classes() and node.get_class() not in seen
		)
		if nodes and not scene is GameSession:
			await mount(scene)
			for node in nodes.filter(is_instance_valid):
				if is_instance_valid(node) and node.get_class() not in seen:
					seen[node.get_class()] = true
					await _try_all(node)
		await _judge(scene, path)
	assert_gt(seen.size(), 30)


func _try_all(node):
	var own = node.get_class()
	for method in ClassDB.class_get_method_list(own, true):
		if is_instance_valid(node):
			_try_method(node, own, method)
			await _judge(null, "%s.%s(), running" % [own, method.name])
	for property in ClassDB.class_get_property_list(own, true):
		if is_instance_valid(node):
			_try_property(node, property)
			await _judge(null, "%s.%s, running" % [own, property.name])


func _classes():
	return Array(ClassDB.get_class_list()).filter(
		func(name):
			return (
				ClassDB.class_get_api_type(name) == ClassDB.API_EXTENSION and name not in LEFT_OUT
			)
	)


## A blank one, and where that differs much, one that is in use.
func _instances(owner_class):
	var all = [ClassDB.instantiate(owner_class)] if ClassDB.can_instantiate(owner_class) else []
	match owner_class:
		"GameState":
			all.append(Samples.new_campaign("Maren"))
		"CharacterSheet":
			all.append(Samples.new_campaign("Maren").sheet)
		"TabletopSheet":
			all.append(Heroes.wizard())
		"HallStore":
			all.append(HallStore.open(SCRATCH))
		"SaveStore":
			all.append(SaveStore.open(SCRATCH))
		"GameSettings":
			all.append(Session.settings)
		"StoryWorkshop":
			var workshop = ContentWorkshop.new()
			workshop.open("")
			all.append(StoryWorkshop.of(workshop))
		"BalanceRun":
			all.append(BalanceRun.start(ContentWorkshop.new(), {"foes": ["levy"]}, 1))
	if all.is_empty():
		assert_eq(ClassDB.class_get_property_list(owner_class, true), [], owner_class)
		for method in ClassDB.class_get_method_list(owner_class, true):
			assert_ne(method.flags & METHOD_FLAG_STATIC, 0, "no instance of " + owner_class)
	return all


func _try_property(subject, property):
	var before = subject.get(property.name)
	for value in _values_for(property):
		subject.set(property.name, value)
		if value is Node:
			value.free()
		subject.get(property.name)
	subject.set(property.name, before)


## Each argument takes each odd value in turn, while the others go round theirs.
func _try_method(subject, owner_class, method):
	for turn in 7 if method.args else 1:
		var arguments = []
		for place in method.args.size():
			var values = _values_for(method.args[place])
			arguments.append(values.pop_at((turn + place * (turn / 2)) % values.size()))
			values.filter(func(value): return value is Node).map(func(node): node.free())
		if subject:
			subject.callv(method.name, arguments)
		else:
			ClassDB.class_call_static.callv([owner_class, method.name] + arguments)
		arguments.filter(func(value): return value is Node).map(autofree)


func _values_for(slot):
	if slot.type != TYPE_OBJECT:
		return ODD_VALUES.get(slot.type, [type_convert(null, slot.type)]).duplicate()
	var wanted = slot["class_name"] if slot["class_name"] else slot.hint_string
	return [null, ClassDB.instantiate(wanted)] if ClassDB.can_instantiate(wanted) else [null]


## Any other logged error is the engine's or the game's clear refusal of such a value.
func _judge(subject, member):
	if is_instance_valid(subject) and subject is Node:
		subject.free()
	await wait_frames(2)
	var panics = Array(error_log.take_all()).filter(func(error): return "[panic " in error)
	assert_eq(panics.slice(0, 1), [], member)
