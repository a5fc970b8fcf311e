//! The bot on a planet's surface. It captures points while the party is healthy, and then mines.

use super::ADVANCE;
use super::camp::pool_percent;
use crate::battle::spawn;
use crate::common::motion::{Course, Point, UNIT};
use crate::common::tables::Pool;
use crate::content::Content;
use crate::pipeline::Command;
use crate::state::Campaign;
use crate::surface::{GROUND_RADIUS, Ground};

/// It mines until it has this much ore.
const ORE_WANTED: u64 = 220;
const FIT_TO_FIGHT: i64 = 55;
const FIT_FOR_A_STRONGHOLD: i64 = 80;

pub(crate) fn next(content: &Content, campaign: &Campaign, ground: &Ground) -> Command {
    let (leader, planet) = (campaign.player_motion(), &ground.planet);
    if leader.course != Course::Hold
        || campaign
            .landing()
            .is_some_and(|landing| landing.effort.is_some())
    {
        return ADVANCE;
    }
    let nearest = |places: &mut dyn Iterator<Item = Point>| {
        places.min_by_key(|position| position.distance(leader.position))
    };
    let is_stronghold = campaign
        .saga()
        .stronghold_at(content, planet.chunk)
        .is_some();
    let health = pool_percent(content, campaign, Pool::Health);
    let is_ready_for = |point: usize| {
        let needed = if is_stronghold && point + 1 == ground.points.len() {
            FIT_FOR_A_STRONGHOLD
        } else {
            FIT_TO_FIGHT
        };
        health >= needed || spawn::guards(content, campaign, planet, point).is_empty()
    };
    let is_open = |&(point, _): &(usize, _)| {
        campaign
            .planet_progress(&planet.id())
            .is_some_and(|progress| progress.point(point as i64) == Some(false))
    };
    let mut points = ground
        .points
        .iter()
        .enumerate()
        .filter(is_open)
        .filter(|&(point, _)| is_ready_for(point))
        .map(|(_, circle)| circle.centre);
    let wanted = if campaign.is_conquered(&planet.id()) {
        ORE_WANTED
    } else {
        2 * campaign.company_stats(content).wages
    };
    let wants_ore = campaign.ore() < wanted && health > 25;
    let rocks = ground
        .rocks
        .iter()
        .zip(ground.strikes_left(campaign))
        .filter(|&(rock, left)| {
            wants_ore
                && left > 0
                && !ground
                    .hazards
                    .iter()
                    .any(|hazard| hazard.gap_to(rock.centre) < rock.radius)
        });
    match nearest(&mut points).or_else(|| nearest(&mut rocks.map(|(rock, _)| rock.centre))) {
        Some(goal) if goal.distance(leader.position) < 30 * UNIT => ADVANCE,
        Some(goal) => Command::Steer(Course::Toward(around_hazards(
            ground,
            leader.position,
            goal,
        ))),
        None => Command::TakeOff,
    }
}

/// Returns a waypoint that avoids a hazard on the straight path, or else `goal` itself.
fn around_hazards(ground: &Ground, from: Point, goal: Point) -> Point {
    const STEPS: i64 = 16;
    let exposure = |from: Point, to: Point| {
        (1..STEPS)
            .filter(|&step| ground.is_hazardous(from + (to - from).scaled(step, STEPS)))
            .count() as i64
            * from.distance(to)
    };
    let middle = from + (goal - from).scaled(1, 2);
    let bends = [1, -1].map(|side| middle + (goal - from).perpendicular().scaled(side, 2));
    let is_clear = |bend: &Point| {
        bend.length() < GROUND_RADIUS - 40 * UNIT
            && ground
                .rocks
                .iter()
                .all(|rock| rock.gap_to(*bend) > 60 * UNIT)
            && exposure(from, *bend) + exposure(*bend, goal) == 0
    };
    bends
        .into_iter()
        .find(|bend| exposure(from, goal) > 0 && is_clear(bend))
        .unwrap_or(goal)
}
