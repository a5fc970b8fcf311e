//! The events that happen to one person, and the ones that their history keeps.

use kernel::text;
use kernel::text::Text;

use serde::{Deserialize, Serialize};

use super::{Ailment, Item, Person, Track};
use crate::content::{Catalogue, Milestone, People};
use crate::people::Assignment;
use crate::tables::{Pool, Skill, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Strain(Pool, i64),
    Afflicted(String, Ailment),
    /// An ailment moved on, or for `None` ended.
    Mended(String, Option<Ailment>),
    TraitGained(String),
    TraitLost(String),
    Trained(Skill, Track),
    TechniqueFound(String),
    TechniqueUsed(String),
    RiteUses(String, u8),
    Gained(Item),
    /// The item in this place became this, or for `None` left the pack.
    Item(usize, Option<Item>),
    Assigned(Assignment),
    Passed(Milestone),
    Recorded(u64, Deed),
}

/// Definitions appear by id, and planets by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Joined,
    Conquered(String),
    Collapsed,
    Injured(String),
    Healed(String),
    Scarred { injury: String, scar: String },
    Became(String),
    Outgrew(String),
    Turned { from: String, into: String },
    Ranked(Skill, u32),
    BrokeThrough(Skill),
    Made(String),
    Proved(String),
    Found(String),
}

impl Person {
    pub(crate) fn apply(&mut self, change: &Change) {
        match change.clone() {
            Change::Strain(pool, strain) => _ = self.strain.insert(pool, strain),
            Change::Afflicted(id, ailment) | Change::Mended(id, Some(ailment)) => {
                _ = self.ailments.insert(id, ailment);
            }
            Change::Mended(id, None) => _ = self.ailments.remove(&id),
            Change::TraitGained(id) => _ = self.traits.insert(id),
            Change::TraitLost(id) => _ = self.traits.remove(&id),
            Change::Trained(skill, track) => _ = self.skills.insert(skill, track),
            Change::TechniqueFound(id) => _ = self.techniques.insert(id, 0),
            Change::TechniqueUsed(id) => *self.techniques.entry(id).or_default() += 1,
            Change::RiteUses(id, used) => _ = self.rites_used.insert(id, used),
            Change::Gained(item) => self.gear.push(item),
            Change::Item(place, item) if place < self.gear.len() => {
                _ = self.gear.splice(place..=place, item);
            }
            Change::Item(..) => {}
            Change::Assigned(assignment) => self.assignment = assignment,
            Change::Passed(milestone) => *self.milestones.entry(milestone).or_default() += 1,
            Change::Recorded(day, deed) => self.history.push((day, deed)),
        }
    }
}

impl Change {
    /// Whether any channel could have a new value because of it.
    pub(crate) fn moves_channels(&self, person: &Person) -> bool {
        match self {
            Self::Trained(skill, track) => track.rank() != person.track(*skill).rank(),
            Self::Strain(..)
            | Self::Mended(_, Some(_))
            | Self::RiteUses(..)
            | Self::TechniqueFound(_)
            | Self::TechniqueUsed(_)
            | Self::Passed(_)
            | Self::Recorded(..) => false,
            _ => true,
        }
    }
}

impl Deed {
    pub fn text(&self, people: &People) -> Text {
        let (ailment, mark) = (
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
                scar = mark(scar)
            ),
            Self::Became(id) => text!("Now {mark}.", mark = mark(id)),
            Self::Outgrew(id) => text!("No longer {mark}.", mark = mark(id)),
            Self::Turned { from, into } => text!(
                "{from} turned to {into}.",
                from = mark(from),
                into = mark(into)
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
