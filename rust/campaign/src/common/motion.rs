//! Positions, and the smoothed movement that the fleet and the leader share. It uses only integers,
//! so that it is the same on every machine.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::unbounded::{Coordinates, Unbounded};

/// One map unit. Points are in hundredths of a unit, so that slow movement stays smooth.
pub const UNIT: i64 = 100;
/// The sky's measure of distance, and the side of a chunk.
pub const LEAGUE: i64 = 900 * UNIT;
/// No coordinate is larger, which keeps all arithmetic on points from overflowing.
pub const MAX_COORDINATE: i64 = LEAGUE << 40;
/// The length of a [`Course::Heading`] that asks for full speed.
pub const FULL_HEADING: i64 = 100;

const ARRIVAL_DISTANCE: i64 = 3 * UNIT;

/// A position or a vector, in hundredths of a map unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Coordinates")]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

/// A round area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circle {
    pub centre: Point,
    pub radius: i64,
}

/// Where the fleet or the leader has been told to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    /// Slow down and stop.
    #[default]
    Hold,
    /// Go to this point and stop there.
    Toward(Point),
    /// Keep going in this direction. A vector shorter than [`FULL_HEADING`] is slower.
    Heading(Point),
}

/// The position, velocity and course of the fleet or the leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MotionState {
    pub position: Point,
    pub velocity: Point,
    pub course: Course,
}

/// How fast something moves and turns.
#[derive(Clone, Copy)]
pub struct MovementLimits {
    /// The greatest distance covered in one tick.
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
    /// The origin.
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// Makes a point from whole map units.
    pub fn units(x: i64, y: i64) -> Self {
        Self {
            x: x * UNIT,
            y: y * UNIT,
        }
    }

    /// Returns the distance from the origin, rounded down.
    pub fn length(self) -> i64 {
        let square = |side: i64| u128::from(side.unsigned_abs()).pow(2);
        (square(self.x) + square(self.y)).isqrt() as i64
    }

    /// Returns the distance to `other`, rounded down.
    pub fn distance(self, other: Self) -> i64 {
        (self - other).length()
    }

    /// Whether `other` is no farther off than `reach`.
    pub fn is_within(self, reach: i64, other: Self) -> bool {
        let gap = self - other;
        gap.x.abs().max(gap.y.abs()) <= reach && gap.dot(gap) <= i128::from(reach).pow(2)
    }

    /// Returns the dot product of two vectors.
    pub fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// Returns the point of the line from `from` to `to` that is nearest to this one.
    pub fn nearest_on(self, from: Self, to: Self) -> Self {
        let (line, length) = (to - from, from.distance(to).max(1));
        let along = ((self - from).dot(line) / i128::from(length)).clamp(0, length.into());
        from + line.scaled(along as i64, length)
    }

    /// Returns a vector of this length, which is turned clockwise from the x axis by so many
    /// twenty-fourths of a circle.
    pub fn at_angle(twenty_fourths: i64, length: i64) -> Self {
        const COSINES: [i64; 7] = [1000, 966, 866, 707, 500, 259, 0];
        let cosine = |angle: i64| match angle.rem_euclid(24).min((-angle).rem_euclid(24)) {
            near @ 0..=6 => COSINES[near as usize],
            far => -COSINES[12 - far as usize],
        };
        Self {
            x: cosine(twenty_fourths),
            y: cosine(twenty_fourths - 6),
        }
        .scaled(length, 1000)
    }

    /// Whether both coordinates are within [`MAX_COORDINATE`].
    pub(crate) fn is_in_bounds(self) -> bool {
        self == self.in_bounds()
    }

    /// Returns a vector in the same direction with this length. The zero vector stays zero.
    pub fn with_length(self, length: i64) -> Self {
        self.scaled(length, self.length().max(1))
    }

    /// Multiplies the vector by a fraction.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale =
            |side| (i128::from(side) * i128::from(numerator) / i128::from(denominator)) as i64;
        Self {
            x: scale(self.x),
            y: scale(self.y),
        }
    }

    /// Returns the vector rotated by a quarter turn.
    pub fn perpendicular(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    pub(crate) fn in_bounds(self) -> Self {
        let bound = |side: i64| side.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        Self {
            x: bound(self.x),
            y: bound(self.y),
        }
    }
}

impl Circle {
    /// Whether `point` is inside it.
    pub fn contains(self, point: Point) -> bool {
        self.centre.is_within(self.radius, point)
    }

    /// Whether the line from `from` to `to` passes through it.
    pub fn is_crossed_by(self, from: Point, to: Point) -> bool {
        self.contains(self.centre.nearest_on(from, to))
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
    /// Returns the state of something that stands still at `position`.
    pub fn at(position: Point) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    /// Whether it has stopped and has nowhere to go.
    pub fn is_at_rest(self) -> bool {
        self.course == Course::Hold && self.velocity == Point::ZERO
    }

    /// Returns the state one tick later.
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
