//! What a player has set by hand on D&D Beyond.

use std::collections::BTreeMap;

use serde_json::Value;

use super::by_id;
use crate::interchange::import::imported_character::ImportedCharacter;
use crate::interchange::lenient::{children, html_as_text, number, string_of};
use crate::interchange::vocabulary::{SENSES, SKILLS, SPEEDS};

/// D&D Beyond's id for each of `SKILLS`.
const SKILL_IDS: [i64; 18] = [
    3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15,
];

/// The kinds of movement, in the order of their ids.
const MOVEMENTS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];

// The kinds of `characterValues`.
const ARMOR_CLASS: i64 = 1;

const ARMOR_BONUSES: [i64; 2] = [2, 3];

const SKILL_BONUSES: [i64; 2] = [24, 25];

/// A skill's training: 1 is none, 2 is half, 3 is proficiency and 4 is expertise.
const SKILL_TRAINING: i64 = 26;

/// Adds the player's own adjustments to `imported`.
pub(crate) fn read_into(data: &Value, imported: &mut ImportedCharacter) {
    let items =
        BTreeMap::from_iter(children(&data["inventory"]).filter_map(|item| {
            Some((number(&item["id"])?, string_of(&item["definition"]["name"])))
        }));
    let mut others = Vec::new();
    for setting in children(&data["characterValues"]).filter(|setting| !setting["value"].is_null())
    {
        let (kind, target) = (
            number(&setting["typeId"]).unwrap_or(0),
            number(&setting["valueId"]),
        );
        let skill = SKILLS
            .iter()
            .zip(SKILL_IDS)
            .find(|(_, id)| Some(*id) == target)
            .map(|((id, ..), _)| *id);
        match (number(&setting["value"]), skill) {
            (Some(value), _) if kind == ARMOR_CLASS => {
                imported.stated_numbers.push(("armor_class".into(), value))
            }
            (Some(value), _) if ARMOR_BONUSES.contains(&kind) => {
                imported.bonuses.push(("armor_class".into(), value))
            }
            (Some(value), Some(id)) if SKILL_BONUSES.contains(&kind) => {
                imported.bonuses.push((id.into(), value))
            }
            (Some(value), Some(id)) if kind == SKILL_TRAINING && value != 2 => {
                imported.trainings.retain(|(other, _)| other != id);
                imported.trainings.push((id.into(), value - 2));
            }
            _ => {
                let about = target
                    .and_then(|id| items.get(&id).cloned())
                    .unwrap_or(format!("Setting {kind}"));
                others.push(format!("{about}: {}", setting["value"]));
            }
        }
    }
    for speed in children(&data["customSpeeds"]).filter(|speed| !speed["distance"].is_null()) {
        let (movement, feet) = (
            by_id(&MOVEMENTS, &speed["movementId"]),
            number(&speed["distance"]),
        );
        match SPEEDS
            .iter()
            .find(|(_, key)| Some(key) == movement)
            .zip(feet)
        {
            Some(((id, _), feet)) => imported.stated_numbers.push(((*id).into(), feet)),
            None if movement == Some(&"burrow") => imported.note_burrowing_speed(feet),
            None => others.push(format!(
                "Speed {}: {}",
                speed["movementId"], speed["distance"]
            )),
        }
    }
    for custom_sense in children(&data["customSenses"]).filter(|sense| !sense["distance"].is_null())
    {
        match by_id(&SENSES, &custom_sense["senseId"]).zip(number(&custom_sense["distance"])) {
            Some((sense, feet)) => imported.senses.push((sense, feet)),
            None => others.push(format!(
                "Sense {}: {}",
                custom_sense["senseId"], custom_sense["distance"]
            )),
        }
    }
    // What these ids stand for is on the site, and not in the file.
    others.extend(
        children(&data["customDefenseAdjustments"]).map(|adjustment| {
            format!(
                "Defence {}: {}",
                adjustment["adjustmentId"],
                string_of(&adjustment["source"])
            )
        }),
    );
    // An armour class that is set by hand already includes its bonuses.
    let is_set = imported
        .stated_numbers
        .iter()
        .any(|(id, _)| id == "armor_class");
    imported
        .bonuses
        .retain(|(id, _)| !(is_set && id == "armor_class"));
    imported.proficiencies.extend(
        children(&data["customProficiencies"]).map(|proficiency| string_of(&proficiency["name"])),
    );
    imported
        .unmatched
        .extend((!others.is_empty()).then(|| ("Other adjustments".into(), others.join("\n"))));
    imported
        .unmatched
        .extend(children(&data["customActions"]).map(|action| {
            (
                string_of(&action["name"]),
                html_as_text(&action["description"]),
            )
        }));
    imported
        .unmatched
        .extend(children(&data["creatures"]).map(|creature| {
            (
                string_of(&creature["definition"]["name"]),
                string_of(&creature["name"]),
            )
        }));
}
