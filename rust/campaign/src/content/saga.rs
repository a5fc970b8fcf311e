//! The definitions of the campaign's story: difficulties, strongholds, events, endings and hints.

use kernel::content::Library;
use kernel::effects::Effect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AilmentId, DifficultyId, FoeId, GoodId, HunterId, ItemId, StoryEventId, StrongholdId, TraitId,
};
use crate::common::tables::{MAX_CLUES, MAX_DANGER, Skill};

pub(crate) const DIFFICULTIES: &str = "saga/difficulties.json";
pub(crate) const STRONGHOLDS: &str = "saga/strongholds.json";
pub(crate) const HUNTERS: &str = "saga/hunters.json";
pub(crate) const EVENTS: &str = "saga/events.json";
pub(crate) const ENDINGS: &str = "saga/endings.json";
pub(crate) const HINTS: &str = "saga/hints.json";

/// The difficulty that a campaign has until another is chosen.
pub const DEFAULT_DIFFICULTY: DifficultyId = DifficultyId::new("normal");

/// The definitions of the campaign's story.
#[derive(Clone, Debug, Default)]
pub struct SagaContent {
    pub difficulties: Vec<DifficultyDef>,
    /// The strongholds. Taking them all wins the campaign.
    pub strongholds: Vec<StrongholdDef>,
    /// The hunters, in the order in which they set out.
    pub hunters: Vec<HunterDef>,
    pub events: Vec<EventDef>,
    /// The text for each `CampaignEnding`.
    pub endings: Vec<IllustratedText>,
    /// The text for each `HintTrigger`.
    pub hints: Vec<IllustratedText>,
}

definition!(
    /// A difficulty level.
    DifficultyDef(DifficultyId) {
        /// How much pursuit rises each dawn. At 100 the company is caught.
        pursuit_per_day: u8,
        /// How much pursuit rises with each lost battle.
        pursuit_per_defeat: u8,
        /// Whether pursuit, or losing to a hunter, can end the campaign. If not, pursuit stops at 99.
        can_be_caught: bool,
        /// Whether one lost battle ends the campaign.
        is_defeat_final: bool,
        /// Effects that apply to every foe.
        effects: Vec<Effect>,
    }
);

definition!(
    /// A boss's planet, which clues reveal. Its blurb is shown when it is found, and may use
    /// `{planet}`.
    StrongholdDef(StrongholdId) {
        #[schemars(extend("x-asset" = "emblems/foes"))]
        emblem: String,
        /// Whether it is a lieutenant's. Those are found by leads, and can be taken in any order.
        /// Any other is found only when all that are listed before it have fallen.
        #[serde(default)]
        is_lieutenant: bool,
        /// What a lead to it says. It may use `{planet}`, the world that the lead is on.
        lead: Option<String>,
        /// What it does for the hunt until it falls.
        power: Option<HuntPower>,
        /// How many clues in all find a stronghold without a lead. The first entry's number finds
        /// the first stronghold, the second entry's the second, and so on.
        #[schemars(range(min = 0, max = MAX_CLUES))]
        clues: u32,
        /// The danger level of the planet that it is placed on.
        #[schemars(range(min = 1, max = MAX_DANGER))]
        danger: u16,
        /// The foes that guard its last capture point.
        #[schemars(extend("x-gives" = "foes"))]
        foes: Vec<FoeId>,
        /// The text that is shown when it is taken. It may use `{planet}`.
        fall: String,
    }
);

table!(
    /// What a lieutenant does for the hunt.
    HuntPower {
        /// Hunters sail faster.
        Speed,
        /// There are more storms.
        Storms,
        /// The hunters learn where the ship is at each dawn.
        Scrying,
    }
);

definition!(
    /// One of the ships that hunt the company.
    HunterDef(HunterId) {
        /// The pursuit at which it sets out.
        #[schemars(range(max = 100))]
        pursuit: u8,
        /// The foes that always lead its boarders.
        #[schemars(extend("x-gives" = "foes"))]
        foes: Vec<FoeId>,
    }
);

