//! Deeds, which a finished run can earn, and what they open for later runs.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{DeedId, DifficultyId, Fact, ShipId};

pub(crate) const DEEDS: &str = "saga/deeds.json";

definition!(
    /// Something to do in a run, which is judged when the run ends. Its blurb says what to do.
    DeedDef(DeedId) {
        /// A picture from `assets/emblems`, or the mod's own.
        #[schemars(extend("x-asset" = "emblems"))]
        emblem: String,
        /// Facts that must all be true at the end.
        when: Vec<Fact>,
        /// Facts that must all be false.
        #[serde(default)]
        unless: Vec<Fact>,
        /// What is locked until this deed, or another that opens the same, is done.
        #[serde(default)]
        opens: Vec<Unlock>,
    }
);

/// Something that a campaign can begin with, and that a deed can open.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unlock {
    Origin(#[schemars(extend("x-reads" = "origins"))] String),
    Ship(#[schemars(extend("x-reads" = "ships"))] ShipId),
    Difficulty(#[schemars(extend("x-reads" = "difficulties"))] DifficultyId),
}
