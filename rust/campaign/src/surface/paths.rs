//! Finds the party's way across a surface, times it, and says what it would run into.

use pathfinding::prelude::astar;
use serde::{Deserialize, Serialize};

use super::patrols::{self, HEARING, ROUND_TICKS, SIGHT};
use super::{Ground, TICKS_PER_STEP};
use crate::common::motion::{Point, UNIT};
use crate::common::route::{Route, Stop, points_between, straighten};
use crate::content::{Content, HazardQuirk};
use crate::state::Campaign;
use crate::worldgen::terrain::{Footing, TILE, Tile};

/// What a careful path counts for each tile, as a percentage, besides the time.
const HAZARD_COST: i64 = 900;
const WATCHED_COST: i64 = 70;
/// A wait is made of pauses this long.
const PAUSE_TICKS: u64 = 6 * TICKS_PER_STEP as u64;
/// When it is timed, a step in sight or in a hazard counts for this many ticks.
const SEEN_PENALTY: u64 = 400;
const EXPOSED_PENALTY: u64 = 25;

/// What the party goes out of its way to avoid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Caution {
    /// It goes round the hazard, or waits until that is gone.
    pub hazards: bool,
    /// It keeps to cover, and waits for patrols to pass.
    pub patrols: bool,
}

/// A way across the ground, and what it runs into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub route: Route,
    /// The steps that it spends in the hazard. Each adds a point of exposure.
    pub exposure: u32,
    /// The sites whose patrols see it, each with where the party then is.
    pub seen_by: Vec<(usize, Point)>,
}

struct Walker<'a> {
    content: &'a Content,
    campaign: &'a Campaign,
    ground: &'a Ground<'a>,
    caution: Caution,
    /// The beats whose patrols would raise the alarm.
    unwary: Vec<usize>,
}

impl Path {
    /// Finds a way from the leader to `to`, or to as near as they can come.
    pub fn find(
        content: &Content,
        campaign: &Campaign,
        ground: &Ground,
        to: Point,
        caution: Caution,
    ) -> Self {
        let walker = Walker {
            content,
            campaign,
            ground,
            caution,
            unwary: patrols::unwary_beats(campaign, ground),
        };
        let from = campaign.player_motion().position;
        let points = walker.points_along(from, to).unwrap_or(vec![from]);
        walker.assess(walker.timetable(&points))
    }
}

