//! Places, and the eased movement that the fleet and the leader share. All of it is integer.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::unbounded::{Coordinates, Unbounded};

/// Points are in hundredths of a map unit, so that slow movement stays smooth.
pub const UNIT: i64 = 100;
/// The sky's measure of distance, and the side of a chunk.
pub const LEAGUE: i64 = 900 * UNIT;
/// No coordinate is larger, which keeps all arithmetic on points from overflowing.
pub const MAX_COORDINATE: i64 = LEAGUE << 40;
/// The length of a heading at full tilt.
pub const FULL_HEADING: i64 = 100;

const ARRIVAL_DISTANCE: i64 = 3 * UNIT;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Coordinates")]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    #[default]
    Hold,
    Toward(Point),
    /// Onward in this direction. Shorter than [`FULL_HEADING`] is slower.
    Heading(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MotionState {
    pub position: Point,
    pub velocity: Point,
    pub course: Course,
}

#[derive(Clone, Copy)]
pub struct MovementLimits {
    /// The top speed, in one tick.
    pub speed: i64,
    /// About how many ticks a change of course takes.
    pub inertia: i64,
}

impl From<Point> for Coordinates {
    fn from(point: Point) -> Self {
        Self {
            x: Unbounded(point.x),
            y: Unbounded(point.y),
        }
    }
}

impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    pub fn units(x: i64, y: i64) -> Self {
        Self {
            x: x * UNIT,
            y: y * UNIT,
        }
    }

    pub fn length(self) -> i64 {
        let square = |side: i64| u128::from(side.unsigned_abs()).pow(2);
        (square(self.x) + square(self.y)).isqrt() as i64
    }

    pub fn distance(self, other: Self) -> i64 {
        (self - other).length()
    }

    pub(crate) fn is_in_bounds(self) -> bool {
        self == self.in_bounds()
    }

    /// The same direction. Zero has none, and stays zero.
    pub fn with_length(self, length: i64) -> Self {
        self.scaled(length, self.length().max(1))
    }

    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale =
            |side| (i128::from(side) * i128::from(numerator) / i128::from(denominator)) as i64;
        Self {
            x: scale(self.x),
            y: scale(self.y),
        }
    }

    /// A quarter turn.
    pub fn perpendicular(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    fn in_bounds(self) -> Self {
        let bound = |side: i64| side.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        Self {
            x: bound(self.x),
            y: bound(self.y),
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl MotionState {
    pub fn at(position: Point) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    pub fn is_at_rest(self) -> bool {
        self.course == Course::Hold && self.velocity == Point::ZERO
    }

    /// One tick later.
    pub(crate) fn stepped(self, limits: MovementLimits) -> Self {
        let course = match self.course {
            Course::Toward(goal) if goal.distance(self.position) <= ARRIVAL_DISTANCE => {
                Course::Hold
            }
            Course::Heading(Point::ZERO) => Course::Hold,
            course => course,
        };
        let wanted = match course {
            Course::Hold => Point::ZERO,
            Course::Heading(heading) => {
                heading.scaled(limits.speed, heading.length().max(FULL_HEADING))
            }
            Course::Toward(goal) => {
                // Slows in time to glide to a stop, without crawling the last of the way.
                let glide = goal.distance(self.position) / (3 * limits.inertia) + UNIT / 2;
                (goal - self.position).with_length(glide.min(limits.speed))
            }
        };
        let mut velocity = self.velocity + (wanted - self.velocity).scaled(1, limits.inertia);
        if course == Course::Hold && velocity.length() < UNIT / 3 {
            velocity = Point::ZERO;
        }
        Self {
            position: (self.position + velocity).in_bounds(),
            velocity,
            course,
        }
    }
}
