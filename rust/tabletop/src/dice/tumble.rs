//! One die's path. It is worked out backwards from where it rests, so it can't land on anything else.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};
use kernel::dice::Dice;

use super::Polyhedron;

/// The longest time that a die takes to land.
pub const TUMBLE_SECONDS: f32 = 1.2;
const DICE_PER_ROW: usize = 5;
const SPACING: f32 = 2.3;

/// The position and rotation of a die at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

/// The path of one die, from the throw until it rests.
pub struct Tumble {
    rest: Pose,
    /// From where it rests to where it is thrown from.
    run: Vec3,
    turns: f32,
    twist: f32,
    seconds: f32,
}

impl Tumble {
    /// Plans the path of die number `index` out of `count`. `rng` varies the path, but never the
    /// result.
    pub fn new(
        polyhedron: &Polyhedron,
        value: u32,
        (index, count): (usize, usize),
        rng: &mut Dice,
    ) -> Self {
        let mut between =
            |least: f32, most: f32| least + (most - least) * rng.roll(1000) as f32 / 1000.0;
        let rows = count.div_ceil(DICE_PER_ROW).max(1);
        let across = count.div_ceil(rows).max(1);
        let (row, column) = (index / across, index % across);
        let in_this_row = across.min(count.saturating_sub(row * across));
        let centred = |index: usize, of: usize| (index as f32 - (of as f32 - 1.0) / 2.0) * SPACING;
        Self {
            rest: Pose {
                position: vec3(
                    centred(column, in_this_row),
                    0.0,
                    centred(row, rows) + between(-0.12, 0.12),
                ),
                rotation: Quat::from_rotation_y(between(-0.3, 0.3)) * polyhedron.at_rest(value),
            },
            run: vec3(between(-2.3, -1.9), 0.0, between(7.5, 8.0)),
            turns: between(1.6, 2.6),
            twist: between(-PI, PI),
            seconds: between(0.85, 1.0) * TUMBLE_SECONDS,
        }
    }

    /// The pose of the die, `seconds` after the throw.
    pub fn at(&self, polyhedron: &Polyhedron, seconds: f32) -> Pose {
        let left = 1.0 - (seconds / self.seconds).clamp(0.0, 1.0);
        let (far, axis) = (left * left, Vec3::Y.cross(self.run).normalize());
        let rotation = Quat::from_axis_angle(axis, self.turns * TAU * far)
            * Quat::from_rotation_y(self.twist * far)
            * self.rest.rotation;
        // Each bounce is lower and shorter than the last.
        let bounce = 3.0 * far * (left.sqrt() * 7.5 * PI).sin().abs();
        Pose {
            position: self.rest.position
                + self.run * far
                + Vec3::Y * (polyhedron.height(rotation) + bounce),
            rotation,
        }
    }
}
