//! Lays a world's islands out on a lattice of hexagons, and links them so that all can be reached.

use kernel::dice::Dice;

use super::grid::bounds;
use super::{LinkKind, sides};
use crate::common::motion::{Point, UNIT};

/// The six ways out of a slot of the lattice, clockwise from the east, in half columns and rows.
const WAYS: [(i64, i64); 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];
const HALF_COLUMN: i64 = 375;
const ROW: i64 = 505;
const SCATTER: i32 = 18;
const RADIUS: i64 = 300 * UNIT;
const ISLET_RADIUS: i64 = 125 * UNIT;
/// An island's depth as a percentage of its width, since it is seen from a slant.
const SLANT_PERCENT: i64 = 70;
const CORNERS: i64 = 24;
/// The percent chance that two neighbours are linked though another way joins them.
const SHORTCUT_CHANCE: u32 = 75;

/// One floating island.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island {
    pub centre: Point,
    /// Its corners, clockwise.
    pub outline: Vec<Point>,
    /// About half its width.
    pub radius: i64,
    slant_percent: i64,
}

/// A way across the gap between two islands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub kind: LinkKind,
    /// Where it begins on each side.
    pub ends: [Point; 2],
}

type Slot = (i64, i64);

/// Makes the ship's island, one for each of `sites` with the last a farthest one, and an islet.
pub(super) fn lay_out(dice: &mut Dice, sites: usize) -> (Vec<Island>, Vec<Link>) {
    // Each slot has the one that it was reached from.
    let mut slots: Vec<(Slot, usize)> = vec![((0, 0), 0)];
    for count in 1..=sites + 1 {
        let mut free = free_slots(&slots);
        if count == sites {
            let farthest = free.iter().map(|&(slot, _)| steps_from_ship(slot)).max();
            free.retain(|&(slot, _)| Some(steps_from_ship(slot)) >= farthest.min(Some(3)));
        } else {
            // Islands keep together, so that there is more than one way between them.
            let contacts = |slot| {
                slots
                    .iter()
                    .filter(move |other| way_to(other.0, slot).is_some())
            };
            let most = free.iter().map(|&(slot, _)| contacts(slot).count()).max();
            free.retain(|&(slot, _)| Some(contacts(slot).count()) >= most.min(Some(2)));
        }
        slots.extend(dice.pick(&free).copied());
    }
    let islands = Vec::from_iter(slots.iter().enumerate().map(|(index, &(slot, _))| {
        let radius = if index > sites { ISLET_RADIUS } else { RADIUS };
        let mut centre = centre_of(slot);
        if index > sites {
            // The islet is small, and lies nearer to the island that it is reached from.
            centre = centre + (centre_of(slots[slots[index].1].0) - centre).scaled(1, 6);
        } else if index > 0 {
            let [x, y] = [(); 2].map(|()| dice.between(-SCATTER, SCATTER));
            centre = centre + Point::units(x, y);
        }
        Island::new(dice, centre, radius)
    }));
    let mut links = Vec::new();
    for (index, &(slot, parent)) in slots.iter().enumerate() {
        for (other, &(other_slot, _)) in slots[..index].iter().enumerate() {
            let Some(way) = way_to(other_slot, slot) else {
                continue;
            };
            let kind = match (other == parent, index > sites) {
                (true, true) => LinkKind::Stones,
                (true, false) => LinkKind::Bridge,
                (false, false) if dice.chance(SHORTCUT_CHANCE) => LinkKind::Causeway,
                (false, _) => continue,
            };
            let angle = 4 * way as i64;
            links.push(Link {
                kind,
                ends: [
                    islands[other].point_at(angle, 84),
                    islands[index].point_at(angle + CORNERS / 2, 84),
                ],
            });
        }
    }
    (islands, links)
}

fn free_slots(slots: &[(Slot, usize)]) -> Vec<(Slot, usize)> {
    let beside = slots.iter().enumerate().flat_map(|(index, &((x, y), _))| {
        WAYS.map(|(across, down)| ((x + across, y + down), index))
    });
    beside
        .filter(|(slot, _)| slots.iter().all(|(taken, _)| taken != slot))
        .collect()
}

fn way_to(from: Slot, to: Slot) -> Option<usize> {
    let step = (to.0 - from.0, to.1 - from.1);
    WAYS.iter().position(|&way| way == step)
}

fn steps_from_ship((x, y): Slot) -> i64 {
    y.abs().max((x.abs() + y.abs()) / 2)
}

fn centre_of((x, y): Slot) -> Point {
    Point::units(x * HALF_COLUMN, y * ROW)
}

impl Island {
    fn new(dice: &mut Dice, centre: Point, radius: i64) -> Self {
        let mut island = Self {
            centre,
            outline: Vec::new(),
            radius,
            slant_percent: SLANT_PERCENT,
        };
        let swells = [(); 8].map(|()| dice.between(0, 14));
        island.outline = Vec::from_iter((0..CORNERS).map(|angle| {
            let [before, after] = [0, 1].map(|next| swells[(angle as usize / 3 + next) % 8]);
            let swell = before + (after - before) * (angle % 3) / 3;
            island.point_at(angle, 95 + swell + dice.between(0, 6))
        }));
        island
    }

    /// Makes an island of any shape, or returns `None` if there are too few corners.
    pub(super) fn with_outline(mut outline: Vec<Point>) -> Option<Self> {
        let area: i128 = sides(&outline)
            .map(|(from, to)| from.perpendicular().dot(to))
            .sum();
        if area < 0 {
            outline.reverse();
        }
        let (low, high) = bounds(&outline);
        let size = high - low;
        (outline.len() >= 3).then(|| Self {
            centre: low + size.scaled(1, 2),
            outline,
            radius: size.x / 2,
            slant_percent: 100 * size.y / size.x.max(1),
        })
    }

    /// Returns a place on a round island: at an angle in twenty-fourths of a circle, and at a
    /// percentage of the way to the rim.
    pub fn point_at(&self, angle: i64, percent: i64) -> Point {
        let round = Point::at_angle(angle, self.radius * percent / 100);
        let y = round.y * self.slant_percent / 100;
        self.centre + Point { y, ..round }
    }

    /// Whether `point` is on the island.
    pub fn contains(&self, point: Point) -> bool {
        if (point.x - self.centre.x).abs() > self.radius * 5 / 4 {
            return false;
        }
        let crossed = sides(&self.outline).filter(|(from, to)| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        });
        crossed.count() % 2 == 1
    }
}
