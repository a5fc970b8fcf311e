//! What a battle's board can hold, where battles are fought, and what they are fought for.

use kernel::effects::Formula;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ArenaId, BackdropId, BattleContent, FeatureId, FigureId, FoeId, MoveEffect, ObjectiveId,
};
use crate::common::board::{Cell, Place, Side};
use crate::common::tables::MAX_DANGER;

pub(crate) const FEATURES: &str = "battle/features.json";
pub(crate) const ARENAS: &str = "battle/arenas.json";
pub(crate) const OBJECTIVES: &str = "battle/objectives.json";

definition!(
    /// Something that takes up a cell of the board, such as cover, a keg or a fire. Its effects
    /// are exact, and their formulas read `danger` and the channels of whoever they happen to.
    FeatureDef(FeatureId) {
        #[schemars(extend("x-gives" = "figures"))]
        figure: FigureId,
        /// The colour token that it is drawn in.
        #[schemars(extend("x-id" = true))]
        tone: String,
        #[serde(default)]
        footing: Footing,
        /// The harm that breaks a solid feature, which may read `danger`. Without it, nothing does.
        health: Option<Formula>,
        /// Whether it makes those behind it in its lane harder to hit.
        #[serde(default)]
        gives_cover: bool,
        /// Whether it stops one blow at whoever stands on it, and then goes.
        #[serde(default)]
        stops_a_blow: bool,
        /// What happens to whoever steps or is shoved onto it.
        #[serde(default)]
        on_enter: Vec<MoveEffect>,
        /// Whether it goes once someone has entered it.
        #[serde(default)]
        is_used_up: bool,
        /// What happens to whoever starts their turn on it.
        #[serde(default)]
        each_turn: Vec<MoveEffect>,
        /// What happens to everything beside it when it breaks.
        #[serde(default)]
        when_broken: Vec<MoveEffect>,
    }
);

/// What it is to stand in a feature's cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Footing {
    /// Anyone may.
    #[default]
    Open,
    /// Anyone may, but whoever is shoved onto it slides on.
    Slippery,
    /// No one can, and a shove into it hurts.
    Solid,
    /// No one can. A foe that is shoved in is out of the battle. A boss or one of the party stays
    /// at the edge, and suffers `on_enter`.
    Pit,
}

/// Puts a feature on some of a board's empty cells.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FeaturePlacement {
    #[schemars(extend("x-gives" = "features"))]
    pub feature: FeatureId,
    pub side: Side,
    /// The lanes that it may be in, from 0 to 2. If left out, it may be in any.
    #[serde(default)]
    #[schemars(inner(range(max = 2)))]
    pub lanes: Vec<u8>,
    /// The ranks that it may be in, from 0 at the front to 2. If left out, it may be in any.
    #[serde(default)]
    #[schemars(inner(range(max = 2)))]
    pub ranks: Vec<u8>,
    /// How many of those cells get one. If left out, they all do.
    pub count: Option<u8>,
}

/// The ground that battles are fought on in some places.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArenaDef {
    pub id: ArenaId,
    /// Where it is used: the ids of planet kinds, or `sky`. A place with several picks one for
    /// each battle, and a place with none uses the first arena.
    #[schemars(extend("x-may-give" = "planets"))]
    pub found: Vec<String>,
    #[schemars(extend("x-gives" = "backdrops"))]
    pub backdrop: BackdropId,
    /// What is on the board when a battle begins.
    #[serde(default)]
    pub features: Vec<FeaturePlacement>,
    /// Its own foes, each on its cell. If left out, the foes are picked for the place.
    #[serde(default)]
    pub foes: Vec<FoePost>,
    /// Its own objective. An arena with foes or an objective comes up only for convoys, for sites
    /// other than a keep, and at any site of a hand-laid world that names it.
    #[schemars(extend("x-gives" = "objectives"))]
    pub objective: Option<ObjectiveId>,
    /// The lowest danger level at which it comes up, unless a site names it.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DANGER))]
    pub least_danger: u16,
}

/// Where one of an arena's own foes stands when the battle begins.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FoePost {
    #[schemars(extend("x-gives" = "foes"))]
    pub foe: FoeId,
    /// From 0, the farthest from the viewer, to 2.
    #[schemars(range(max = 2))]
    pub lane: u8,
    /// From 0 at the front to 2.
    #[schemars(range(max = 2))]
    pub rank: u8,
}

