//! What sets one kind of planet apart from another.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AilmentId, PlanetKindId};
use crate::common::tables::{Attribute, MAX_DANGER};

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
    /// It doesn't occur nearer the start than this.
    #[schemars(range(min = 0, max = MAX_DANGER))]
    pub least_danger: u16,
    pub ore: OreDeposit,
    pub hazard: Hazard,
    pub garrison: Garrison,
}

table!(
    /// The markings on a planet's face.
    PlanetLook { Craters, Cracks, Blooms, Flows, Bands, Rings }
);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OreDeposit {
    pub name: String,
    /// Scales both mining and extraction.
    pub percent: u16,
    #[schemars(range(min = 0, max = 40))]
    pub rocks: u8,
    /// How many strikes a rock takes. Each one gives ore.
    #[schemars(range(min = 1))]
    pub strikes: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub name: String,
    #[schemars(range(min = 0, max = 40))]
    pub patches: u8,
    /// Walking pace inside a patch.
    #[schemars(range(min = 1))]
    pub pace_percent: u8,
    /// What it does to those it gets the better of, mildest first.
    pub harms: Vec<AilmentRisk>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AilmentRisk {
    #[schemars(extend("x-gives" = "ailments"))]
    pub ailment: AilmentId,
    pub save: Attribute,
    #[serde(default)]
    pub is_poison: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Garrison {
    pub name: String,
    /// The threat of each point's guard, at the lowest danger.
    pub size: u8,
}

/// A planet's name is a head joined to a tail.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanetNames {
    pub heads: Vec<String>,
    pub tails: Vec<String>,
}
