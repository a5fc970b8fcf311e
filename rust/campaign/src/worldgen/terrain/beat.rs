//! The round that a patrol walks.

use crate::common::motion::{Point, UNIT};
use crate::common::route::points_between;

/// The ticks that a generated round takes from one corner to the next.
pub const TICKS_PER_SIDE: u64 = 26;
/// How far a patrol on a hand-laid round goes in that time, which makes the two as fast.
const SIDE: i64 = 74 * UNIT;
const LANDMARK_SPACING: i64 = 150 * UNIT;

/// One patrol's round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beat {
    /// The site that it guards and alerts.
    pub site: usize,
    /// Its corners, in the order in which they are walked. There is at least one.
    pub corners: Vec<Point>,
    /// The tick of the round at which the side that begins at each corner ends.
    side_ends: Vec<u64>,
    /// How far along it the patrol is when the campaign begins, in ticks.
    phase: u64,
    /// A few places that the whole round keeps near to.
    landmarks: Vec<Point>,
}

impl Beat {
    /// Makes a round about a building, whose sides all take as long.
    pub(super) fn around(site: usize, building: Point, corners: Vec<Point>, phase: u64) -> Self {
        Self {
            site,
            side_ends: Vec::from_iter((1..=corners.len() as u64).map(|side| side * TICKS_PER_SIDE)),
            corners,
            phase,
            landmarks: vec![building],
        }
    }

    /// Makes a round of any shape, which is walked at a steady pace.
    pub(super) fn along(site: usize, corners: Vec<Point>) -> Self {
        let (mut side_ends, mut landmarks, mut ticks) = (Vec::new(), Vec::new(), 0);
        for (from, to) in sides(&corners) {
            ticks += (from.distance(to) as u64 * TICKS_PER_SIDE / SIDE as u64).max(1);
            side_ends.push(ticks);
            landmarks.extend(points_between(from, to, LANDMARK_SPACING));
        }
        Self {
            site,
            corners,
            side_ends,
            phase: 0,
            landmarks,
        }
    }

    /// Returns the ticks of a whole round.
    pub fn ticks(&self) -> u64 {
        self.side_ends.last().copied().unwrap_or(1)
    }

    /// Returns where the patrol is at `tick`.
    pub fn position_at(&self, tick: u64) -> Point {
        let walked = (tick + self.phase) % self.ticks();
        let side = self.side_ends.partition_point(|&end| end <= walked);
        let start = side.checked_sub(1).map_or(0, |last| self.side_ends[last]);
        let [from, to] = [side, side + 1].map(|corner| self.corners[corner % self.corners.len()]);
        let ticks = self.side_ends[side] - start;
        from + (to - from).scaled((walked - start) as i64, ticks as i64)
    }

    /// Whether `position` is about this near to the round. It is quick, and not exact.
    pub fn passes_within(&self, range: i64, position: Point) -> bool {
        let mut landmarks = self.landmarks.iter();
        landmarks.any(|landmark| landmark.is_within(range, position))
    }
}

/// Lists the sides of a closed shape.
pub fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    let next = corners.iter().cycle().skip(1);
    corners.iter().copied().zip(next.copied())
}
