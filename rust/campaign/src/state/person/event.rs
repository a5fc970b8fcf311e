//! The events that happen to one person, and the ones that their history keeps.

use serde::{Deserialize, Serialize};

use super::{Ailment, Assignment, Item, Person, Track};
use crate::common::tables::{Pool, Skill};
use crate::content::Milestone;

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
    pub(in crate::state) fn apply(&mut self, change: &Change) {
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
    pub(in crate::state) fn moves_channels(&self, person: &Person) -> bool {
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
