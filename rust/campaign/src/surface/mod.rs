//! On the ground: walking, mining by hand and holding capture points.

pub(crate) mod conquest;
mod ground;
mod tasks;

pub(crate) mod walk;

pub use self::ground::{Circle, GROUND_RADIUS, Ground};
use crate::common::motion::UNIT;

/// How near the leader can come to a rock or the edge.
const BODY_RADIUS: i64 = 16 * UNIT;