definition!(
    /// A story event that can happen while sailing, at most once in a campaign. Its blurb sets the
    /// scene.
    EventDef(StoryEventId) {
        #[schemars(extend("x-asset" = "emblems/story"))]
        emblem: String,
        /// Whether it is bad news. A company with a higher event risk meets more of these.
        is_trouble: bool,
        /// The lowest danger level at which it happens.
        #[serde(default)]
        #[schemars(range(min = 0, max = MAX_DANGER))]
        least_danger: u16,
        /// The player's options, four at most. One must need nothing.
        choices: Vec<ChoiceDef>,
    }
);

definition!(
    /// Prose with a picture from `assets/emblems`.
    IllustratedText { emblem: String }
);

/// One option in a story event.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChoiceDef {
    pub label: String,
    /// What the company must have or pay to choose it.
    pub needs: Option<ChoiceRequirement>,
    /// A skill test that decides between `outcome` and `failure`.
    pub test: Option<SkillTest>,
    /// What happens if there is no test, or if the test is passed.
    pub outcome: ChoiceOutcome,
    /// What happens if the test is failed. Give it if there is a `test`, and only then.
    pub failure: Option<ChoiceOutcome>,
}

/// What a choice needs. Ore, supplies and goods are spent, while a trait only has to be held by
/// someone aboard.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceRequirement {
    Trait(#[schemars(extend("x-reads" = "traits"))] TraitId),
    Ore(u16),
    Supplies(u16),
    Good(#[schemars(extend("x-reads" = "goods"))] GoodId),
}

/// A test of the most skilled person aboard. The chance is 55%, plus 10 for each rank, less 12 for
/// each point of difficulty.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillTest {
    pub skill: Skill,
    pub difficulty: u8,
}

/// The result of a choice. Its text may use `{name}` for the person who acted.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChoiceOutcome {
    pub text: String,
    pub brings: Vec<Consequence>,
}

/// Something that a story event or an origin brings. Whatever affects one person affects the one
/// who acted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    /// Adds ore, or takes it if negative.
    Ore(i16),
    /// Adds supplies, or takes them if negative.
    Supplies(i16),
    /// Adds clues toward the next stronghold.
    Clues(u16),
    /// Raises pursuit, or lowers it if negative.
    Pursuit(i8),
    /// Adds unnamed crew, or removes them if negative.
    Hands(i8),
    /// Gives one of this good.
    Good(#[schemars(extend("x-gives" = "goods"))] GoodId),
    /// Puts this item in the hold.
    Item(#[schemars(extend("x-gives" = "items"))] ItemId),
    /// Gives this trait.
    Trait(#[schemars(extend("x-gives" = "traits"))] TraitId),
    /// Removes this trait.
    Loses(#[schemars(extend("x-reads" = "traits"))] TraitId),
    /// Gives this condition or injury.
    Ailment(#[schemars(extend("x-gives" = "ailments"))] AilmentId),
    /// Takes this much health.
    Harm(u16),
    /// Gives this many points in a skill.
    Train(Skill, u16),
    /// Starts a battle against these foes when the player leaves the event.
    Fight(#[schemars(extend("x-gives" = "foes"))] Vec<FoeId>),
    Recruit,
}

impl SagaContent {
    pub(super) fn read(library: &mut Library) -> Self {
        Self {
            difficulties: library.all(DIFFICULTIES),
            strongholds: library.all(STRONGHOLDS),
            hunters: library.all(HUNTERS),
            events: library.all(EVENTS),
            endings: library.all(ENDINGS),
            hints: library.all(HINTS),
        }
    }
}

impl ChoiceDef {
    /// Returns what happens on a success or a failure.
    pub fn outcome_for(&self, is_success: bool) -> &ChoiceOutcome {
        self.failure
            .as_ref()
            .filter(|_| !is_success)
            .unwrap_or(&self.outcome)
    }
}