definition!(
    /// A way to win a battle without beating every foe. Its blurb tells the player what to do.
    ObjectiveDef(ObjectiveId) {
        goal: Goal,
        /// The tick at which time is up. That meets `hold_out` and `protect`, and fails the others.
        ticks: Option<u16>,
        /// What it puts on the board.
        #[serde(default)]
        features: Vec<FeaturePlacement>,
        /// The lowest danger level at which it comes up.
        #[serde(default)]
        #[schemars(range(min = 0, max = MAX_DANGER))]
        least_danger: u16,
        /// Whether it also comes up when the party boards a convoy.
        #[serde(default)]
        suits_ambushes: bool,
        /// The foes' total threat, as a percentage of the usual.
        #[schemars(range(min = 1, max = 1000))]
        threat_percent: u16,
        /// The ore for meeting it, which may read `danger`.
        reward: Formula,
        /// The foes that join if it fails. The party must then beat them all.
        #[serde(default)]
        #[schemars(extend("x-gives" = "foes"))]
        reinforcements: Vec<FoeId>,
        /// What is told when it is met.
        success: String,
        /// What is told when it fails.
        #[serde(default)]
        failure: String,
    }
);

/// What meets an objective.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Goal {
    /// Break this feature.
    Destroy(#[schemars(extend("x-reads" = "features"))] FeatureId),
    /// Have someone standing when time is up.
    HoldOut,
    /// Keep this feature unbroken until time is up. The foes aim at it.
    Protect(#[schemars(extend("x-reads" = "features"))] FeatureId),
    /// Make so many moves other than Defend from a cell beside this feature, before the foes break
    /// it.
    Free {
        #[schemars(extend("x-reads" = "features"))]
        feature: FeatureId,
        #[schemars(range(min = 1))]
        turns: u8,
    },
    /// Beat this foe, which joins the others, and leaves when time is up.
    Beat(#[schemars(extend("x-gives" = "foes"))] FoeId),
    /// Have someone in the front rank, and nothing in that lane of the foes' board.
    Cross,
}

impl FeatureDef {
    /// Whether someone can be in its cell.
    pub fn can_be_entered(&self) -> bool {
        matches!(self.footing, Footing::Open | Footing::Slippery)
    }

    /// Whether it does something to those who enter it or stay in it.
    pub fn is_hazard(&self) -> bool {
        !self.on_enter.is_empty() || !self.each_turn.is_empty()
    }
}

impl FeaturePlacement {
    /// Lists the places that it allows, whether or not they are empty.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let allows = |listed: &[u8], number| listed.is_empty() || listed.contains(&number);
        Cell::all()
            .filter(move |cell| {
                allows(&self.lanes, cell.lane()) && allows(&self.ranks, cell.rank())
            })
            .map(|cell| cell.on(self.side))
    }

    /// Returns its place, if it allows only one.
    pub fn fixed_place(&self) -> Option<Place> {
        let mut places = self.places();
        places
            .next()
            .filter(|_| places.next().is_none() && self.count != Some(0))
    }
}

impl ArenaDef {
    /// Whether it decides who is fought or what for, and so can't host just any battle.
    pub fn is_a_set_piece(&self) -> bool {
        !self.foes.is_empty() || self.objective.is_some()
    }

    /// Lists the features that are always on the same cell.
    pub fn fixed_features(&self) -> impl Iterator<Item = (&FeatureId, Place)> {
        let placements = self.features.iter();
        placements.filter_map(|placement| Some((&placement.feature, placement.fixed_place()?)))
    }
}

impl FoePost {
    /// Returns its cell, or `None` if that is off the board.
    pub fn cell(&self) -> Option<Cell> {
        Cell::new(self.lane, self.rank)
    }
}

impl BattleContent {
    /// Returns the arena with this id, if there is an id and such an arena.
    pub fn arena(&self, id: Option<&ArenaId>) -> Option<&ArenaDef> {
        self.arenas.iter().find(|arena| Some(&arena.id) == id)
    }
}

impl ObjectiveDef {
    /// Returns what is told when it is met.
    pub fn success(&self) -> Text {
        Text::phrase(self.success.clone())
    }

    /// Returns what is told when it fails.
    pub fn failure(&self) -> Text {
        Text::phrase(self.failure.clone())
    }
}

impl Goal {
    /// The feature that the foes aim at, if the goal has one.
    pub(crate) fn guarded_feature(&self) -> Option<&FeatureId> {
        match self {
            Self::Protect(feature) | Self::Free { feature, .. } => Some(feature),
            Self::Destroy(_) | Self::HoldOut | Self::Beat(_) | Self::Cross => None,
        }
    }
}
