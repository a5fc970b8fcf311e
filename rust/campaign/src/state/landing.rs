//! The leader on the ground, and the work in hand there.

use serde::{Deserialize, Serialize};

use crate::common::motion::{MotionState, Point, UNIT};
use crate::worldgen::Chunk;

/// Where the leader steps down from the ship.
pub const LANDING_SPOT: Point = Point { x: 0, y: 70 * UNIT };

/// The leader, down on a planet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landing {
    pub chunk: Chunk,
    pub leader: MotionState,
    pub effort: Option<TaskProgress>,
}

/// Work in progress. It is lost by walking away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskProgress {
    pub task: Task,
    pub ticks: u32,
    pub needed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Mine { rock: usize },
    Hold { point: usize },
}
