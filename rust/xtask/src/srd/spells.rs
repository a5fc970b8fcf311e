//! Converts the SRD's spells.

use serde_json::{Value, json};

use super::{each, entry, id, ids, joined, pairs, words};

/// Converts one spell.
pub fn convert(spell: &Value) -> Value {
    let damage = &spell["damage"];
    let material = Some(words(&spell["material"]))
        .filter(|material| !material.is_empty())
        .map(|material| format!("({material})"));
    let components = joined(", ", each(&spell["components"]).map(words));
    entry(
        spell,
        json!({
            "text": joined("\n", [words(&spell["desc"]), words(&spell["higher_level"])]),
            "level": spell["level"],
            "school": id(&spell["school"]),
            "time": spell["casting_time"],
            "range": spell["range"],
            "components": joined(" ", [components].into_iter().chain(material)),
            "duration": spell["duration"],
            "is_ritual": spell["ritual"],
            "needs_concentration": spell["concentration"],
            "classes": ids(&spell["classes"]),
            "is_attack": spell["attack_type"].is_string(),
            "save": id(&spell["dc"]["dc_type"]),
            "damage_type": id(&damage["damage_type"]),
            "damage": steps(damage.get("damage_at_slot_level").unwrap_or(&damage["damage_at_character_level"])),
            "healing": steps(&spell["heal_at_slot_level"]),
        }),
    )
}

fn steps(by_level: &Value) -> Vec<(u8, String)> {
    let mut steps = Vec::from_iter(pairs(by_level).filter_map(|(level, dice)| {
        Some((
            level.parse().ok()?,
            words(dice).replace("MOD", "{casting_mod}"),
        ))
    }));
    steps.sort();
    steps
}
