//! The shapes that are worked out rather than authored. Each fits a circle of radius 1.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use campaign::content::PlanetLook;
use godot::prelude::*;
use kernel::dice::Dice;

use crate::boundary::enum_property;

/// The points of one line.
pub type Stroke = Vec<Vector2>;

const SEGMENTS_PER_TURN: f32 = 72.0;

/// The built-in shapes that a `NeonPiece` can draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, GodotConvert, Export)]
#[godot(via = i64)]
pub enum Shape {
    /// Only the piece's own `strokes`.
    #[default]
    Authored,
    /// From the top, clockwise, as far as `amount`.
    Ring,
    /// `count` arcs around a ring, as far as `amount`.
    Dashes,
    // Scenes store a shape by its number, so 3 and 4 stay unused.
    Craters = 5,
    Cracks,
    Blooms,
    Flows,
    Bands,
    Rings,
}

enum_property!(Shape);

impl From<PlanetLook> for Shape {
    fn from(look: PlanetLook) -> Self {
        match look {
            PlanetLook::Craters => Self::Craters,
            PlanetLook::Cracks => Self::Cracks,
            PlanetLook::Blooms => Self::Blooms,
            PlanetLook::Flows => Self::Flows,
            PlanetLook::Bands => Self::Bands,
            PlanetLook::Rings => Self::Rings,
        }
    }
}

impl Shape {
    /// Returns the shape's lines, with any outline first. `variant` seeds its random details.
    pub fn strokes(self, amount: f32, count: u8, variant: i64) -> Vec<Stroke> {
        let mut generator = ShapeGenerator(Dice::new(variant, 0));
        match self {
            Self::Authored => Vec::new(),
            Self::Ring => vec![arc(Vector2::ZERO, 1.0, -FRAC_PI_2, TAU * amount)],
            Self::Dashes => dashes(count, amount),
            Self::Craters => generator.scatter(7, ShapeGenerator::crater),
            Self::Blooms => generator.scatter(6, ShapeGenerator::bloom),
            Self::Cracks => generator.spokes(7, 5, 0.16),
            Self::Flows => generator.flows(),
            Self::Bands => (-3..=3_i8)
                .map(|band| generator.wave(f32::from(band) * 0.25, 0.035))
                .collect(),
            Self::Rings => rings(generator.between(-0.6, 0.6)),
        }
    }
}

/// Returns the points of an arc. The angles are in radians.
pub fn arc(centre: Vector2, radius: f32, start: f32, sweep: f32) -> Stroke {
    let segments = (sweep.abs() / TAU * SEGMENTS_PER_TURN).ceil() as u16;
    let at = |step| {
        centre + Vector2::from_angle(start + sweep * f32::from(step) / f32::from(segments)) * radius
    };
    if segments == 0 {
        Vec::new()
    } else {
        (0..=segments).map(at).collect()
    }
}

fn dashes(count: u8, amount: f32) -> Vec<Stroke> {
    let share = TAU / f32::from(count.max(1));
    let gap = (share * 0.45).min(0.22);
    let shown = (f32::from(count) * amount).round() as u8;
    let dash = |index| {
        arc(
            Vector2::ZERO,
            1.0,
            f32::from(index) * share + gap / 2.0 - FRAC_PI_2,
            share - gap,
        )
    };
    (0..shown).map(dash).collect()
}

fn rings(tilt: f32) -> Vec<Stroke> {
    let belt = |radius: f32| {
        // The far side is left out where the globe hides it.
        let hidden = (0.97 / radius).acos();
        let ellipse = arc(Vector2::ZERO, radius, -hidden, PI + 2.0 * hidden);
        ellipse
            .into_iter()
            .map(|point| Vector2::new(point.x, point.y * 0.24).rotated(tilt))
            .collect()
    };
    let pit = |radius| arc(Vector2::new(0.0, -0.3).rotated(tilt), radius, 0.0, TAU);
    vec![belt(1.3), belt(1.5), pit(0.14), pit(0.32)]
}

/// Makes irregular shapes from a seed, so that they are the same each time.
struct ShapeGenerator(Dice);

impl ShapeGenerator {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.roll(1000) as f32 / 1000.0
    }

    /// Marks spread evenly over the disc, along a sunflower's spiral.
    fn scatter(
        &mut self,
        count: u8,
        mark: impl Fn(&mut Self, Vector2) -> Vec<Stroke>,
    ) -> Vec<Stroke> {
        let start = self.between(0.0, TAU);
        let place = |index: f32| {
            Vector2::from_angle(start + index * 2.4)
                * 0.76
                * ((index + 0.5) / f32::from(count)).sqrt()
        };
        (0..count)
            .flat_map(|index| mark(self, place(index.into())))
            .collect()
    }

    fn crater(&mut self, centre: Vector2) -> Vec<Stroke> {
        let radius = self.between(0.08, 0.2);
        vec![
            arc(centre, radius, 0.0, TAU),
            arc(centre, radius * 0.62, 2.9, 1.9),
        ]
    }

    fn bloom(&mut self, centre: Vector2) -> Vec<Stroke> {
        let (size, turn) = (self.between(0.06, 0.1), self.between(0.0, TAU));
        let petal = |index: u8| {
            let facing = turn + f32::from(index) * TAU / 3.0;
            arc(
                centre + Vector2::from_angle(facing) * size,
                size,
                facing - 2.0,
                4.0,
            )
        };
        (0..3).map(petal).collect()
    }

    fn spokes(&mut self, count: u8, joints: u8, jag: f32) -> Vec<Stroke> {
        let hub = Vector2::new(self.between(-0.3, 0.3), self.between(-0.3, 0.3));
        let spoke = |index| {
            let rim = Vector2::from_angle(
                (f32::from(index) + self.between(-0.3, 0.3)) * TAU / f32::from(count),
            );
            let joint = |step| {
                let along = f32::from(step) / f32::from(joints);
                hub.lerp(rim, along)
                    + rim.orthogonal() * self.between(-jag, jag) * (along * PI).sin()
            };
            (0..=joints).map(joint).collect()
        };
        (0..count).map(spoke).collect()
    }

    fn flows(&mut self) -> Vec<Stroke> {
        let start = self.between(0.0, TAU);
        let arm = |index: u8| {
            let along = |step: u8| {
                let reach = 0.2 + f32::from(step) * 0.05;
                Vector2::from_angle(
                    start
                        + f32::from(index) * TAU / 5.0
                        + reach * 1.9
                        + (reach * 11.0).sin() * 0.12,
                ) * reach
            };
            (0..=16).map(along).collect()
        };
        (0..5)
            .map(arm)
            .chain([arc(Vector2::ZERO, 0.2, 0.0, TAU)])
            .collect()
    }

    fn wave(&mut self, height: f32, swell: f32) -> Stroke {
        let (half, phase) = (
            (1.0 - height * height).sqrt() * 0.94,
            self.between(0.0, TAU),
        );
        let along = |step: i8| {
            let x = f32::from(step) / 14.0 * half;
            Vector2::new(x, height + (x * 9.0 + phase).sin() * swell)
        };
        (-14..=14).map(along).collect()
    }
}
