//! Plots a route across the sky, and says what it would cost.

use pathfinding::prelude::astar;

use super::flight::{CURRENT_PERCENT, TICKS_PER_STEP, pace_percent, speed};
use crate::common::motion::{LEAGUE, Point, UNIT};
use crate::common::refusal::{Refusal, VoyageRefusal, require};
use crate::common::route::{Route, Stop, points_between, straighten};
use crate::common::tables::MAX_ROUTE_LEAGUES;
use crate::content::Content;
use crate::state::Campaign;
use crate::strategy::chart;
use crate::strategy::hunters::{self, HUNTER_SIGHT};
use crate::strategy::traffic::{self, PATROL_SIGHT};
use crate::strategy::weather::{Forecast, Weather};
use crate::worldgen::{Chunk, Lane, ShipKind};

/// The side of a square of the grid that routes are found on.
const SQUARE: i64 = 110 * UNIT;
/// How many squares a route may stray beyond the box around its two ends.
const MARGIN: i32 = 8;
/// A route is timed, and its risks are looked for, at points this far apart.
const SAMPLE: i64 = 40 * UNIT;
const TICKS_PER_SAMPLE: u32 = 15;
/// What a quiet route counts for each unit of distance, as a percentage, besides the time.
const STORM_COST: i64 = 450;
const WATCHED_COST: i64 = 600;

table!(
    /// What a route is plotted for.
    Pilotage {
        /// The straight line, whatever lies on it.
        Direct,
        /// The least time, by any current and through any storm.
        Quick,
        /// Keeps out of storms, and out of sight.
        Quiet,
    }
);

/// A route, and what is known of its risks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub route: Route,
    /// How long it spends in charted storms.
    pub storm_ticks: u64,
    /// How long it spends in sky that is not charted.
    pub unknown_ticks: u64,
    /// Whether a patrol that is in sight now would see the ship.
    pub meets_a_patrol: bool,
    /// Whether a hunter would see it, if that keeps its present course.
    pub meets_a_hunter: bool,
}

struct Pilot<'a> {
    content: &'a Content,
    campaign: &'a Campaign,
    forecast: Forecast<'a>,
    patrols: Vec<Lane>,
    from: Point,
    /// How far the ship sails in a step at the start.
    speed: i64,
}

pub(crate) fn check(campaign: &Campaign, to: Point) -> Result<(), Refusal> {
    require(campaign.landing().is_none(), Refusal::AlreadyLanded)?;
    require(to.is_in_bounds(), Refusal::OutOfBounds)?;
    let is_near = to.is_within(MAX_ROUTE_LEAGUES * LEAGUE, campaign.fleet().position);
    Ok(require(is_near, VoyageRefusal::TooFar)?)
}

impl Passage {
    /// Plots a route from the fleet to `to`.
    ///
    /// # Errors
    ///
    /// Fails if the party is on the ground, or the place is too far off.
    pub fn plot(
        content: &Content,
        campaign: &Campaign,
        to: Point,
        by: Pilotage,
    ) -> Result<Self, Refusal> {
        check(campaign, to)?;
        let (from, now) = (campaign.fleet().position, campaign.clock().ticks());
        let mut patrols = traffic::in_sight(content, campaign);
        patrols.retain(|lane| lane.kind == ShipKind::Patrol);
        let pilot = Pilot {
            content,
            campaign,
            forecast: Forecast::of(content, campaign),
            patrols,
            from,
            speed: speed(content, campaign, from, now),
        };
        let corners = match by {
            Pilotage::Direct => None,
            Pilotage::Quick | Pilotage::Quiet => pilot.find_corners(to, by == Pilotage::Quiet),
        };
        Ok(pilot.assess(pilot.timetable(&corners.unwrap_or(vec![from, to]))))
    }
}

/// Returns where to make for, to come alongside a ship.
pub fn meeting_point(content: &Content, campaign: &Campaign, ship: &Lane) -> Point {
    let now = campaign.clock().ticks();
    // Each guess at the place gives a better one of the time.
    (0..4).fold(ship.position_at(now), |place, _| {
        let passage = Passage::plot(content, campaign, place, Pilotage::Direct);
        passage.map_or(place, |passage| ship.position_at(passage.route.end().tick))
    })
}

