//! Puts the entries of a person's history into words.

use kernel::text;
use kernel::text::Text;

use crate::common::tables::Table;
use crate::content::{Catalogue, PeopleContent};
use crate::state::{Absence, HistoryEntry};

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
            Self::Took(id) => text!("Took the perk {perk}.", perk = people.perks.name_of(id)),
            Self::Tied { tie, with } => text!(
                "With {other}: {tie}.",
                tie = people.ties.name_of(tie),
                other = Text::verbatim(with)
            ),
            Self::Untied(with) => {
                text!("Let things go with {other}.", other = Text::verbatim(with))
            }
            Self::Went(Absence::Captive) => text!("Was taken prisoner."),
            Self::Went(Absence::Departed) => text!("Left the company."),
            Self::Went(Absence::Dead) => text!("Died."),
            Self::Freed => text!("Was brought out of prison."),
            Self::Lost(name, absence) => match absence {
                Absence::Captive => text!("Saw {other} taken."),
                Absence::Departed => text!("Watched {other} go."),
                Absence::Dead => text!("Buried {other}."),
            }
            .with("other", Text::verbatim(name)),
            Self::Made(id) => text!("Made: {item}.", item = people.items.name_of(id)),
        }
    }
}
