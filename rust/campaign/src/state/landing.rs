//! The state of the party while it is on a planet's surface.

use serde::{Deserialize, Serialize};

use crate::common::motion::MotionState;
use crate::worldgen::Chunk;

/// The party's visit to a planet's surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landing {
    pub chunk: Chunk,
    pub leader: MotionState,
    /// The strike that the leader is making at a rock, if any.
    pub effort: Option<Strike>,
}

/// How many steps of a strike are done, and how many it needs. Walking away loses the progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    pub rock: usize,
    pub ticks: u32,
    pub needed: u32,
}
