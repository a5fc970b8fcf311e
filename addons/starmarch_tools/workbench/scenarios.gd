@tool
extends RefCounted
## The scenario that shows off an entry, for the kinds whose tools don't give their own.

const Workspace := preload("../workspace.gd")

const SINGLE_KEYS: Dictionary[String, String] = {
	"planets": "planet", "events": "event", "ships": "ship"
}
const BATTLE_KEYS: Dictionary[String, String] = {"arenas": "arena", "objectives": "objective"}
const LIST_KINDS: Array[String] = ["foes", "items"]
const ORE_TO_BUILD_WITH: int = 1000


static func usual(workspace: Workspace, kind: String, id: String) -> Dictionary:
	var full_id: String = workspace.full_id(kind, id)
	if kind in SINGLE_KEYS:
		return {SINGLE_KEYS[kind]: full_id}
	if kind in BATTLE_KEYS:
		return {BATTLE_KEYS[kind]: full_id, "foes": workspace.workshop.ids("foes").slice(0, 2)}
	if kind in LIST_KINDS:
		return {kind: [full_id]}
	return {"ore": ORE_TO_BUILD_WITH} if kind == "structures" else {}
