//! What people come by as a campaign goes on: perks, ties, wants and the rewards of victory.

use kernel::effects::Effect;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Consequence, Milestone, PerkId, Reaction, RewardId, StoryEventId, TechniqueId, TieId, WantId,
};
use crate::common::tables::{MAX_DANGER, Skill};

pub(crate) const PERKS: &str = "people/perks.json";
pub(crate) const TIES: &str = "people/ties.json";
pub(crate) const WANTS: &str = "people/wants.json";
pub(crate) const REWARDS: &str = "battle/rewards.json";

definition!(
    /// A lasting rule that a person chooses on reaching a rank or a breakthrough.
    PerkDef(PerkId) {
        /// The skill that it belongs to. One of each offer is of the skill that earned the offer.
        skill: Skill,
        /// Whether it is offered only to callings that cast spells.
        #[serde(default)]
        is_for_casters: bool,
        #[serde(default)]
        effects: Vec<Effect>,
        #[serde(default)]
        reactions: Vec<Reaction>,
    }
);

definition!(
    /// A kind of bond or grudge between two people.
    TieDef(TieId) {
        /// Whether it is a grudge. Its joint move then needs the two to stand apart, where a bond's
        /// needs them side by side.
        #[serde(default)]
        is_grudge: bool,
        /// The deed in battle that forms it. If left out, only a story can.
        forms: Option<TieCause>,
        /// The technique that the two make together. Each makes it in turn, on one target.
        #[schemars(extend("x-gives" = "techniques"))]
        joint_move: TechniqueId,
        /// The price of it, for each of the two. The partner is always the other.
        weakness: Reaction,
    }
);

/// How a tie comes of a deed in battle.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TieCause {
    pub on: Milestone,
    /// The percent chance that the deed forms it.
    #[schemars(range(min = 1, max = 100))]
    pub chance: u8,
    /// What was witnessed. `{name}` did the deed, to or for `{other}`.
    pub text: String,
}

definition!(
    /// What a recruit wants. Its name finishes the words "Wants to", and its blurb may use `{name}`.
    WantDef(WantId) {
        /// The first event of their story, in which they have the role `subject`.
        #[schemars(extend("x-gives" = "events"))]
        begins: StoryEventId,
    }
);

definition!(
    /// Something other than gear that a victory can offer.
    RewardDef(RewardId) {
        #[schemars(extend("x-asset" = "emblems/rewards"))]
        emblem: String,
        /// The lowest danger level at which it is offered.
        #[serde(default)]
        #[schemars(range(min = 0, max = MAX_DANGER))]
        least_danger: u16,
        /// What it brings. Whatever affects one person affects the one in the party with fewest perks.
        brings: Vec<Consequence>,
    }
);
