//! Named people: who they are, what is happening to them, and what they are learning.
//!
//! A [`Person`] stores only facts. Every number comes from [`Stats`], which hands those facts to
//! the effects engine as sources. `body`, `growth` and `marks` hold the rules that move the facts.

mod assignment;
pub(crate) mod body;
mod change;
pub(crate) mod effect_words;
pub mod growth;
pub(crate) mod marks;
mod stats;
pub(crate) mod techniques;

use std::collections::{BTreeMap, BTreeSet};

use kernel::dice::Dice;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

pub use self::assignment::Assignment;
pub use self::body::save_chance;
pub use self::change::{Change, Deed};
pub use self::stats::Stats;
pub(crate) use self::stats::source;
use crate::character::Character;
use crate::content::{Content, Milestone, TraitGroup};
use crate::streams::Stream;
use crate::tables::Skill;
pub use crate::tables::{Channel, Pool};

/// A place in the company's roster. No one leaves it, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonId(pub usize);

impl PersonId {
    pub const LEADER: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub character: Character,
    pub traits: BTreeSet<String>,
    /// Conditions and injuries.
    pub ailments: BTreeMap<String, Ailment>,
    pub skills: BTreeMap<Skill, Track>,
    /// How often each has been used in battle, until it is proved.
    pub techniques: BTreeMap<String, u32>,
    /// How far each pool is from its best, so that a change of maximum loses nothing.
    pub strain: BTreeMap<Pool, i64>,
    /// The uses spent of each rite.
    pub rites_used: BTreeMap<String, u8>,
    pub gear: Vec<Item>,
    pub assignment: Assignment,
    pub milestones: BTreeMap<Milestone, u32>,
    /// Oldest first, each with its day.
    pub history: Vec<(u64, Deed)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ailment {
    /// In hundredths of an hour of ordinary healing.
    pub left: i64,
    pub is_tended: bool,
}

/// One skill's progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    /// In hundredths of a point, so that a small affinity still counts.
    pub progress: u64,
    /// How many plateaus have been lifted.
    pub lifts: u32,
    /// The hours practised of the exercise for the present plateau.
    pub practised: u32,
    pub last_trained_hour: Option<u64>,
    pub last_breakthrough_day: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: String,
    pub quality: u32,
    /// From 0 to [`Item::BROKEN`].
    pub wear: u32,
    pub is_worn: bool,
}

impl Person {
    /// Their traits come from their seed, and their kit from their calling.
    pub fn new(content: &Content, character: Character, assignment: Assignment, day: u64) -> Self {
        let people = &content.people;
        let mut dice = Stream::Traits.dice(character.seed());
        let mut born_with = |group| {
            let traits: Vec<_> = people
                .traits
                .iter()
                .filter(|it| it.group == group)
                .collect();
            dice.pick(&traits).map(|it| it.id.clone())
        };
        let groups = [
            TraitGroup::Origin,
            TraitGroup::Background,
            TraitGroup::Personality,
        ];
        let known = Track {
            progress: growth::threshold(1),
            ..Track::default()
        };

        let kit = people
            .items
            .iter()
            .filter(|it| it.issued_to.contains(&character.calling()));
        let mut person = Self {
            traits: groups.into_iter().filter_map(&mut born_with).collect(),
            ailments: BTreeMap::new(),
            skills: character
                .skills()
                .into_iter()
                .map(|skill| (skill, known))
                .collect(),
            techniques: BTreeMap::new(),
            strain: BTreeMap::new(),
            rites_used: BTreeMap::new(),
            gear: kit
                .map(|it| Item {
                    is_worn: true,
                    ..Item::new(&it.id, Item::ISSUE_QUALITY)
                })
                .collect(),
            assignment,
            milestones: BTreeMap::new(),
            history: vec![(day, Deed::Joined)],
            character,
        };
        while let Some(known) = person.next_technique(people) {
            person.techniques.insert(known.id.clone(), 0);
        }
        person
    }

    pub fn name(&self) -> Text {
        Text::verbatim(self.character.name())
    }

    /// The first word of their name, or as much of it as fits a tight place.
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

    pub fn uses_spent(&self, rite: &str) -> u8 {
        self.rites_used.get(rite).copied().unwrap_or_default()
    }

    pub fn track(&self, skill: Skill) -> Track {
        self.skills.get(&skill).copied().unwrap_or_default()
    }
}

impl Ailment {
    pub fn hours_left(self) -> i64 {
        (self.left + body::HOUR - 1) / body::HOUR
    }
}

impl Item {
    pub const BROKEN: u32 = 100;
    const ISSUE_QUALITY: u32 = 80;

    pub fn new(kind: &str, quality: u32) -> Self {
        Self {
            kind: kind.to_owned(),
            quality,
            wear: 0,
            is_worn: false,
        }
    }

    /// What is found farther out is better made.
    pub fn found(kind: &str, danger: u32, dice: &mut Dice) -> Self {
        Self::new(kind, 70 + 10 * danger + dice.roll(20))
    }

    /// Wear takes up to half of the quality, and then the item breaks and gives nothing.
    pub fn worn_quality(&self) -> i64 {
        i64::from(self.quality) * i64::from(2 * Self::BROKEN - self.wear)
            / i64::from(2 * Self::BROKEN)
    }

    /// Worn and unbroken, so that its effects count.
    pub fn is_equipped(&self) -> bool {
        self.is_worn && !self.is_broken()
    }

    pub fn is_broken(&self) -> bool {
        self.wear >= Self::BROKEN
    }
}
