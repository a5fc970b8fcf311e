//! A named person. A [`Person`] stores only facts. Every number comes from [`Stats`], which hands
//! those facts to the effects engine as sources.

mod assignment;
mod character;
mod effect_layer;
mod event;
mod item;
mod roll;
mod skill;
mod stats;

use std::collections::{BTreeMap, BTreeSet};

use kernel::effects::GrantKind;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

pub use self::assignment::Assignment;
pub use self::character::Character;
pub(crate) use self::effect_layer::EffectLayer;
pub use self::event::{HistoryEntry, PersonEvent};
pub use self::item::Item;
pub(crate) use self::roll::MIN_SCORE;
pub use self::roll::{Luck, Roll};
pub use self::skill::SkillProgress;
pub(crate) use self::skill::{MAX_RANK, SKILL_POINT, progress_for_rank};
pub use self::stats::Stats;
use crate::common::board::Cell;
use crate::common::streams::Stream;
use crate::common::tables::{MAX_TECHNIQUES, Pool, Skill};
use crate::content::{
    AilmentId, Content, Milestone, PeopleContent, PerkId, RiteId, TechniqueDef, TechniqueId,
    TechniqueUnlock, TraitGroup, TraitId, WantId,
};

/// Ailments are timed in hundredths of an hour.
pub(crate) const AILMENT_HOUR: i64 = 100;

/// An index into [`Company::people`](super::Company). Those who go stay in it, so an id stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonId(pub usize);

impl PersonId {
    /// The player's own character.
    pub const LEADER: Self = Self(0);
}

/// A named member of the company.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub character: Character,
    pub traits: BTreeSet<TraitId>,
    /// Conditions and injuries.
    pub ailments: BTreeMap<AilmentId, Ailment>,
    pub skills: BTreeMap<Skill, SkillProgress>,
    /// The techniques that they know, each with its uses in battle until it is proved.
    pub techniques: BTreeMap<TechniqueId, u32>,
    /// The techniques that they bring to battle. Until the player chooses, it is their first four.
    pub loadout: Option<Vec<TechniqueId>>,
    /// Where they stand when a battle begins. Until the player chooses, their calling decides.
    pub cell: Option<Cell>,
    /// How far each pool is from its best value. It is stored this way so that a change of maximum
    /// loses nothing.
    pub strain: BTreeMap<Pool, i64>,
    /// The uses spent of each rite.
    pub rites_used: BTreeMap<RiteId, u8>,
    pub gear: Vec<Item>,
    pub assignment: Assignment,
    /// How many times they have reached each milestone.
    pub milestones: BTreeMap<Milestone, u32>,
    /// Their notable moments, oldest first, each with its day.
    pub history: Vec<(u64, HistoryEntry)>,
    /// Their perks, in the order in which they were taken.
    pub perks: Vec<PerkId>,
    /// The perks that they have still to choose, each with any skill that earned it.
    pub perk_choices: Vec<Option<Skill>>,
    /// What they want. The leader has no want.
    pub want: Option<WantId>,
    /// Why they are not with the company, or `None` if they are.
    pub absence: Option<Absence>,
}

table!(
    /// Why someone is no longer with the company. Only a captive can come back.
    Absence { Captive, Departed, Dead }
);

/// The state of one condition or injury that a person has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ailment {
    /// The time left, in hundredths of an hour of normal healing.
    pub left: i64,
    pub is_tended: bool,
}

impl Person {
    /// Makes a person who joins on `day`. Their traits come from their seed, and their gear from
    /// their calling.
    pub fn new(content: &Content, character: Character, assignment: Assignment, day: u64) -> Self {
        let people = &content.people;
        let mut dice = Stream::Traits.dice(character.seed());
        let mut born_with = |group| {
            let traits: Vec<_> = people
                .traits
                .iter()
                .filter(|definition| definition.group == group)
                .collect();
            dice.pick(&traits).map(|definition| definition.id.clone())
        };
        let groups = [
            TraitGroup::Origin,
            TraitGroup::Background,
            TraitGroup::Personality,
        ];
        let known = SkillProgress {
            progress: progress_for_rank(1),
            ..SkillProgress::default()
        };

        let kit = people
            .items
            .iter()
            .filter(|kind| character.calling_in(content).is_issued(kind));
        let mut person = Self {
            traits: groups.into_iter().filter_map(&mut born_with).collect(),
            ailments: BTreeMap::new(),
            skills: character
                .skills(content)
                .into_iter()
                .map(|skill| (skill, known))
                .collect(),
            techniques: BTreeMap::new(),
            loadout: None,
            cell: None,
            strain: BTreeMap::new(),
            rites_used: BTreeMap::new(),
            gear: kit
                .map(|kind| Item {
                    is_worn: true,
                    ..Item::new(&kind.id, Item::ISSUE_QUALITY)
                })
                .collect(),
            assignment,
            milestones: BTreeMap::new(),
            history: vec![(day, HistoryEntry::Joined)],
            perks: Vec::new(),
            perk_choices: Vec::new(),
            want: None,
            absence: None,
            character,
        };
        while let Some(known) = person.next_technique(content) {
            person.techniques.insert(known.id.clone(), 0);
        }
        person
    }

