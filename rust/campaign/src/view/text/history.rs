//! Puts the entries of a person's history into words.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::content::{Catalogue, PeopleContent};
use crate::state::HistoryEntry;

impl HistoryEntry {
    /// Returns the entry as a sentence.
    pub fn text(&self, people: &PeopleContent) -> Text {
        let (ailment, trait_name) = (
            |id| people.ailments.name_of(id),
            |id| people.traits.name_of(id),
        );
        match self {
            Self::Joined => text!("Came aboard."),
            Self::Conquered(planet) => text!("Took {planet}.", planet = Text::verbatim(planet)),
            Self::Collapsed => text!("Went down, and was carried off."),
            Self::Injured(id) => text!("Injured: {injury}.", injury = ailment(id)),
            Self::Healed(id) => text!("{injury} healed clean.", injury = ailment(id)),
            Self::Scarred { injury, scar } => text!(
                "{injury} healed into {scar}.",
                injury = ailment(injury),
                scar = trait_name(scar)
            ),
            Self::Became(id) => text!("Now {mark}.", mark = trait_name(id)),
            Self::Outgrew(id) => text!("No longer {mark}.", mark = trait_name(id)),
            Self::Turned { from, into } => text!(
                "{from} turned to {into}.",
                from = trait_name(from),
                into = trait_name(into)
            ),
            Self::Ranked(skill, rank) => text!(
                "Reached rank {rank} in {skill}.",
                rank = *rank,
                skill = skill.label()
            ),
            Self::BrokeThrough(skill) => text!("Broke through in {skill}.", skill = skill.label()),
            Self::Proved(id) => text!(
                "Proved {technique}.",
                technique = people.techniques.name_of(id)
            ),
            Self::Found(id) => text!(
                "Found a technique: {technique}.",
                technique = people.techniques.name_of(id)
            ),
            Self::Made(id) => text!("Made: {item}.", item = people.items.name_of(id)),
        }
    }
}
