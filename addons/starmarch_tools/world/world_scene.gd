@tool
extends "../layout/layout_scene.gd"
## A hand-laid world.

const Crossing := preload("crossing.gd")
const Island := preload("island.gd")
const Ore := preload("ore.gd")
const Patch := preload("patch.gd")
const Patrol := preload("patrol.gd")
const Road := preload("road.gd")
const Ship := preload("ship.gd")
const Site := preload("site.gd")

## The script of each list's nodes. Where they overlap, a click picks the later one.
const LISTS: Dictionary[String, Script] = {
	"islands": Island,
	"roads": Road,
	"crossings": Crossing,
	"patches": Patch,
	"ore": Ore,
	"sites": Site,
	"patrols": Patrol,
}
const NEW_ISLAND: Array = [
	[260, 0], [190, 130], [0, 180], [-190, 130], [-260, 0], [-190, -130], [0, -180], [190, -130]
]
const NEW_LINE: Array = [[-130, 0], [130, 0]]
const NEW_ROUND: Array = [[-130, -70], [130, -70], [130, 70], [-130, 70]]
const NEW_RADIUS: int = 60

## The kind of planet, which gives it its look, its ore, its hazard and its usual guards.
@export var planet: String = ""
## How far out it lies. Danger 1 is within two leagues of the start, and each level is two more.
@export_range(1, 8) var danger: int = 1


func _validate_property(property: Dictionary) -> void:
	if property.name == "planet":
		Pieces.offer_ids(property, "planets")


func build(entry: Dictionary) -> void:
	planet = str(entry.get("planet", ""))
	danger = Pieces.number(entry.get("danger", 1))
	for field: String in LISTS:
		var group: Node2D = add_group(field.capitalize())
		var is_of_lines: bool = field in ["islands", "roads"]
		for item: Variant in (Pieces.list if is_of_lines else Pieces.records).call(entry.get(field)):
			var piece: Node2D = LISTS[field].new().read(item)
			var parent: Node2D = _site_within(piece) if piece is Patrol else null
			if parent:
				piece.position -= parent.position
			own(piece, parent if parent else group)
	own(Ship.new().read(entry.get("landing")), self)


func to_fields() -> Dictionary:
	var ships: Array[Node] = pieces(Ship)
	var fields: Dictionary = {
		"planet": planet, "danger": danger, "landing": ships[0].write() if ships else null
	}
	for field: String in LISTS:
		fields[field] = pieces(LISTS[field]).map(func(piece: Node) -> Variant: return piece.write())
	return fields


func problems() -> Array[String]:
	var found: Array[String] = []
	if pieces(Ship).size() != 1:
		found.append("A world has one Ship, and this scene has %d." % pieces(Ship).size())
	for node: Node in find_children("*", "Node2D"):
		if node.owner == self and node.get_script() == null and node.get_class() != "Node2D":
			found.append("%s is not from the palette, so the game won't have it." % node.name)
	return found


func scenario() -> Dictionary:
	return landing_on(workspace.full_id(kind, entry_id))


static func landing_on(world: String) -> Dictionary:
	return {"world": world, "companions": 3}


func offers() -> Dictionary[String, Array]:
	var ground: Array = [
		_piece("Island", "Polygon2D", "Drag its corners to shape it.", Island, NEW_ISLAND),
		_crossing("bridge", "CurveLinear"),
		_crossing("causeway", "CurveConstant"),
		_crossing("stones", "GuiTabMenuHl"),
		_piece("Road", "Line2D", "It is only scenery.", Road, [[-130, 0], [0, 40], [130, 0]]),
		_patch("wood", ["figure", "tree_rime", 0.9], "It hides the party from patrols."),
		_patch("height", ["feature", "boulder", 1.0], "It can't be climbed or seen through."),
		_patch("hazard", ["feature", "fire", 1.0], "A patch of this kind of planet's hazard."),
		_piece("Rock", ["figure", "ore_rock", 2.0], "Ore to mine.", Ore, {}),
		_piece("Seam", ["figure", "ore_seam", 0.8], "A rich seam.", Ore, {"is_seam": true}),
		_piece("Ship", ["figure", "ship_player", 0.45], "Where the party lands.", Ship, null),
	]
	var patrols: Array = [offer("Any guard", "Path2D", "One of its site's guards.", _new_patrol)]
	return {
		"Ground": ground,
		"Sites": offer_each("sites", "site", _new_site),
		"Foes": patrols + offer_each("foes", "foe", _new_patrol),
	}


## A foe that is dropped on a site joins its guards, and a second ship moves the first.
func add_piece(piece: Node2D, place: Variant = null) -> void:
	var site: Site = _site_at(place) if place != null and piece is Patrol and piece.foes else null
	if site:
		_change("Add a guard", site, "foes", Pieces.ids(site.foes + piece.foes))
	elif piece is Ship and pieces(Ship):
		var ship: Ship = pieces(Ship)[0]
		_change("Move the ship", ship, "position", ship.position if place == null else place.round())
	else:
		super(piece, place)
		return
	piece.free()


func _change(action: String, node: Node2D, property: StringName, value: Variant) -> void:
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, self)
	history.add_do_property(node, property, value)
	history.add_undo_property(node, property, node.get(property))
	history.commit_action()
	select(node)


func _site_at(point: Vector2) -> Site:
	for site: Site in pieces(Site):
		if Site.AREA.has_point(Pieces.transform_of(site).affine_inverse() * point):
			return site
	return null


## A patrol that goes round a site is put under it, so that the two move together.
func _site_within(patrol: Patrol) -> Site:
	for site: Site in pieces(Site):
		var place: Vector2 = site.position - patrol.position
		if patrol.closed and Geometry2D.is_point_in_polygon(place, patrol.points):
			return site
	return null


func _piece(label: String, icon: Variant, hint: String, type: Script, item: Variant) -> Dictionary:
	return offer(label, icon, hint, func() -> Node2D: return type.new().read(item))


func _crossing(material_id: String, icon: String) -> Dictionary:
	var item: Dictionary = {"kind": material_id, "path": NEW_LINE}
	return _piece(material_id.capitalize(), icon, "Drag its ends onto two islands.", Crossing, item)


func _patch(cover: String, icon: Array, hint: String) -> Dictionary:
	var item: Dictionary = {"kind": cover, "radius": NEW_RADIUS}
	return _piece(cover.capitalize(), icon, hint, Patch, item)


func _new_site(id: String) -> Node2D:
	return Site.new().read({"site": id})


func _new_patrol(foe: String = "") -> Node2D:
	return Patrol.new().read({"path": NEW_ROUND, "is_loop": true, "foes": [foe]})


func _make_preview() -> Node2D:
	return WorldPreview.new()


func _show(entry: Dictionary) -> Array:
	return preview.show_entry(workspace.workshop, entry)


func _parent_for(piece: Node2D) -> Node:
	var field: Variant = LISTS.find_key(piece.get_script())
	var group: Node = get_node_or_null(field.capitalize()) if field else null
	return group if group else self
