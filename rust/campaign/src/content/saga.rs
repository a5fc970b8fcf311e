//! The campaign's arc: difficulties, strongholds, events, endings and hints.

use kernel::content::Library;
use kernel::effects::Effect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AilmentId, DifficultyId, FoeId, GoodId, ItemId, StoryEventId, StrongholdId, TraitId};
use crate::common::tables::{MAX_CLUES, MAX_DANGER, Skill};

pub(crate) const DIFFICULTIES: &str = "saga/difficulties.json";
pub(crate) const STRONGHOLDS: &str = "saga/strongholds.json";
pub(crate) const EVENTS: &str = "saga/events.json";
pub(crate) const ENDINGS: &str = "saga/endings.json";
pub(crate) const HINTS: &str = "saga/hints.json";

pub const DEFAULT_DIFFICULTY: DifficultyId = DifficultyId::new("normal");

#[derive(Clone, Debug, Default)]
pub struct SagaContent {
    pub difficulties: Vec<DifficultyDef>,
    /// In the order that they are found. Taking the last wins the campaign.
    pub strongholds: Vec<StrongholdDef>,
    pub events: Vec<EventDef>,
    /// One for each fate.
    pub endings: Vec<IllustratedText>,
    /// One for each occasion.
    pub hints: Vec<IllustratedText>,
}

definition!(DifficultyDef(DifficultyId) {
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
    StrongholdDef(StrongholdId) {
        #[schemars(extend("x-asset" = "emblems/foes"))]
        emblem: String,
        #[schemars(range(min = 0, max = MAX_CLUES))]
clues: u32,
        #[schemars(range(min = 1, max = MAX_DANGER))]
        danger: u16,
        /// The guard of its last point.
        #[schemars(extend("x-gives" = "foes"))]
        foes: Vec<FoeId>,
        /// The news of its fall, which may use `{planet}`.
        fall: String,
    }
);

definition!(EventDef(StoryEventId) {
    #[schemars(extend("x-asset" = "emblems/story"))]
    emblem: String,
    is_trouble: bool,
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DANGER))]
    least_danger: u16,
    choices: Vec<ChoiceDef>,
});

definition!(
    /// Prose with a picture from `assets/emblems`.
    IllustratedText { emblem: String }
);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChoiceDef {
    pub label: String,
    pub needs: Option<ChoiceRequirement>,
    pub test: Option<SkillTest>,
    pub outcome: ChoiceOutcome,
    /// Exactly when there is a test.
    pub failure: Option<ChoiceOutcome>,
}

/// All but a trait are paid.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceRequirement {
    Trait(#[schemars(extend("x-reads" = "traits"))] TraitId),
    Ore(u16),
    Supplies(u16),
    Good(#[schemars(extend("x-reads" = "goods"))] GoodId),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillTest {
    pub skill: Skill,
    pub difficulty: u8,
}

/// Its text may use `{name}` for whoever acted.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChoiceOutcome {
    pub text: String,
    pub brings: Vec<Consequence>,
}

/// What concerns one person befalls whoever acted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    Ore(i16),
    Supplies(i16),
    Clues(u16),
    Pursuit(i8),
    Hands(i8),
    Good(#[schemars(extend("x-gives" = "goods"))] GoodId),
    Item(#[schemars(extend("x-gives" = "items"))] ItemId),
    Trait(#[schemars(extend("x-gives" = "traits"))] TraitId),
    Loses(#[schemars(extend("x-reads" = "traits"))] TraitId),
    Ailment(#[schemars(extend("x-gives" = "ailments"))] AilmentId),
    Harm(u16),
    Train(Skill, u16),
    Fight(#[schemars(extend("x-gives" = "foes"))] Vec<FoeId>),
    Recruit,
}

impl SagaContent {
    pub(super) fn read(library: &mut Library) -> Self {
        Self {
            difficulties: library.all(DIFFICULTIES),
            strongholds: library.all(STRONGHOLDS),
            events: library.all(EVENTS),
            endings: library.all(ENDINGS),
            hints: library.all(HINTS),
        }
    }
}

impl ChoiceDef {
    pub fn outcome_for(&self, is_success: bool) -> &ChoiceOutcome {
        self.failure
            .as_ref()
            .filter(|_| !is_success)
            .unwrap_or(&self.outcome)
    }
}
