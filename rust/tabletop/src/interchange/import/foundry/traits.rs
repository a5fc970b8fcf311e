//! An actor's senses, resistances and immunities.

use super::actor_stats::Affected;
use super::document::system;
use crate::interchange::foundry_keys::LISTS;
use crate::interchange::import::imported_character::Transcript;
use crate::interchange::lenient::{each, words};
use crate::interchange::vocabulary::{DAMAGE_TYPES, SENSES};

pub fn fill(own: &Affected, transcript: &mut Transcript) {
    let stored = system(own.actor);
    for sense in SENSES {
        let path = format!("attributes.senses.{sense}");
        let range = own.exact(&path).or(own.of_the_race(&path));
        transcript
            .senses
            .extend(range.map(|it| (sense, own.feet("senses", it))));
    }
    let special = words(&stored["attributes"]["senses"]["special"]);
    transcript
        .unmatched
        .extend((!special.is_empty()).then(|| ("Special senses".into(), special)));
    for (key, kind) in LISTS {
        let list = &stored["traits"][key];
        let yields_to_magic = each(&list["bypasses"]).any(|it| it == "mgc");
        let ours = |key: String| match key.as_str() {
            "diseased" => "disease".into(),
            it if yields_to_magic && DAMAGE_TYPES[..3].contains(&it) => format!("nonmagical {it}"),
            _ => key,
        };
        let added = own
            .additions
            .iter()
            .filter(|(list, _)| *list == key)
            .map(|(_, it)| it.clone());
        let custom = words(&list["custom"]);
        let all = each(&list["value"])
            .map(words)
            .chain(added)
            .map(ours)
            .chain(custom.split(';').map(String::from));
        transcript.defences.extend(all.map(|it| (kind, it)));
    }
}
