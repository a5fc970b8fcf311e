//! Converts the SRD's monsters.

use serde_json::{Value, json};

use super::{each, entry, id, joined, pairs, words};

const SCORES: [&str; 6] = [
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
];

/// Converts one monster.
pub fn convert(monster: &Value) -> Value {
    let measures = |object| {
        joined(
            ", ",
            pairs(object)
                .map(|(name, amount)| format!("{} {}", name.replace('_', " "), words(amount))),
        )
    };
    let named = |key: &str| {
        joined(
            ", ",
            each(&monster[key]).map(|record| words(record.get("name").unwrap_or(record))),
        )
    };
    let bonus = |proficiency: &Value| {
        format!(
            "{} +{}",
            words(&proficiency["proficiency"]["name"]).replace("Skill: ", ""),
            proficiency["value"]
        )
    };
    let facts = [
        (
            "Proficiencies",
            joined(", ", each(&monster["proficiencies"]).map(bonus)),
        ),
        ("Vulnerable to", named("damage_vulnerabilities")),
        ("Resists", named("damage_resistances")),
        (
            "Immune to",
            joined(
                "; ",
                [named("damage_immunities"), named("condition_immunities")],
            ),
        ),
        ("Senses", measures(&monster["senses"])),
        ("Languages", words(&monster["languages"])),
    ];
    let challenge = match monster["challenge_rating"].as_f64().unwrap_or_default() {
        part if part > 0.0 && part < 1.0 => format!("1/{}", 1.0 / part),
        whole => whole.to_string(),
    };
    let lists = [
        ("special_abilities", ""),
        ("actions", ""),
        ("reactions", " (reaction)"),
        ("legendary_actions", " (legendary)"),
    ];
    entry(
        monster,
        json!({
            "text": joined("\n", facts.into_iter().filter(|(_, fact)| !fact.is_empty()).map(|(label, fact)| format!("{label}: {fact}"))),
            "note": format!("{} {} · challenge {challenge}", words(&monster["size"]), words(&monster["type"])),
            "armor_class": monster["armor_class"][0]["value"],
            "hit_points": monster["hit_points"],
            "speed": measures(&monster["speed"]),
            "scores": Value::from_iter(SCORES.map(|score| (&score[..3], monster[score].clone()))),
            "traits": Vec::from_iter(lists.into_iter().flat_map(|(key, suffix)| each(&monster[key]).map(move |action| deed(action, suffix)))),
        }),
    )
}

fn deed(action: &Value, suffix: &str) -> Value {
    // When the damage is a choice, the first option is rolled and the text describes the rest.
    let parts =
        each(&action["damage"]).map(|damage| damage["from"]["options"].get(0).unwrap_or(damage));
    let dice = parts
        .filter(|damage| damage["damage_dice"].is_string())
        .map(|damage| {
            format!(
                "({})[{}]",
                words(&damage["damage_dice"]),
                id(&damage["damage_type"])
            )
        });
    json!({"name": words(&action["name"]) + suffix, "text": words(&action["desc"]), "attack": action["attack_bonus"], "damage": joined(" + ", dice)})
}
