//! Builds the terrain of a hand-laid world, and writes a generated terrain as one.
//!
//! Any layout gives a terrain, so that the editor can draw one that is half made. `flaws` says
//! whether it can be played.

use super::{
    Beat, Grid, Island, LANDING_SPOT, Link, Rock, SITE_RADIUS, SiteGround, Terrain, sides,
};
use crate::common::motion::{Circle, Point, UNIT};
use crate::content::{
    Crossing, HazardQuirk, LaidOre, LaidPatrol, LaidSite, Patch, PatchKind, PlanetKind, SiteDef,
    Spot, WorldDef,
};

/// How far from the origin anything may be, along either axis.
pub const MAX_REACH: i32 = 3500;
/// The most islands on a world.
pub const MAX_ISLANDS: usize = 16;
/// The most sites on a world.
pub const MAX_SITES: usize = 12;
/// The most patrols on a world.
pub const MAX_PATROLS: usize = 16;
/// The most points in one outline or path, and the most crossings, roads or rocks on a world.
pub const MAX_PIECES: usize = 64;
/// The most woods, heights and hazards on a world, together.
pub const MAX_PATCHES: usize = 128;
/// The most points in all of a world's roads.
pub const MAX_ROAD_POINTS: usize = 512;
const PLOTS: usize = 5;

impl WorldDef {
    /// Returns where a spot of the layout is on the ground, which has the ship at its origin.
    pub fn point_at(&self, spot: Spot) -> Point {
        point(spot) - point(self.landing) + LANDING_SPOT
    }

    /// Returns the spot of the layout for a point on the ground.
    pub fn spot_at(&self, place: Point) -> Spot {
        spot(place + point(self.landing) - LANDING_SPOT)
    }

    pub(super) fn points_along(&self, path: &[Spot]) -> Vec<Point> {
        let spots = path.iter().take(MAX_PIECES);
        let mut points = Vec::from_iter(spots.map(|&spot| self.point_at(spot)));
        points.dedup();
        points
    }

    /// Lists the patrols that have a path to walk, in the order of the terrain's beats.
    pub fn walking_patrols(&self) -> impl Iterator<Item = &LaidPatrol> {
        let patrols = self.patrols.iter().take(MAX_PATROLS);
        patrols.filter(|patrol| !patrol.path.is_empty() && !self.sites.is_empty())
    }

    /// Replaces the layout with a copy of a generated one, whose sites are of these kinds.
    pub(crate) fn copy_from(&mut self, terrain: &Terrain, kinds: &[&SiteDef]) {
        let spots = |points: &[Point]| Vec::from_iter(points.iter().copied().map(spot));
        // With every other corner left out, there are fewer to drag.
        let sparse = |points: &[Point]| spots(points).into_iter().step_by(2).collect();
        let patches = [
            (PatchKind::Wood, &terrain.woods),
            (PatchKind::Height, &terrain.heights),
            (PatchKind::Hazard, &terrain.hazards),
        ];
        self.landing = spot(LANDING_SPOT);
        self.islands = Vec::from_iter(terrain.islands.iter().map(|island| sparse(&island.outline)));
        self.crossings = Vec::from_iter(terrain.links.iter().map(|link| Crossing {
            kind: link.kind,
            path: spots(&link.ends),
        }));
        self.roads = Vec::from_iter(terrain.roads.iter().map(|road| spots(road)));
        self.patches = Vec::from_iter(patches.into_iter().flat_map(|(kind, circles)| {
            circles.iter().map(move |circle| Patch {
                kind,
                at: spot(circle.centre),
                radius: (circle.radius / UNIT) as u16,
            })
        }));
        self.ore = Vec::from_iter(terrain.rocks.iter().map(|rock| LaidOre {
            at: spot(rock.position),
            is_seam: rock.is_seam,
        }));
        let sites = terrain.sites.iter().zip(kinds);
        self.sites = Vec::from_iter(sites.map(|(place, kind)| LaidSite {
            site: kind.id.clone(),
            at: spot(place.gate),
            foes: Vec::new(),
            arena: None,
        }));
        self.patrols = Vec::from_iter(terrain.beats.iter().map(|beat| LaidPatrol {
            path: spots(&beat.corners),
            is_loop: true,
            foes: Vec::new(),
        }));
    }
}

