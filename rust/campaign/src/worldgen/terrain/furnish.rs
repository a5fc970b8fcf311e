//! Puts the sites, roads, woods, heights, hazards and rocks on a world's islands.

use kernel::dice::Dice;

use super::{Beat, Footing, LANDING_SPOT, LinkKind, Rock, SITE_RADIUS, SiteGround, Terrain};
use crate::common::motion::{Circle, Point, UNIT};
use crate::content::HazardQuirk;
use crate::worldgen::Planet;

/// Ordinary rocks are numbered from 0, and a kind of planet has at most this many.
const SEAM_ID: usize = 40;
const ROAD_HAZARD_RADIUS: i64 = 58 * UNIT;
const ROCK_SPACING: i64 = 75 * UNIT;
const ROCK_TRIES: usize = 30;
/// The angles, in twenty-fourths of a circle, that lie between those at which links leave an island.
const CORNERS: [i64; 4] = [2, 10, 14, 22];

impl Terrain {
    pub(super) fn furnish(&mut self, dice: &mut Dice, planet: &Planet) {
        let islet = self.islands.len() - 1;
        for index in 1..islet {
            self.add_site(dice, index);
        }
        let home = &self.islands[0];
        self.plots = Vec::from(
            [(14, 66), (22, 66), (2, 62), (10, 62), (6, 78)]
                .map(|(angle, percent)| home.point_at(angle, percent)),
        );
        for angle in [17, 19] {
            self.woods.push(Circle {
                centre: home.point_at(angle, 82),
                radius: 45 * UNIT,
            });
        }
        self.second_landing = self.islands[islet - 1].point_at(6, 84);
        self.woods.push(Circle {
            centre: self.second_landing,
            radius: 42 * UNIT,
        });
        self.rocks.push(Rock {
            id: SEAM_ID,
            position: self.islands[islet].centre,
            is_seam: true,
        });
        self.lay_roads();
        self.spread_hazard(dice, planet);
    }

    fn add_site(&mut self, dice: &mut Dice, index: usize) {
        let island = &self.islands[index];
        let mut beat = Vec::from_iter((0..12).map(|corner| island.point_at(2 * corner, 55)));
        if dice.chance(50) {
            beat.reverse();
        }
        let site = SiteGround::at(island.centre + Point::units(0, 58));
        let phase = dice.roll(1000).into();
        self.beats.push(Beat::around(
            self.sites.len(),
            site.building.centre,
            beat,
            phase,
        ));
        self.sites.push(site);
        let high = dice.pick(&[14, 22, 0]).copied();
        for angle in CORNERS {
            let centre = island.point_at(angle, 80);
            if high == Some(angle) {
                let radius = dice.between(40, 50) * UNIT;
                self.heights.push(Circle { centre, radius });
            } else if dice.chance(80) {
                let radius = dice.between(52, 68) * UNIT;
                self.woods.push(Circle { centre, radius });
            }
        }
    }

    fn lay_roads(&mut self) {
        for link in self
            .links
            .iter()
            .filter(|link| link.kind != LinkKind::Stones)
        {
            for end in link.ends {
                let mut sites = self.islands[1..].iter().zip(&self.sites);
                let site = sites.find(|(island, _)| island.contains(end));
                let hub = site.map_or(LANDING_SPOT, |(_, site)| site.gate);
                // A road from behind bends round the building.
                let bend = Point {
                    x: hub.x + (end.x - hub.x) * 4 / 5,
                    y: hub.y + (end.y - hub.y) / 4,
                };
                self.roads.push([end, bend, hub]);
            }
        }
    }

    /// Covers the causeways first, and then lies across roads, which can be left to get round it.
    fn spread_hazard(&mut self, dice: &mut Dice, planet: &Planet) {
        let hazard = &planet.kind.hazard;
        if hazard.quirk == Some(HazardQuirk::Portal) && hazard.patches >= 2 {
            let keep = &self.islands[self.sites.len()];
            let mouths = [self.islands[0].point_at(8, 62), keep.point_at(4, 66)];
            self.portal = Some(mouths);
            self.hazards.extend(mouths.map(|centre| Circle {
                centre,
                radius: 44 * UNIT,
            }));
        }
        let causeways = self
            .links
            .iter()
            .filter(|link| link.kind == LinkKind::Causeway);
        self.hazards.extend(causeways.map(|link| Circle {
            centre: link.ends[0] + (link.ends[1] - link.ends[0]).scaled(1, 2),
            radius: 85 * UNIT,
        }));
        let mut spots = Vec::from_iter(
            self.roads
                .iter()
                .map(|road| road[1] + (road[0] - road[1]).scaled(1, 5)),
        );
        while self.hazards.len() < hazard.patches.into() {
            spots.retain(|&spot| {
                let mut patches = self.hazards.iter();
                patches.all(|patch| !patch.centre.is_within(patch.radius + 120 * UNIT, spot))
            });
            let Some(&centre) = dice.pick(&spots) else {
                break;
            };
            let radius = ROAD_HAZARD_RADIUS;
            self.hazards.push(Circle { centre, radius });
        }
        self.hazards.truncate(hazard.patches.into());
    }

    /// Puts rocks on open ground that can be reached from the ship.
    pub(super) fn scatter_rocks(&mut self, dice: &mut Dice, count: usize) {
        let reached = self.grid.reachable_from(LANDING_SPOT);
        let open = Vec::from_iter(reached.filter(|&spot| self.suits_a_rock(spot)));
        for id in 0..count {
            let has_room = |spot: &Point| {
                let mut rocks = self.rocks.iter();
                rocks.all(|rock| !rock.position.is_within(ROCK_SPACING, *spot))
            };
            let mut tries = (0..ROCK_TRIES).filter_map(|_| dice.pick(&open).copied());
            let rock = tries.find(has_room).map(|position| Rock {
                id,
                position,
                is_seam: false,
            });
            self.rocks.extend(rock);
        }
    }

    pub(super) fn suits_a_rock(&self, spot: Point) -> bool {
        let is_near = |place: Point, units: i64| place.is_within(units * UNIT, spot);
        let is_by_a_line = |line: &[Point]| is_near(spot.nearest_on(line[0], line[1]), 45);
        self.grid.footing_at(spot) == Footing::Open
            && !is_near(Point::ZERO, 150)
            && !self.plots.iter().any(|&plot| is_near(plot, 70))
            && !self
                .hazards
                .iter()
                .any(|patch| is_near(patch.centre, patch.radius / UNIT + 35))
            && !self.sites.iter().any(|site| {
                is_near(site.gate, SITE_RADIUS / UNIT + 60) || is_near(site.building.centre, 130)
            })
            && !self.links.iter().any(|link| is_by_a_line(&link.ends))
            && !self
                .roads
                .iter()
                .any(|road| road.windows(2).any(is_by_a_line))
    }
}