impl Pilot<'_> {
    fn find_corners(&self, to: Point, is_quiet: bool) -> Option<Vec<Point>> {
        let square_of = |offset: i64| (offset + SQUARE / 2).div_euclid(SQUARE) as i32;
        let goal = (square_of(to.x - self.from.x), square_of(to.y - self.from.y));
        let span = |end: i32| end.min(0) - MARGIN..=end.max(0) + MARGIN;
        let (columns, rows) = (span(goal.0), span(goal.1));
        let centre = |(x, y): (i32, i32)| {
            (self.from
                + Point {
                    x: x.into(),
                    y: y.into(),
                }
                .scaled(SQUARE, 1))
            .in_bounds()
        };
        let width = columns.clone().count();
        let mut known = vec![None; width * rows.clone().count()];
        let mut cost_at = |(x, y): (i32, i32)| {
            let index = (y - rows.start()) as usize * width + (x - columns.start()) as usize;
            *known[index].get_or_insert_with(|| self.cost_at(centre((x, y)), is_quiet))
        };
        let steps = |&(x, y): &(i32, i32)| {
            let around = (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down)));
            Vec::from_iter(around.filter_map(|(across, down)| {
                let next = (x + across, y + down);
                let length = if across * down == 0 { 100 } else { 141 };
                (next != (x, y) && columns.contains(&next.0) && rows.contains(&next.1))
                    .then(|| (next, length * (cost_at((x, y)) + cost_at(next)) / 2))
            }))
        };
        let at_best = |&(x, y): &(i32, i32)| {
            i64::from((x - goal.0).abs().max((y - goal.1).abs())) * 100 * (10_000 / CURRENT_PERCENT)
        };
        let (squares, _) = astar(&(0, 0), steps, at_best, |&square| square == goal)?;
        let mut path = Vec::from_iter(squares.into_iter().map(centre));
        path.truncate((path.len() - 1).max(1));
        path.push(to);
        Some(straighten(&path, |from, to| {
            let costs = points_between(from, to, SAMPLE).map(|point| self.cost_at(point, is_quiet));
            let (count, sum) = costs.fold((0, 0), |(count, sum), cost| (count + 1, sum + cost));
            Some(from.distance(to) * sum / count)
        }))
    }

    /// Returns what a unit of distance at `position` counts for, as a percentage.
    fn cost_at(&self, position: Point, is_quiet: bool) -> i64 {
        let weather = self.known_weather(position).unwrap_or(Weather::Clear);
        let time = 10_000 / pace_percent(weather);
        if !is_quiet || weather == Weather::Cloud {
            return time;
        }
        // When the ship would be here depends on the route, so this is a guess, with room for error.
        let ticks = position.distance(self.from) * i64::from(TICKS_PER_STEP) / self.speed;
        let stop = Stop {
            position,
            tick: self.campaign.clock().ticks() + ticks as u64,
        };
        let is_watched =
            self.is_near_a_patrol(stop, PATROL_SIGHT * 4 / 3) || self.is_near_a_hunter(stop);
        time + STORM_COST * i64::from(weather == Weather::Storm)
            + WATCHED_COST * i64::from(is_watched)
    }

    fn known_weather(&self, position: Point) -> Option<Weather> {
        chart::is_known(self.campaign, Chunk::containing(position))
            .then(|| self.forecast.at(position))
    }

    fn is_near_a_patrol(&self, stop: Stop, range: i64) -> bool {
        let mut patrols = self.patrols.iter();
        stop.tick >= self.campaign.voyage().disguised_until
            && patrols.any(|patrol| {
                patrol
                    .position_at(stop.tick)
                    .is_within(range, stop.position)
            })
    }

    fn is_near_a_hunter(&self, stop: Stop) -> bool {
        let (hunt, voyage) = (self.campaign.hunt(), self.campaign.voyage());
        let is_blind = stop.tick < hunt.fooled_until.max(voyage.disguised_until);
        let range = if is_blind {
            2 * hunters::BOARDING_RANGE
        } else {
            HUNTER_SIGHT
        };
        hunt.hunting().any(|hunter| {
            hunter
                .route
                .position_at(stop.tick)
                .is_within(range, stop.position)
        })
    }

    fn timetable(&self, corners: &[Point]) -> Route {
        let mut route = Route::starting_at(self.from, self.campaign.clock().ticks());
        for position in corners
            .windows(2)
            .flat_map(|ends| points_between(ends[0], ends[1], SAMPLE))
        {
            let last = route.end();
            let speed = speed(self.content, self.campaign, position, last.tick)
                * pace_percent(self.forecast.at(position))
                / 100;
            let ticks =
                (last.position.distance(position) * i64::from(TICKS_PER_STEP) + speed / 2) / speed;
            route.push(position, ticks.max(1) as u64);
        }
        route
    }

    fn assess(&self, route: Route) -> Passage {
        let stops = Vec::from_iter(route.steps(TICKS_PER_SAMPLE));
        let ticks_where = |test: &dyn Fn(Point) -> bool| {
            stops.iter().filter(|stop| test(stop.position)).count() as u64
                * u64::from(TICKS_PER_SAMPLE)
        };
        let is_seen_by_a_patrol = |&stop: &Stop| {
            self.is_near_a_patrol(stop, PATROL_SIGHT)
                && !traffic::is_overlooked(self.content, self.campaign, stop.position, stop.tick)
        };
        let is_seen_by_a_hunter = |&stop: &Stop| {
            self.is_near_a_hunter(stop) && self.forecast.at(stop.position) != Weather::Cloud
        };
        Passage {
            storm_ticks: ticks_where(&|position| {
                self.known_weather(position).is_some() && self.forecast.is_harmful(position)
            }),
            unknown_ticks: ticks_where(&|position| self.known_weather(position).is_none()),
            meets_a_patrol: stops.iter().any(is_seen_by_a_patrol),
            meets_a_hunter: stops.iter().any(is_seen_by_a_hunter),
            route,
        }
    }
}