impl Walker<'_> {
    /// Lists points along the way, no more than a tile apart except through a portal.
    fn points_along(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let grid = &self.ground.terrain.grid;
        let (tiles, to) = match self.search(from, to) {
            Some(tiles) => (tiles, to),
            None => {
                let nearest = grid
                    .reachable_from(from)
                    .min_by_key(|spot| spot.distance(to))?;
                (self.search(from, nearest)?, nearest)
            }
        };
        let mut path = Vec::from_iter(tiles.into_iter().map(|tile| grid.centre_of(tile)));
        path[0] = from;
        path.truncate((path.len() - 1).max(1));
        path.push(to);
        let mut points = vec![from];
        for stretch in path.chunk_by(|from, to| !is_a_leap(*from, *to)) {
            points.extend(stretch.first().filter(|&&start| start != from));
            let corners = straighten(stretch, |from, to| self.line_cost(from, to));
            points.extend(
                corners
                    .windows(2)
                    .flat_map(|ends| points_between(ends[0], ends[1], TILE)),
            );
        }
        Some(points)
    }

    fn search(&self, from: Point, to: Point) -> Option<Vec<Tile>> {
        let terrain = &self.ground.terrain;
        let (grid, goal) = (&terrain.grid, terrain.grid.tile_at(to));
        self.cost_at(to)?;
        let mouths = terrain
            .portal
            .map(|mouths| mouths.map(|mouth| grid.tile_at(mouth)));
        let steps = |&tile: &Tile| {
            let walked = grid.neighbours(tile).filter_map(move |next| {
                let length = if next.0 == tile.0 || next.1 == tile.1 {
                    100
                } else {
                    141
                };
                Some((next, length * self.cost_at(grid.centre_of(next))? / 100))
            });
            let other_mouth = mouths.and_then(|mouths| {
                Some(mouths[1 - mouths.iter().position(|&mouth| mouth == tile)?])
            });
            walked.chain(other_mouth.map(|mouth| (mouth, 100)))
        };
        let between = |from: Tile, to: Tile| {
            i64::from((from.0 - to.0).abs().max((from.1 - to.1).abs())) * 100
        };
        let at_best = |&tile: &Tile| {
            let through = mouths
                .into_iter()
                .flat_map(|[one, other]| [(one, other), (other, one)]);
            let through = through.map(|(near, far)| between(tile, near) + between(far, goal));
            through.fold(between(tile, goal), i64::min)
        };
        Some(astar(&grid.tile_at(from), steps, at_best, |&tile| tile == goal)?.0)
    }

    /// Returns what a tile at `position` counts for, as a percentage, or `None` if it is blocked.
    fn cost_at(&self, position: Point) -> Option<i64> {
        let (terrain, quirk) = (&self.ground.terrain, self.ground.planet.kind.hazard.quirk);
        let footing = Some(terrain.grid.footing_at(position))
            .filter(|&footing| footing != Footing::Blocked)?;
        let is_near_a_patrol = |range| {
            let mut beats = self.unwary.iter();
            self.caution.patrols
                && beats.any(|&beat| terrain.beats[beat].passes_within(range, position))
        };
        let extra = match (footing, quirk) {
            (Footing::Hazard, Some(HazardQuirk::Noisy)) if is_near_a_patrol(2 * HEARING) => {
                HAZARD_COST
            }
            // One that comes and goes can be waited out, so it is worth less of a detour.
            (Footing::Hazard, Some(HazardQuirk::Cycle(_))) if self.caution.hazards => {
                HAZARD_COST / 5
            }
            (Footing::Hazard, _) if self.caution.hazards => HAZARD_COST,
            (Footing::Open, _) if is_near_a_patrol(SIGHT + 40 * UNIT) => WATCHED_COST,
            _ => 0,
        };
        Some(10_000 / self.ground.pace_percent(footing) + extra)
    }

    fn line_cost(&self, from: Point, to: Point) -> Option<i64> {
        let costs = points_between(from, to, TILE / 4).map(|point| self.cost_at(point));
        let (count, sum) =
            { costs }.try_fold((0, 0), |(count, sum), cost| Some((count + 1, sum + cost?)))?;
        Some(from.distance(to) * sum / count)
    }

    /// Times the walk along `points`, with pauses wherever they keep the party out of trouble.
    fn timetable(&self, points: &[Point]) -> Route {
        let ground = self.ground;
        let cycle = ground.hazard_cycle().filter(|_| self.caution.hazards);
        let watchers: &[usize] = if self.caution.patrols {
            &self.unwary
        } else {
            &[]
        };
        let rounds = watchers
            .iter()
            .map(|&beat| ground.terrain.beats[beat].ticks());
        let round = rounds.max().unwrap_or(0).min(2 * ROUND_TICKS);
        let patience = cycle.unwrap_or(0) + 3 * round / 2;
        let speeds = [Footing::Open, Footing::Wood, Footing::Hazard]
            .map(|footing| (footing, ground.speed(self.content, self.campaign, footing)));
        let ticks_to = |from: Point, to: Point, tick| {
            let footing = ground.footing(to, tick);
            let speed = speeds
                .iter()
                .find(|(other, _)| *other == footing)
                .map_or(speeds[0].1, |&(_, speed)| speed);
            let steps = if is_a_leap(from, to) {
                1
            } else {
                ((from.distance(to) + speed / 2) / speed).max(1)
            };
            steps as u64 * u64::from(TICKS_PER_STEP)
        };
        let cost = |from: Point, to: Point, tick: u64, ticks: u64| {
            let penalty = |elapsed: u64| {
                let (position, tick) = (
                    from + (to - from).scaled(elapsed as i64, ticks as i64),
                    tick + elapsed,
                );
                let is_seen = patrols::noticing(ground, watchers, position, tick)
                    .next()
                    .is_some();
                let is_exposed =
                    cycle.is_some() && ground.footing(position, tick) == Footing::Hazard;
                SEEN_PENALTY * u64::from(is_seen) + EXPOSED_PENALTY * u64::from(is_exposed)
            };
            let steps = (1..=ticks / u64::from(TICKS_PER_STEP))
                .map(|step| step * u64::from(TICKS_PER_STEP));
            ticks + steps.map(penalty).sum::<u64>()
        };
        // A node is a point of the path, the tick, and how much of that was spent waiting.
        let now = self.campaign.clock().ticks();
        let moves = |&(index, tick, waited): &(usize, u64, u64)| {
            let here = points[index];
            let onward = points.get(index + 1).map(|&next| {
                let ticks = ticks_to(here, next, tick);
                (
                    (index + 1, tick + ticks, waited),
                    cost(here, next, tick, ticks),
                )
            });
            // Pausing at every third point is enough, and makes the search far smaller.
            let pause = (waited < patience && index % 3 == 0).then(|| {
                (
                    (index, tick + PAUSE_TICKS, waited + PAUSE_TICKS),
                    cost(here, here, tick, PAUSE_TICKS),
                )
            });
            onward.into_iter().chain(pause)
        };
        let at_best = |&(index, ..): &(usize, u64, u64)| {
            (points.len() - 1 - index) as u64 * 2 * u64::from(TICKS_PER_STEP)
        };
        let found = astar(&(0, now, 0), moves, at_best, |&(index, ..)| {
            index + 1 == points.len()
        });
        let mut route = Route::starting_at(points[0], now);
        for (index, tick, _) in found.into_iter().flat_map(|(nodes, _)| nodes).skip(1) {
            route.push(points[index], tick - route.end().tick);
        }
        route
    }

    fn assess(&self, route: Route) -> Path {
        let (mut exposure, mut seen_by) = (0, Vec::<(usize, Point)>::new());
        for Stop { position, tick } in route.steps(TICKS_PER_STEP) {
            exposure += u32::from(self.ground.footing(position, tick) == Footing::Hazard);
            for site in patrols::noticing(self.ground, &self.unwary, position, tick) {
                if seen_by.iter().all(|&(other, _)| other != site) {
                    seen_by.push((site, position));
                }
            }
        }
        Path {
            route,
            exposure,
            seen_by,
        }
    }
}

fn is_a_leap(from: Point, to: Point) -> bool {
    !from.is_within(4 * TILE, to)
}
