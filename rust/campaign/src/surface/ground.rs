//! The layout of a planet's surface. It is generated from the seed, and never saved.

use kernel::dice::Dice;

use crate::common::motion::{Point, UNIT};
use crate::common::streams::Stream;
use crate::content::Content;
use crate::state::Campaign;
use crate::worldgen::{Chunk, Planet};

/// The radius of the surface, which is a disc with the ship at its centre.
pub const GROUND_RADIUS: i64 = 720 * UNIT;
/// The radius of a capture point.
const POINT_RADIUS: i64 = 66 * UNIT;
/// The radius of the clear area around the ship. Hazards may overlap its edge, but never reach the
/// landing spot.
const MOORING_RADIUS: i64 = 110 * UNIT;
/// The gap between things, which is wide enough to walk through.
const SPACING: i64 = 56 * UNIT;
const TRIES: u32 = 60;

/// The capture points, rocks and hazard patches on one planet.
pub struct Ground<'a> {
    pub planet: Planet<'a>,
    pub points: Vec<Circle>,
    pub rocks: Vec<Circle>,
    pub hazards: Vec<Circle>,
}

/// A round area on the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circle {
    pub centre: Point,
    pub radius: i64,
}

impl Circle {
    /// Returns how far `point` is outside the edge. It is negative inside.
    pub fn gap_to(self, point: Point) -> i64 {
        self.centre.distance(point) - self.radius
    }
}

impl<'a> Ground<'a> {
    /// Returns the surface that the party is on, or `None` if it has not landed.
    pub fn current(content: &'a Content, campaign: &Campaign) -> Option<Self> {
        Self::of(content, campaign, campaign.landing()?.chunk)
    }

    /// Generates the surface of the planet in `chunk`, or returns `None` if there is no planet.
    pub fn of(content: &'a Content, campaign: &Campaign, chunk: Chunk) -> Option<Self> {
        let planet = campaign.sky(content).planet(chunk)?;
        let mut placer = CirclePlacer {
            dice: Stream::Surface.dice_at(campaign.world_seed(), &[chunk.x, chunk.y]),
            taken: vec![Circle {
                centre: Point::ZERO,
                radius: MOORING_RADIUS,
            }],
        };
        let point_size = (POINT_RADIUS / UNIT) as i32;
        let point_count = campaign.points_on(&planet);
        Some(Self {
            points: placer.place_circles(point_count, (point_size, point_size), 150 * UNIT),
            rocks: placer.place_circles(planet.kind.ore.rocks.into(), (24, 36), SPACING),
            hazards: placer.place_circles(planet.kind.hazard.patches.into(), (70, 115), -30 * UNIT),
            planet,
        })
    }
}

impl Ground<'_> {
    /// Returns how many more strikes each rock will take.
    pub fn strikes_left(&self, campaign: &Campaign) -> Vec<u32> {
        let progress = campaign.planet_progress(&self.planet.id());
        let struck = |rock| progress.map_or(0, |progress| progress.strikes_on(rock));
        let whole = u32::from(self.planet.kind.ore.strikes);
        (0..self.rocks.len())
            .map(|rock| whole.saturating_sub(struck(rock)))
            .collect()
    }

    /// Whether `position` is inside a hazard patch.
    pub fn is_hazardous(&self, position: Point) -> bool {
        self.hazards.iter().any(|patch| patch.gap_to(position) < 0)
    }

    pub(super) fn standing_rocks(&self, campaign: &Campaign) -> Vec<(usize, Circle)> {
        let left = self.strikes_left(campaign);
        self.rocks
            .iter()
            .copied()
            .enumerate()
            .filter(|&(rock, _)| left[rock] > 0)
            .collect()
    }
}

struct CirclePlacer {
    dice: Dice,
    taken: Vec<Circle>,
}

impl CirclePlacer {
    fn place_circles(&mut self, count: usize, radii: (i32, i32), spacing: i64) -> Vec<Circle> {
        (0..count)
            .map(|_| self.place_circle(radii, spacing))
            .collect()
    }

    /// Places a circle at the first random position that has room, or at the last one tried if none
    /// has.
    fn place_circle(&mut self, (smallest, largest): (i32, i32), spacing: i64) -> Circle {
        let radius = self.dice.between(smallest, largest) * UNIT;
        let reach = GROUND_RADIUS - radius - SPACING;
        let mut centre = Point::ZERO;
        for _ in 0..TRIES {
            let side = (reach / UNIT) as i32;
            centre = Point::units(
                self.dice.between(-side, side),
                self.dice.between(-side, side),
            );
            let is_inside = centre.length() <= reach;
            if !is_inside {
                centre = centre.with_length(reach);
            } else if self
                .taken
                .iter()
                .all(|other| other.gap_to(centre) >= radius + spacing)
            {
                break;
            }
        }
        self.taken.push(Circle { centre, radius });
        Circle { centre, radius }
    }
}
