@tool
extends RefCounted
## Finds the addon's pages and scene templates by their file names.

const ADDON: String = "res://addons/starmarch_tools"


## Loads each scene, in any of the addon's folders, whose name ends in `suffix`.
static func named(suffix: String) -> Array[PackedScene]:
	var scenes: Array[PackedScene] = []
	for folder: String in DirAccess.get_directories_at(ADDON):
		for file: String in DirAccess.get_files_at(ADDON.path_join(folder)):
			if file.ends_with(suffix + ".tscn"):
				scenes.append(load(ADDON.path_join(folder).path_join(file)))
	return scenes


## Reads a property of a scene's root, without the cost of making its nodes.
static func root_property(scene: PackedScene, property: StringName, default: Variant) -> Variant:
	var state: SceneState = scene.get_state()
	for index: int in state.get_node_property_count(0):
		if state.get_node_property_name(0, index) == property:
			return state.get_node_property_value(0, index)
	return default
