extends SceneTree
## Files of up to 64 MB that are made to be costly: each must be read or refused in 2 s and 1 GB.

const Memory := preload("res://tools/memory.gd")

const MOST_SECONDS: float = 2.0
const MOST_MEGABYTES: float = 1000.0
const CRASH: Array = ["crashed", NAN, NAN]
const BYTES: int = 60_000_000
const MOD: String = "user://sources/limits.zip"
const FILE: String = "user://limits.json"
const FOE: String = (
	'{"id":"f%d","name":"F","blurb":"B","emblem":"levy","threat":1,"found":["%s"],'
	+ '"effects":[{"op":"add","to":"%s","amount":1}],'
	+ '"habits":[{"name":"H","move":{"does":[{"summon":"%s"}]}}]}'
)
const BEYOND: String = '{"name":"N","stats":[],"classes":[],"race":{},"modifiers":{},%s}'
const XFDF: String = '<xfdf><field name="CharacterName"><value>N</value></field>%s</xfdf>'

var _misses: int = 0


func _initialize() -> void:
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if arguments:
		_read(arguments[0])
		quit()
		return
	print("| File | Outcome | Seconds | Peak MB |\n| --- | --- | --- | --- |")
	var long: String = "x".repeat(76)
	var misnamed: Callable = func(number: int) -> String:
		return (FOE % [number, "sky", "dodge", long + "y"]).replace('"id":"f', '"id":"' + long)
	_mod("zeros", "[%s0]" % "0,".repeat(BYTES / 2))
	_mod("zeros, under the limit on values", "[%s0]" % "0,".repeat(490_000))
	_mod("nested objects", '[{"id":"a","habits":[%s0]}]' % '{"a":{"a":{"a":0}}},'.repeat(120_000))
	_mod("one long text", '[{"id":"a","name":"%s"}]' % "x".repeat(BYTES))
	_mod("errors among spaces", "[%s0]" % ("0," + " ".repeat(BYTES / 200)).repeat(200))
	_mod("10,000 foes", _list(_foe.bind("sky", "dodge"), 10_000))
	_mod("10,000 foes among spaces", _list(_foe.bind("sky", "dodge"), 10_000, BYTES / 10_000))
	_mod("10,000 unknown places", _list(_foe.bind("nowhere", "dodge"), 10_000))
	_mod("10,000 unknown channels", _list(_foe.bind("sky", "nothing"), 10_000))
	_mod("10,000 long names misspelt", _list(misnamed, 10_000))

	_file("zeros", '{"kind":"starmarch-character","data":[%s0]}' % "0,".repeat(BYTES / 2))
	for kind: String in ["character", "campaign"]:
		var head: String = '{"kind":"starmarch-%s","format_version":1,"data":[%%s0]}' % kind
		_file("nested objects in a " + kind, head % '{"a":{"a":{"a":0}}},'.repeat(245_000))
	var item: String = '{"definition":{"name":"Thing of some kind"}},'
	_file("300,000 items", BEYOND % ('"inventory":[%s{}]' % item.repeat(300_000)))
	_file("one long note", BEYOND % ('"notes":{"backstory":"%s"}' % "<b>x".repeat(BYTES / 4)))
	_file("millions of form fields", XFDF % '<field name="a"/><b></b>'.repeat(BYTES / 24))
	var outer: String = '<field name="%s">%%s</field>' % "x".repeat(BYTES / 2)
	_file("fields inside a long name", XFDF % (outer % "<a></a>".repeat(BYTES / 14)))
	DirAccess.remove_absolute(MOD)
	DirAccess.remove_absolute(FILE)
	quit(mini(_misses, 1))


func _foe(number: int, place: String, channel: String) -> String:
	return FOE % [number, place, channel, "f%d" % number]


func _list(entry: Callable, count: int, spaces: int = 0) -> String:
	return "[%s]" % ("," + " ".repeat(spaces)).join(range(count).map(entry))


## The Mods screen, with the mod switched off.
func _mod(title: String, foes: String) -> void:
	DirAccess.make_dir_recursive_absolute(MOD.get_base_dir())
	var zip: ZIPPacker = ZIPPacker.new()
	zip.open(MOD)
	for file: Array in [["source.json", '{"id":"m","name":"M"}'], ["battle/foes.json", foes]]:
		zip.start_file(file[0])
		zip.write_file(file[1].to_utf8_buffer())
		zip.close_file()
	zip.close()
	_measure("Mod: " + title, "mod")


func _file(title: String, text: String) -> void:
	var file: FileAccess = FileAccess.open(FILE, FileAccess.WRITE)
	file.store_string(text)
	file.close()
	_measure("Import: " + title, "campaign" if "campaign" in title else "character")


## Each file is read by a new process, so that none can reuse memory that an earlier one freed.
func _measure(title: String, kind: String) -> void:
	var output: Array = []
	var project: String = ProjectSettings.globalize_path("res://")
	var script: String = get_script().resource_path
	var arguments: Array[String] = ["--headless", "--path", project, "--script", script, "--", kind]
	OS.execute(OS.get_executable_path(), arguments, output)
	var last_line: String = output[0].strip_edges().rsplit("\n", true, 1)[-1]
	var result: Array = JSON.parse_string(last_line) if last_line.begins_with("[") else CRASH
	_misses += int(not (result[1] <= MOST_SECONDS and result[2] <= MOST_MEGABYTES))
	print("| %s | %s | %.2f | %.0f |" % ([title] + result))


## Prints the outcome, the seconds and the peak memory of the whole process.
func _read(kind: String) -> void:
	TabletopSheet.new()
	var screen: ModsScreen = load("res://scenes/mods/Mods.tscn").instantiate()
	var started: int = Time.get_ticks_usec()
	var was_read: bool
	match kind:
		"mod":
			root.add_child(screen)
			var is_ours: Callable = func(card: Button) -> bool:
				return card.accessibility_name == "M · off"
			was_read = screen.get_node("%Cards").get_children().any(is_ours)
		"campaign":
			was_read = SaveStore.open("user://limits").import_from(FILE, "a").ok
		"character":
			was_read = TabletopSheet.import_file(FILE).ok
	var seconds: float = (Time.get_ticks_usec() - started) / 1e6
	screen.free()
	print(JSON.stringify(["read" if was_read else "refused", seconds, Memory.peak_megabytes()]))
