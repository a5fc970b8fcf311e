//! An actor's senses, resistances and immunities.

use super::actor_stats::ActorStats;
use super::document::system;
use crate::interchange::foundry_keys::DEFENCE_LISTS;
use crate::interchange::import::imported_character::ImportedCharacter;
use crate::interchange::lenient::{children, string_of};
use crate::interchange::vocabulary::{DAMAGE_TYPES, SENSES};

/// Adds the actor's senses and defences to `imported`.
pub(crate) fn read_into(stats: &ActorStats, imported: &mut ImportedCharacter) {
    let stored = system(stats.actor);
    for sense in SENSES {
        let path = format!("attributes.senses.{sense}");
        let range = stats.exact_number(&path).or(stats.race_value(&path));
        imported
            .senses
            .extend(range.map(|range| (sense, stats.feet("senses", range))));
    }
    let special = string_of(&stored["attributes"]["senses"]["special"]);
    imported
        .unmatched
        .extend((!special.is_empty()).then(|| ("Special senses".into(), special)));
    for (key, kind) in DEFENCE_LISTS {
        let list = &stored["traits"][key];
        let yields_to_magic = children(&list["bypasses"]).any(|bypass| bypass == "mgc");
        let ours = |key: String| match key.as_str() {
            "diseased" => "disease".into(),
            physical if yields_to_magic && DAMAGE_TYPES[..3].contains(&physical) => {
                format!("nonmagical {physical}")
            }
            _ => key,
        };
        let added = stats
            .additions
            .iter()
            .filter(|(list, _)| *list == key)
            .map(|(_, against)| against.clone());
        let custom = string_of(&list["custom"]);
        let all = children(&list["value"])
            .map(string_of)
            .chain(added)
            .map(ours)
            .chain(custom.split(';').map(String::from));
        imported.defences.extend(all.map(|against| (kind, against)));
    }
}
