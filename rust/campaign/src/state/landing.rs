//! The state of the party while it is on a planet's surface.

use serde::{Deserialize, Serialize};

use crate::common::motion::{MotionState, Point, UNIT};
use crate::worldgen::Chunk;

/// Where the leader steps down from the ship.
pub const LANDING_SPOT: Point = Point { x: 0, y: 70 * UNIT };

/// The party's visit to a planet's surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landing {
    pub chunk: Chunk,
    pub leader: MotionState,
    /// The mining or capturing that the leader is doing, if any.
    pub effort: Option<TaskProgress>,
}

/// How many ticks of a task are done, and how many it needs. Walking away loses the progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskProgress {
    pub task: Task,
    pub ticks: u32,
    pub needed: u32,
}

/// Something that the leader does by standing in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Striking the rock with this index.
    Mine { rock: usize },
    /// Capturing the point with this index.
    Hold { point: usize },
}
