//! Converts the SRD's monsters.

use serde_json::{Value, json};

use super::{elements, entry, fields, id, join_non_empty, plain_text};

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
        join_non_empty(
            ", ",
            fields(object)
                .map(|(name, amount)| format!("{} {}", name.replace('_', " "), plain_text(amount))),
        )
    };
    let named = |key: &str| {
        join_non_empty(
            ", ",
            elements(&monster[key]).map(|record| plain_text(record.get("name").unwrap_or(record))),
        )
    };
    let bonus = |proficiency: &Value| {
        format!(
            "{} +{}",
            plain_text(&proficiency["proficiency"]["name"]).replace("Skill: ", ""),
            proficiency["value"]
        )
    };
    let facts = [
        (
            "Proficiencies",
            join_non_empty(", ", elements(&monster["proficiencies"]).map(bonus)),
        ),
        ("Vulnerable to", named("damage_vulnerabilities")),
        ("Resists", named("damage_resistances")),
        (
            "Immune to",
            join_non_empty(
                "; ",
                [named("damage_immunities"), named("condition_immunities")],
            ),
        ),
        ("Senses", measures(&monster["senses"])),
        ("Languages", plain_text(&monster["languages"])),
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
            "text": join_non_empty("\n", facts.into_iter().filter(|(_, fact)| !fact.is_empty()).map(|(label, fact)| format!("{label}: {fact}"))),
            "note": format!("{} {} · challenge {challenge}", plain_text(&monster["size"]), plain_text(&monster["type"])),
            "armor_class": monster["armor_class"][0]["value"],
            "hit_points": monster["hit_points"],
            "speed": measures(&monster["speed"]),
            "scores": Value::from_iter(SCORES.map(|score| (&score[..3], monster[score].clone()))),
            "traits": Vec::from_iter(lists.into_iter().flat_map(|(key, suffix)| elements(&monster[key]).map(move |action| creature_action(action, suffix)))),
        }),
    )
}

fn creature_action(action: &Value, suffix: &str) -> Value {
    // When the damage is a choice, the first option is rolled and the text describes the rest.
    let parts = elements(&action["damage"])
        .map(|damage| damage["from"]["options"].get(0).unwrap_or(damage));
    let dice = parts
        .filter(|damage| damage["damage_dice"].is_string())
        .map(|damage| {
            format!(
                "({})[{}]",
                plain_text(&damage["damage_dice"]),
                id(&damage["damage_type"])
            )
        });
    json!({"name": plain_text(&action["name"]) + suffix, "text": plain_text(&action["desc"]), "attack": action["attack_bonus"], "damage": join_non_empty(" + ", dice)})
}
