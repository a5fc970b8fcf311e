//! The events that happen to one person, and the ones that their history keeps.

use serde::{Deserialize, Serialize};

use super::{Ailment, Assignment, Item, Person, SkillProgress};
use crate::common::tables::{Pool, Skill};
use crate::content::{AilmentId, ItemId, Milestone, RiteId, TechniqueId, TraitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PersonEvent {
    Strain(Pool, i64),
    Afflicted(AilmentId, Ailment),
    /// An ailment moved on, or for `None` ended.
    Mended(AilmentId, Option<Ailment>),
    TraitGained(TraitId),
    TraitLost(TraitId),
    Trained(Skill, SkillProgress),
    TechniqueFound(TechniqueId),
    TechniqueUsed(TechniqueId),
    RiteUses(RiteId, u8),
    Gained(Item),
    /// The item in this place became this, or for `None` left the pack.
    Item(usize, Option<Item>),
    Assigned(Assignment),
    Passed(Milestone),
    Recorded(u64, HistoryEntry),
}

/// Definitions appear by id, and planets by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HistoryEntry {
    Joined,
    Conquered(String),
    Collapsed,
    Injured(AilmentId),
    Healed(AilmentId),
    Scarred { injury: AilmentId, scar: TraitId },
    Became(TraitId),
    Outgrew(TraitId),
    Turned { from: TraitId, into: TraitId },
    Ranked(Skill, u32),
    BrokeThrough(Skill),
    Made(ItemId),
    Proved(TechniqueId),
    Found(TechniqueId),
}

impl Person {
    pub(in crate::state) fn apply(&mut self, event: &PersonEvent) {
        match event.clone() {
            PersonEvent::Strain(pool, strain) => _ = self.strain.insert(pool, strain),
            PersonEvent::Afflicted(id, ailment) | PersonEvent::Mended(id, Some(ailment)) => {
                _ = self.ailments.insert(id, ailment);
            }
            PersonEvent::Mended(id, None) => _ = self.ailments.remove(&id),
            PersonEvent::TraitGained(id) => _ = self.traits.insert(id),
            PersonEvent::TraitLost(id) => _ = self.traits.remove(&id),
            PersonEvent::Trained(skill, progress) => _ = self.skills.insert(skill, progress),
            PersonEvent::TechniqueFound(id) => _ = self.techniques.insert(id, 0),
            PersonEvent::TechniqueUsed(id) => *self.techniques.entry(id).or_default() += 1,
            PersonEvent::RiteUses(id, used) => _ = self.rites_used.insert(id, used),
            PersonEvent::Gained(item) => self.gear.push(item),
            PersonEvent::Item(index, item) if index < self.gear.len() => {
                _ = self.gear.splice(index..=index, item);
            }
            PersonEvent::Item(..) => {}
            PersonEvent::Assigned(assignment) => self.assignment = assignment,
            PersonEvent::Passed(milestone) => *self.milestones.entry(milestone).or_default() += 1,
            PersonEvent::Recorded(day, entry) => self.history.push((day, entry)),
        }
    }
}

impl PersonEvent {
    /// Whether any channel could have a new value because of it.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(in crate::state) fn changes_stats(&self, person: &Person) -> bool {
        match self {
            Self::Trained(skill, progress) => {
                progress.rank() != person.skill_progress(*skill).rank()
            }
            Self::Strain(..)
            | Self::Mended(_, Some(_))
            | Self::RiteUses(..)
            | Self::TechniqueFound(_)
            | Self::TechniqueUsed(_)
            | Self::Passed(_)
            | Self::Recorded(..) => false,
            Self::Afflicted(..)
            | Self::Mended(_, None)
            | Self::TraitGained(_)
            | Self::TraitLost(_)
            | Self::Gained(_)
            | Self::Item(..)
            | Self::Assigned(_) => true,
        }
    }
}
