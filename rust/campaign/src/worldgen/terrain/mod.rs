//! The layout of a world's surface. It is generated from the seed or laid out by hand, and never saved.
//!
//! `islands` lays the islands out and links them, `furnish` puts things on them, and `grid` is what
//! paths are found on. `laid` builds a hand-laid world instead, and `flaws` checks one.

mod beat;
mod flaws;
mod furnish;
mod grid;
mod islands;
mod laid;

use std::collections::BTreeSet;

pub use self::beat::{Beat, TICKS_PER_SIDE, sides};
pub use self::flaws::{Flaw, flaws};
pub use self::grid::{Footing, Grid, TILE, Tile};
pub use self::islands::{Island, Link};
use super::{Chunk, Planet};
use crate::common::motion::{Circle, Point, UNIT};
use crate::common::streams::Stream;
pub use crate::content::LinkKind;

/// Where the leader steps down from the ship.
pub const LANDING_SPOT: Point = Point { x: 0, y: 70 * UNIT };
/// The radius of the ring in front of a site, in which it can be taken.
pub const SITE_RADIUS: i64 = 50 * UNIT;
const BUILDING_RADIUS: i64 = 52 * UNIT;

/// Everything that is fixed about one world's surface.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    /// On a generated world: the ship's island, then one for each site, and last the rich seam's islet.
    pub islands: Vec<Island>,
    pub links: Vec<Link>,
    /// The worn paths, each a curve with a start, a bend and an end.
    pub roads: Vec<[Point; 3]>,
    /// The sites, in the order of their capture points. The last is the keep.
    pub sites: Vec<SiteGround>,
    pub beats: Vec<Beat>,
    pub rocks: Vec<Rock>,
    /// They hide the party, and slow it a little.
    pub woods: Vec<Circle>,
    /// They can't be climbed or seen through.
    pub heights: Vec<Circle>,
    pub hazards: Vec<Circle>,
    /// The middles of two patches of hazard that lead to each other.
    pub portal: Option<[Point; 2]>,
    /// Where structures stand, in the order in which they are built.
    pub plots: Vec<Point>,
    /// Where a boat can set the party down, near the keep.
    pub second_landing: Point,
    pub grid: Grid,
}

/// Where one site stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteGround {
    pub building: Circle,
    /// The middle of its ring.
    pub gate: Point,
}

/// Something to mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rock {
    /// The number that its strikes are saved under.
    pub id: usize,
    pub position: Point,
    /// Whether it is the rich seam, which takes longer and gives far more.
    pub is_seam: bool,
}

impl SiteGround {
    fn at(gate: Point) -> Self {
        let building = Circle {
            centre: gate - Point::units(0, 100),
            radius: BUILDING_RADIUS,
        };
        Self { building, gate }
    }
}

impl Terrain {
    /// Generates the surface of `planet`, with a site for each of `points`.
    pub fn generate(seed: i64, planet: &Planet, points: usize) -> Self {
        if let Some(world) = planet.layout_with(points) {
            return Self::laid(world, planet.kind);
        }
        let Chunk { x, y } = planet.chunk;
        let mut dice = Stream::Surface.dice_at(seed, &[x, y]);
        let (islands, links) = islands::lay_out(&mut dice, points);
        let mut terrain = Self {
            islands,
            links,
            ..Self::default()
        };
        terrain.furnish(&mut dice, planet);
        terrain.grid = Grid::of(&terrain);
        terrain.scatter_rocks(&mut dice, planet.kind.ore.rocks.into());
        terrain
    }

    /// Returns the site whose ring `position` is in.
    pub fn site_at(&self, position: Point) -> Option<usize> {
        let mut sites = self.sites.iter();
        sites.position(|site| site.gate.is_within(SITE_RADIUS, position))
    }

    /// Whether `position` is on an island.
    pub fn is_on_land(&self, position: Point) -> bool {
        self.islands.iter().any(|island| island.contains(position))
    }

    /// Returns the tiles that can be reached from the ship, on foot or through the portal.
    pub fn reachable_tiles(&self) -> BTreeSet<Tile> {
        let grid = &self.grid;
        let from = |start| {
            let tiles = grid.reachable_from(start).map(|spot| grid.tile_at(spot));
            tiles.filter(|&tile| grid.footing(tile) != Footing::Blocked)
        };
        let mut reached = BTreeSet::from_iter(from(LANDING_SPOT));
        for [near, far] in self
            .portal
            .iter()
            .flat_map(|&[one, other]| [[one, other], [other, one]])
        {
            if reached.contains(&grid.tile_at(near)) && !reached.contains(&grid.tile_at(far)) {
                reached.extend(from(far));
            }
        }
        reached
    }

    /// Whether a height or a building stands between two places.
    pub fn blocks_sight(&self, from: Point, to: Point) -> bool {
        self.obstacles()
            .any(|circle| circle.is_crossed_by(from, to))
    }

    /// Lists what can't be walked or seen through.
    pub fn obstacles(&self) -> impl Iterator<Item = Circle> {
        let buildings = self.sites.iter().map(|site| site.building);
        buildings.chain(self.heights.iter().copied())
    }
}
