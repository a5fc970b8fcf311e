//! What sets one kind of planet apart from another.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AilmentId, FigureId, PlanetKindId};
use crate::common::tables::{Attribute, MAX_DANGER};

/// A kind of planet, with its look, ore, hazard and guards.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanetKind {
    pub id: PlanetKindId,
    pub name: String,
    pub blurb: String,
    pub look: PlanetLook,
    /// The colour token that it is drawn in.
    #[schemars(extend("x-id" = true))]
    pub tone: String,
    /// The lowest danger level at which it appears. Danger rises with distance from the start.
    #[schemars(range(min = 0, max = MAX_DANGER))]
    pub least_danger: u16,
    /// The figures that its woods are made of.
    #[serde(default)]
    #[schemars(extend("x-gives" = "figures"))]
    pub trees: Vec<FigureId>,
    /// The small figures that are scattered over its ground.
    #[serde(default)]
    #[schemars(extend("x-gives" = "figures"))]
    pub decor: Vec<FigureId>,
    pub ore: OreDeposit,
    pub hazard: Hazard,
    pub garrison: Garrison,
}

table!(
    /// The markings on a planet's face.
    PlanetLook { Craters, Cracks, Blooms, Flows, Bands, Rings }
);

/// The ore on a kind of planet.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OreDeposit {
    pub name: String,
    /// The yield of both mining and extraction, as a percentage of normal.
    pub percent: u16,
    /// How many rocks there are to mine, besides the rich seam.
    #[schemars(range(min = 0, max = 40))]
    pub rocks: u8,
    /// How many strikes a rock takes. Each one gives ore.
    #[schemars(range(min = 1))]
    pub strikes: u8,
}

/// The dangerous ground on a kind of planet.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub name: String,
    /// How many patches of it there are.
    #[schemars(range(min = 0, max = 40))]
    pub patches: u8,
    /// Walking speed inside a patch, as a percentage of normal.
    #[schemars(range(min = 1))]
    pub pace_percent: u8,
    /// The ailments that staying in it can cause, mildest first.
    pub harms: Vec<AilmentRisk>,
    /// How else it changes the way through.
    pub quirk: Option<HazardQuirk>,
}

/// What a hazard does besides slowing and harming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HazardQuirk {
    /// Patrols hear whoever crosses it, whichever way they face.
    Noisy,
    /// Patrols can't see into it.
    Hiding,
    /// It comes and goes, and is there for the first half of each cycle of so many hours.
    Cycle(#[schemars(range(min = 1))] u8),
    /// A patch by the ship and a patch by the keep lead to each other.
    Portal,
}

/// An ailment that a saving throw can avoid.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AilmentRisk {
    #[schemars(extend("x-gives" = "ailments"))]
    pub ailment: AilmentId,
    /// The attribute of the saving throw.
    pub save: Attribute,
    /// Whether poison resistance is added to the throw.
    #[serde(default)]
    pub is_poison: bool,
}

/// The guards on a kind of planet.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Garrison {
    pub name: String,
    /// The total threat of the foes at an ordinary site, at danger 1.
    pub size: u8,
}

/// The parts of planet names. Each name is a random head joined to a random tail.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanetNames {
    pub heads: Vec<String>,
    pub tails: Vec<String>,
}
