//! Reads a world or an arena from a scene's nodes, before it has been written to its file.

use campaign::content::Content;
use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::boundary;

/// Reads `entry`, whose ids are as the mod `mod_id` writes them. Returns `None` if it is not a `T`.
pub fn read<T: DeserializeOwned>(content: &Content, mod_id: &str, entry: &Variant) -> Option<T> {
    let mut entry = boundary::to_json(entry);
    resolve(content, mod_id, "", &mut entry);
    serde_json::from_value(entry).ok()
}

/// Returns the id that the rules know an entry by, when a field of this name refers to it.
pub fn full_id(content: &Content, mod_id: &str, field: &str, id: &str) -> String {
    let (own, battle) = (format!("{mod_id}:{id}"), &content.battle);
    let own = own.as_str();
    let is_own = match field {
        "id" => !mod_id.is_empty(),
        "planet" => content.planet_kinds.iter().any(|kind| kind.id == own),
        "site" => content.sites.iter().any(|site| site.id == own),
        "foe" | "foes" => battle.foes.iter().any(|foe| foe.id == own),
        "feature" => battle.features.iter().any(|feature| feature.id == own),
        "arena" => battle.arenas.iter().any(|arena| arena.id == own),
        "backdrop" => battle.backdrops.iter().any(|scenery| scenery.id == own),
        "objective" => battle.objectives.iter().any(|goal| goal.id == own),
        _ => return id.to_owned(),
    };
    let bare = id.rsplit_once("starmarch:").map_or(id, |(_, bare)| bare);
    if is_own { own } else { bare }.to_owned()
}

fn resolve(content: &Content, mod_id: &str, field: &str, value: &mut Value) {
    match value {
        Value::String(id) => *id = full_id(content, mod_id, field, id),
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| resolve(content, mod_id, field, item)),
        Value::Object(fields) => {
            fields.retain(|name, value| !value.is_null() && name != "$schema");
            fields
                .iter_mut()
                .for_each(|(name, value)| resolve(content, mod_id, name, value));
        }
        _ => {}
    }
}
