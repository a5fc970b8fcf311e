//! Why a battle is fought, and how it came out.
//!
//! The rules for each case are in `battle/objective.rs`, and its wording is in
//! `view/battle/objective.rs`. Both match exhaustively, so the compiler lists what a new case needs.

use serde::{Deserialize, Serialize};

use crate::common::tables::BattleResult;
use crate::common::unbounded::Unbounded;
use crate::content::{FoeId, LootId, ObjectiveId};
use crate::worldgen::Chunk;

/// Why a battle is fought. It decides what winning changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleCause {
    /// The party attacked a site.
    Guards { planet: Chunk, point: usize },
    /// A hunter boarded the ship. It is this one of [`Hunt::hunters`](crate::state::Hunt).
    Hunter(usize),
    /// The party boarded the convoy from this world.
    Convoy(Chunk),
    /// A story event or a script started it.
    Skirmish,
}

/// A way to win this battle without beating every foe, and how it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    pub id: ObjectiveId,
    pub state: ObjectiveState,
    /// The turns that have gone into a goal that takes work.
    pub turns_worked: u8,
}

/// Foes who are on their way to a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reinforcements {
    /// The tick of the battle at which they join it.
    pub tick: u32,
    pub foes: Vec<FoeId>,
}

table!(
    /// How an objective stands.
    ObjectiveState { Open, Met, Failed }
);

/// The result of a finished battle, with what it won or cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleEnding {
    /// How the battle came out.
    pub verdict: BattleResult,
    /// The ore that was won, or lost if it is negative.
    pub ore: Unbounded<i64>,
    /// The ids of the items and goods won.
    pub spoils: Vec<LootId>,
}
