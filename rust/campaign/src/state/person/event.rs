//! The events that happen to one person, and the ones that their history keeps.

use serde::{Deserialize, Serialize};

use super::{Absence, Ailment, Assignment, Item, Person, SkillProgress};
use crate::common::board::Cell;
use crate::common::tables::{MAX_TECHNIQUES, Pool, Skill};
use crate::content::{AilmentId, ItemId, Milestone, PerkId, RiteId, TechniqueId, TieId, TraitId};

/// Something that happened to one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PersonEvent {
    /// A pool is now this far from its best value.
    Strain(Pool, i64),
    /// They gained an ailment.
    Afflicted(AilmentId, Ailment),
    /// An ailment's remaining time or tending changed, or for `None` it ended.
    Mended(AilmentId, Option<Ailment>),
    /// They gained a trait.
    TraitGained(TraitId),
    /// They lost a trait.
    TraitLost(TraitId),
    /// A skill's progress became this.
    Trained(Skill, SkillProgress),
    /// They learned a technique.
    TechniqueFound(TechniqueId),
    /// They used an unproved technique in battle.
    TechniqueUsed(TechniqueId),
    /// These became the techniques that they bring to battle.
    LoadoutSet(Vec<TechniqueId>),
    /// This became their cell in the formation.
    Stationed(Cell),
    /// The number of uses that they have spent of a rite became this.
    RiteUses(RiteId, u8),
    /// An item was added to their gear.
    Gained(Item),
    /// The item at this index of their gear became this, or for `None` was removed.
    Item(usize, Option<Item>),
    /// They were given a new assignment.
    Assigned(Assignment),
    /// They reached a milestone.
    Passed(Milestone),
    /// They earned the choice of a perk, in this skill if one is given.
    PerkEarned(Option<Skill>),
    /// They spent their oldest choice on this perk.
    PerkTaken(PerkId),
    /// They went from the company, or for `None` came back.
    AbsenceSet(Option<Absence>),
    /// An entry was added to their history, on this day.
    Recorded(u64, HistoryEntry),
}

/// A notable moment in a person's life. Definitions appear by id, and planets by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HistoryEntry {
    Joined,
    Conquered(String),
    /// They lost all their health.
    Collapsed,
    Injured(AilmentId),
    Healed(AilmentId),
    Scarred {
        injury: AilmentId,
        scar: TraitId,
    },
    /// They gained a trait.
    Became(TraitId),
    /// They lost a trait.
    Outgrew(TraitId),
    /// One of their traits turned into another.
    Turned {
        from: TraitId,
        into: TraitId,
    },
    /// They reached this rank in a skill.
    Ranked(Skill, u32),
    /// They raised a skill's plateau.
    BrokeThrough(Skill),
    /// They crafted an item.
    Made(ItemId),
    Proved(TechniqueId),
    /// They learned a technique.
    Found(TechniqueId),
    /// They chose a perk.
    Took(PerkId),
    /// They formed a bond or a grudge with the person of this name.
    Tied {
        tie: TieId,
        with: String,
    },
    /// Their bond or grudge with the person of this name ended.
    Untied(String),
    /// They went from the company.
    Went(Absence),
    /// They were brought out of a prison.
    Freed,
    /// The person of this name went from the company.
    Lost(String, Absence),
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
            PersonEvent::TechniqueFound(id) => {
                let has_room = |loadout: &&mut Vec<_>| {
                    loadout.len() < MAX_TECHNIQUES && !loadout.contains(&id)
                };
                if let Some(loadout) = self.loadout.as_mut().filter(has_room) {
                    loadout.push(id.clone());
                }
                self.techniques.insert(id, 0);
            }
            PersonEvent::LoadoutSet(techniques) => self.loadout = Some(techniques),
            PersonEvent::Stationed(cell) => self.cell = Some(cell),
            PersonEvent::TechniqueUsed(id) => *self.techniques.entry(id).or_default() += 1,
            PersonEvent::RiteUses(id, used) => _ = self.rites_used.insert(id, used),
            PersonEvent::Gained(item) => self.gear.push(item),
            PersonEvent::Item(index, item) if index < self.gear.len() => {
                _ = self.gear.splice(index..=index, item);
            }
            PersonEvent::Item(..) => {}
            PersonEvent::Assigned(assignment) => self.assignment = assignment,
            PersonEvent::Passed(milestone) => *self.milestones.entry(milestone).or_default() += 1,
            PersonEvent::PerkEarned(skill) => self.perk_choices.push(skill),
            PersonEvent::PerkTaken(id) => {
                self.perk_choices.drain(..self.perk_choices.len().min(1));
                self.perks.push(id);
            }
            PersonEvent::AbsenceSet(absence) => self.absence = absence,
            PersonEvent::Recorded(day, entry) => self.history.push((day, entry)),
        }
    }
}

impl PersonEvent {
    /// Whether this event could change any of the person's channels.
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
            | Self::LoadoutSet(_)
            | Self::Stationed(_)
            | Self::Passed(_)
            | Self::PerkEarned(_)
            | Self::Recorded(..) => false,
            Self::Afflicted(..)
            | Self::Mended(_, None)
            | Self::TraitGained(_)
            | Self::TraitLost(_)
            | Self::Gained(_)
            | Self::Item(..)
            | Self::PerkTaken(_)
            | Self::AbsenceSet(_)
            | Self::Assigned(_) => true,
        }
    }
}