    /// Returns their full name.
    pub fn name(&self) -> Text {
        Text::verbatim(self.character.name())
    }

    /// Returns the first word of their name, cut to fit a small label.
    pub fn short_name(&self) -> Text {
        const LONGEST: usize = 12;
        let given = self
            .character
            .name()
            .split_whitespace()
            .next()
            .unwrap_or_default();
        Text::verbatim(String::from_iter(given.chars().take(LONGEST)))
    }

    /// Whether they have left or died.
    pub fn has_gone_for_good(&self) -> bool {
        matches!(self.absence, Some(Absence::Departed | Absence::Dead))
    }

    /// Returns how often they have reached a milestone.
    pub fn times_reached(&self, milestone: Milestone) -> u32 {
        self.milestones.get(&milestone).copied().unwrap_or_default()
    }

    /// Returns how often they have performed a rite since its uses were restored.
    pub(crate) fn uses_spent(&self, rite: &RiteId) -> u8 {
        self.rites_used.get(rite).copied().unwrap_or_default()
    }

    /// Returns their progress in a skill, which is zero if they never trained it.
    pub fn skill_progress(&self, skill: Skill) -> SkillProgress {
        self.skills.get(&skill).copied().unwrap_or_default()
    }

    /// Whether they have used a technique often enough to prove it.
    pub fn has_proved(&self, technique: &TechniqueDef) -> bool {
        self.techniques
            .get(&technique.id)
            .copied()
            .unwrap_or_default()
            >= technique.proof.into()
    }

    /// Lists the techniques that they have learned, and then those that `stats` grant them.
    pub fn available_techniques<'a>(
        &self,
        people: &'a PeopleContent,
        stats: &Stats,
    ) -> Vec<&'a TechniqueDef> {
        let (mut learned, mut others): (Vec<_>, Vec<_>) = people
            .techniques
            .iter()
            .partition(|technique| self.techniques.contains_key(&technique.id));
        others.retain(|technique| stats.resolved.has(GrantKind::Action, technique.id.as_str()));
        learned.append(&mut others);
        learned
    }

    /// Lists the techniques that they can use in battle.
    pub fn brought_techniques<'a>(
        &self,
        people: &'a PeopleContent,
        stats: &Stats,
    ) -> Vec<&'a TechniqueDef> {
        let mut techniques = self.available_techniques(people, stats);
        if let Some(loadout) = &self.loadout {
            techniques.retain(|technique| loadout.contains(&technique.id));
        }
        techniques.truncate(MAX_TECHNIQUES);
        techniques
    }

    /// A technique that they have earned and don't have yet.
    pub(crate) fn next_technique<'a>(&self, content: &'a Content) -> Option<&'a TechniqueDef> {
        let (people, calling) = (&content.people, self.character.calling_in(content));
        let is_earned = |learned: &TechniqueUnlock| match learned {
            TechniqueUnlock::Skill(skill, rank) => self.skill_progress(*skill).rank() >= *rank,
            TechniqueUnlock::After(id) => people.techniques.iter().any(|technique| {
                technique.id == *id
                    && self.techniques.contains_key(id)
                    && self.has_proved(technique)
            }),
            TechniqueUnlock::Talent(_) | TechniqueUnlock::Granted => false,
        };
        people.techniques.iter().find(|technique| {
            !self.techniques.contains_key(&technique.id)
                && (calling.begins_with(technique) || is_earned(&technique.learned))
        })
    }
}

impl Ailment {
    /// Returns the time left in hours, rounded up.
    pub(crate) fn hours_left(self) -> i64 {
        (self.left + AILMENT_HOUR - 1) / AILMENT_HOUR
    }
}