impl Terrain {
    /// Builds the surface of a hand-laid world on this kind of planet.
    pub fn laid(world: &WorldDef, kind: &PlanetKind) -> Self {
        let patches = |kind| {
            let patches = world.patches.iter().take(MAX_PATCHES);
            Vec::from_iter(
                patches
                    .filter(|patch| patch.kind == kind)
                    .map(|patch| Circle {
                        centre: world.point_at(patch.at),
                        radius: i64::from(patch.radius.clamp(Patch::MIN_RADIUS, Patch::MAX_RADIUS))
                            * UNIT,
                    }),
            )
        };
        let islands = world.islands.iter().take(MAX_ISLANDS);
        let links = world
            .crossings
            .iter()
            .take(MAX_PIECES)
            .flat_map(|crossing| {
                let points = world.points_along(&crossing.path);
                Vec::from_iter(points.windows(2).map(|ends| Link {
                    kind: crossing.kind,
                    ends: [ends[0], ends[1]],
                }))
            });
        let roads = world.roads.iter().take(MAX_PIECES);
        let sites = world.sites.iter().take(MAX_SITES);
        let rocks = world.ore.iter().take(MAX_PIECES).enumerate();
        let mut terrain = Self {
            islands: islands
                .filter_map(|outline| Island::with_outline(world.points_along(outline)))
                .collect(),
            links: links.take(MAX_PIECES).collect(),
            roads: roads
                .flat_map(|road| bends(&world.points_along(road)))
                .collect(),
            sites: sites
                .map(|site| SiteGround::at(world.point_at(site.at)))
                .collect(),
            rocks: Vec::from_iter(rocks.map(|(id, ore)| Rock {
                id,
                position: world.point_at(ore.at),
                is_seam: ore.is_seam,
            })),
            woods: patches(PatchKind::Wood),
            heights: patches(PatchKind::Height),
            hazards: patches(PatchKind::Hazard),
            ..Self::default()
        };
        terrain.beats =
            Vec::from_iter(world.walking_patrols().map(|patrol| {
                terrain.beat_along(world.points_along(&patrol.path), patrol.is_loop)
            }));
        terrain.grid = Grid::of(&terrain);
        if kind.hazard.quirk == Some(HazardQuirk::Portal) {
            terrain.portal = terrain.portal_mouths();
        }
        terrain.find_room();
        terrain
    }

    fn beat_along(&self, mut corners: Vec<Point>, is_loop: bool) -> Beat {
        if !is_loop && corners.len() > 2 {
            let way_back = Vec::from_iter(corners[1..corners.len() - 1].iter().rev().copied());
            corners.extend(way_back);
        }
        let distance = |site: &usize| {
            let building = self.sites[*site].building.centre;
            let gaps =
                sides(&corners).map(|(from, to)| building.nearest_on(from, to).distance(building));
            gaps.min()
        };
        let nearest = (0..self.sites.len()).min_by_key(distance);
        Beat::along(nearest.unwrap_or_default(), corners)
    }

    fn keep_gate(&self) -> Point {
        self.sites.last().map_or(LANDING_SPOT, |keep| keep.gate)
    }

    fn portal_mouths(&self) -> Option<[Point; 2]> {
        let nearest = |place: Point| {
            let centres = self.hazards.iter().map(|patch| patch.centre);
            centres.min_by_key(|centre| centre.distance(place))
        };
        Some([nearest(LANDING_SPOT)?, nearest(self.keep_gate())?]).filter(|[near, far]| near != far)
    }

    /// Picks the plots for structures, near the ship, and the place for a boat, before the keep.
    fn find_room(&mut self) {
        let reached = self.reachable_tiles().into_iter();
        let mut spots = Vec::from_iter(reached.map(|tile| self.grid.centre_of(tile)));
        let shore = self.keep_gate()
            + Point {
                x: 0,
                y: 3 * SITE_RADIUS,
            };
        let nearest = spots
            .iter()
            .copied()
            .min_by_key(|spot| spot.distance(shore));
        self.second_landing = nearest.unwrap_or(LANDING_SPOT);
        spots.sort_by_cached_key(|spot| spot.length());
        for spot in spots {
            let is_by_a_rock = |rock: &Rock| rock.position.is_within(70 * UNIT, spot);
            if self.suits_a_rock(spot) && !self.rocks.iter().any(is_by_a_rock) {
                self.plots.push(spot);
            }
            if self.plots.len() == PLOTS {
                break;
            }
        }
    }
}

/// Splits a line into curves that join smoothly, each as its start, its bend and its end.
fn bends(points: &[Point]) -> Vec<[Point; 3]> {
    let middle = |from: Point, to: Point| from + (to - from).scaled(1, 2);
    if let &[from, to] = points {
        return vec![[from, middle(from, to), to]];
    }
    let bend = |(index, three): (usize, &[Point])| {
        let (is_first, is_last) = (index == 0, index + 3 == points.len());
        [
            if is_first {
                three[0]
            } else {
                middle(three[0], three[1])
            },
            three[1],
            if is_last {
                three[2]
            } else {
                middle(three[1], three[2])
            },
        ]
    };
    points.windows(3).enumerate().map(bend).collect()
}

fn point(Spot(x, y): Spot) -> Point {
    let [x, y] = [x, y].map(|side| side.clamp(-MAX_REACH, MAX_REACH).into());
    Point::units(x, y)
}

fn spot(point: Point) -> Spot {
    Spot((point.x / UNIT) as i32, (point.y / UNIT) as i32)
}
