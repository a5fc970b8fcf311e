//! The kinds of site that stand at a world's capture points, and the ways to take them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Consequence, FeaturePlacement, FigureId, FoeId, SiteId, SkillTest, StatusId};

pub(crate) const SITES: &str = "world/sites.json";

definition!(
    /// What stands at a capture point. Its blurb says what taking it changes.
    SiteDef(SiteId) {
        #[schemars(extend("x-gives" = "figures"))]
        figure: FigureId,
        /// A few words for its label on the ground, such as `calls for help`.
        note: String,
        /// Whether it is the garrison's stronghold. Each world has one, at its last point, and the
        /// other sites yield when it falls.
        #[serde(default)]
        is_keep: bool,
        /// Whether it may stand on the first world.
        #[serde(default)]
        suits_beginners: bool,
        /// The total threat of its guards, as a percentage of the world's garrison.
        #[schemars(range(min = 1, max = 1000))]
        threat_percent: u16,
        /// The ways to take it: two to four, each of another `approach`, and one of them `force`.
        ways: Vec<Way>,
        /// What taking it brings, by any way. A site that yields brings nothing.
        #[serde(default)]
        brings: Vec<Consequence>,
        /// How it changes the fight at the keep for as long as he holds it.
        #[serde(default)]
        if_left: Vec<BattleEdge>,
        /// How it changes the fight at the keep once it is taken.
        #[serde(default)]
        if_taken: Vec<BattleEdge>,
    }
);

table!(
    /// How a site is gone about. `force` is a battle, and `stealth` is closed once the site's patrol
    /// has seen the party.
    Approach { Force, Stealth, Talk, Payment, Favour }
);

/// One way to take a site, and its price.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub approach: Approach,
    pub label: String,
    /// What is told when it works.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    #[schemars(range(max = 24))]
    pub hours: u8,
    /// Its price at danger 1. Each further level of danger adds half of that.
    #[serde(default)]
    pub ore: u16,
    #[serde(default)]
    pub supplies: u8,
    /// The percentage of their full health that each of the party loses.
    #[serde(default)]
    #[schemars(range(max = 90))]
    pub blood: u8,
    /// A test of the most skilled of the party. Failing it raises the alarm, and closes this way.
    pub test: Option<SkillTest>,
    /// Whether every other site on the world must be taken first.
    #[serde(default)]
    pub needs_the_rest: bool,
}

/// Something that tilts a battle.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum BattleEdge {
    /// These foes join part of the way through.
    Reinforcements(#[schemars(extend("x-gives" = "foes"))] Vec<FoeId>),
    /// This foe is there from the start.
    Foe(#[schemars(extend("x-gives" = "foes"))] FoeId),
    /// Every foe begins with this status.
    FoeStatus(#[schemars(extend("x-gives" = "statuses"))] StatusId),
    /// Each of the party begins with this status.
    PartyStatus(#[schemars(extend("x-gives" = "statuses"))] StatusId),
    /// These are put on the board.
    Features(FeaturePlacement),
    /// Someone is freed, who joins the company and fights beside the party.
    Ally,
    /// The foes begin late and out of place, with their back rank in front.
    Flank,
}
