//! The definitions of the campaign's story: difficulties, strongholds, speakers, endings and hints.

use kernel::content::Library;
use kernel::effects::Effect;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Casting, DifficultyId, EventDef, FaceDef, Fact, FoeId, HunterId, PersonFact, SpeakerId,
    StrongholdId,
};
use crate::common::tables::{MAX_CLUES, MAX_DANGER};

pub(crate) const DIFFICULTIES: &str = "saga/difficulties.json";
pub(crate) const STRONGHOLDS: &str = "saga/strongholds.json";
pub(crate) const HUNTERS: &str = "saga/hunters.json";
pub(crate) const EVENTS: &str = "saga/events.json";
pub(crate) const ENDINGS: &str = "saga/endings.json";
pub(crate) const EPILOGUES: &str = "saga/epilogues.json";
pub(crate) const CAST: &str = "saga/cast.json";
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
    pub speakers: Vec<SpeakerDef>,
    /// The text for each `CampaignEnding`, and those that take their place when their facts hold.
    pub endings: Vec<EndingDef>,
    pub epilogues: Vec<EpilogueDef>,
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
        /// Each hunter sets out at this much less pursuit than it otherwise would.
        #[serde(default)]
        #[schemars(range(max = 100))]
        hunters_sooner: u8,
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
    /// Prose with a picture from `assets/emblems`.
    IllustratedText {
        #[schemars(extend("x-asset" = "emblems"))]
        emblem: String,
    }
);

definition!(
    /// Someone outside the company who appears in stories.
    SpeakerDef(SpeakerId) { face: FaceDef }
);

definition!(
    /// The last page of a campaign. Its blurb may use `{name}`, for the leader.
    EndingDef {
        /// A picture from `assets/emblems`, or the mod's own.
        #[schemars(extend("x-asset" = "emblems"))]
        emblem: String,
        /// Facts that must all be true for it to be shown. The endings that the rules name have none.
        #[serde(default)]
        when: Vec<Fact>,
        /// Facts that must all be false.
        #[serde(default)]
        unless: Vec<Fact>,
    }
);

/// What is said of one companion when the campaign ends.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EpilogueDef {
    pub id: String,
    /// It may use `{name}` and `{leader}`.
    pub text: String,
    /// Facts that must all be true.
    #[serde(default)]
    pub when: Vec<Fact>,
    /// Facts that must all be false.
    #[serde(default)]
    pub unless: Vec<Fact>,
    #[serde(default)]
    pub who: Casting,
    /// What must be true of the companion.
    #[serde(default)]
    pub is: Vec<PersonFact>,
    /// What must be false of them.
    #[serde(default)]
    pub is_not: Vec<PersonFact>,
}

impl SagaContent {
    pub(super) fn read(library: &mut Library) -> Self {
        Self {
            difficulties: library.all(DIFFICULTIES),
            strongholds: library.all(STRONGHOLDS),
            hunters: library.all(HUNTERS),
            events: library.all(EVENTS),
            speakers: library.all(CAST),
            epilogues: library.all(EPILOGUES),
            endings: library.all(ENDINGS),
            hints: library.all(HINTS),
        }
    }
}
