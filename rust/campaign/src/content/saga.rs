//! The campaign's arc: difficulties, strongholds, events, endings and hints.

use kernel::content::Reader;
use kernel::effects::Effect;
use serde::{Deserialize, Serialize};

use crate::tables::Skill;

pub(super) const DIFFICULTIES: &str = "saga/difficulties.json";
pub(super) const STRONGHOLDS: &str = "saga/strongholds.json";
pub(super) const EVENTS: &str = "saga/events.json";
pub(super) const ENDINGS: &str = "saga/endings.json";
pub(super) const HINTS: &str = "saga/hints.json";

pub const DEFAULT_DIFFICULTY: &str = "normal";

#[derive(Clone, Debug, Default)]
pub struct Lore {
    pub difficulties: Vec<DifficultyDef>,
    /// In the order that they are found. Taking the last wins the campaign.
    pub strongholds: Vec<StrongholdDef>,
    pub events: Vec<EventDef>,
    /// One for each fate.
    pub endings: Vec<Tale>,
    /// One for each occasion.
    pub hints: Vec<Tale>,
}

definition!(DifficultyDef {
    pursuit_per_day: u8,
    pursuit_per_defeat: u8,
    /// Without this, pursuit stops one short of its end.
    can_be_caught: bool,
    is_defeat_final: bool,
    /// On every foe.
    effects: Vec<Effect>,
});

definition!(
    /// Its blurb is the news of its being found, and may use `{planet}`.
    StrongholdDef {
        emblem: String,
        clues: u32,
        danger: u16,
        /// The guard of its last point.
        foes: Vec<String>,
        /// The news of its fall, which may use `{planet}`.
        fall: String,
    }
);

definition!(EventDef {
    emblem: String,
    is_trouble: bool,
    #[serde(default)]
    least_danger: u16,
    choices: Vec<ChoiceDef>,
});

definition!(
    /// Prose with a picture from `assets/emblems`.
    Tale { emblem: String }
);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoiceDef {
    pub label: String,
    pub needs: Option<Need>,
    pub test: Option<Test>,
    pub outcome: Upshot,
    /// Exactly when there is a test.
    pub failure: Option<Upshot>,
}

/// All but a trait are paid.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Trait(String),
    Ore(u16),
    Supplies(u16),
    Good(String),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub skill: Skill,
    pub difficulty: u8,
}

/// Its text may use `{name}` for whoever acted.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upshot {
    pub text: String,
    pub brings: Vec<Consequence>,
}

/// What concerns one person befalls whoever acted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    Ore(i16),
    Supplies(i16),
    Clues(u16),
    Pursuit(i8),
    Hands(i8),
    Good(String),
    Item(String),
    Trait(String),
    Loses(String),
    Ailment(String),
    Harm(u16),
    Train(Skill, u16),
    Fight(Vec<String>),
    Recruit,
}

impl Lore {
    pub(super) fn read(reader: &mut Reader) -> Self {
        Self {
            difficulties: reader.file(DIFFICULTIES).unwrap_or_default(),
            strongholds: reader.file(STRONGHOLDS).unwrap_or_default(),
            events: reader.file(EVENTS).unwrap_or_default(),
            endings: reader.file(ENDINGS).unwrap_or_default(),
            hints: reader.file(HINTS).unwrap_or_default(),
        }
    }
}

impl ChoiceDef {
    pub fn upshot(&self, is_success: bool) -> &Upshot {
        self.failure
            .as_ref()
            .filter(|_| !is_success)
            .unwrap_or(&self.outcome)
    }
}
