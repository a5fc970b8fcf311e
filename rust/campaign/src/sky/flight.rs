//! Moves the fleet by one step, and rolls for story events.

use crate::common::clock::TICKS_PER_HOUR;
use crate::common::motion::{MovementLimits, Point, UNIT};
use crate::content::{Content, Moment};
use crate::state::{Campaign, CommandContext, Event, Occasion};
use crate::story::director;
use crate::strategy::weather::{Forecast, Weather};
use crate::strategy::{StructureEffects, chart, day};
use crate::worldgen::Chunk;

/// The ticks of the clock that one step of sailing takes. A league takes three hours, and a little
/// over two seconds to watch.
pub const TICKS_PER_STEP: u32 = 6;
/// How far the ship sails in a step, before any bonus.
const SPEED: i64 = 12 * UNIT;
const INERTIA: i64 = 7;
/// A current multiplies the ship's speed by this percentage.
pub const CURRENT_PERCENT: i64 = 260;
const TICKS_PER_EVENT_ROLL: u32 = 3 * TICKS_PER_HOUR / 2;

/// Returns how far the ship sails in a step at `position` and `tick`, in clear sky.
pub(super) fn speed(content: &Content, campaign: &Campaign, position: Point, tick: u64) -> i64 {
    let guided = StructureEffects::of(content, campaign).sailing_percent(position);
    let dash = 1 + i64::from(tick < campaign.voyage().dashing_until);
    let ship = campaign.voyage().ship(content);
    let built = ship.map_or(0, |ship| i64::from(ship.sailing));
    dash * SPEED * (100 + built + i64::from(guided) + campaign.company_stats(content).sailing) / 100
}

/// Returns the percentage of its speed that the ship makes in this weather.
pub(super) fn pace_percent(weather: Weather) -> i64 {
    match weather {
        Weather::Current => CURRENT_PERCENT,
        Weather::Clear | Weather::Cloud | Weather::Storm => 100,
    }
}

pub(crate) fn step(context: &mut CommandContext) {
    let (content, campaign) = (context.content, context.campaign());
    let (fleet, before) = (campaign.fleet(), campaign.clock());
    if fleet.is_at_rest() {
        return;
    }
    let next = campaign
        .motion_along_route(TICKS_PER_STEP)
        .unwrap_or_else(|| {
            let pace = pace_percent(Forecast::of(content, campaign).at(fleet.position));
            fleet.stepped(MovementLimits {
                speed: speed(content, campaign, fleet.position, before.ticks()) * pace / 100,
                inertia: INERTIA,
            })
        });
    let is_leaving = Chunk::containing(next.position) != Chunk::containing(fleet.position);
    if is_leaving {
        chart::explore(context, chart::LOOKOUT_REACH);
    }
    context.emit(Event::Moved(next));
    day::pass_ticks(context, TICKS_PER_STEP);
    if next.is_at_rest() {
        director::arrive(context);
    }
    // Nothing happens in the sky until the company has taken its first world.
    let campaign = context.campaign();
    if campaign.clock().has_crossed(TICKS_PER_EVENT_ROLL, before)
        && campaign.worlds_held() > 0
        && campaign.planet_under_fleet(content).is_none()
    {
        director::consider(context, &Occasion::at(Moment::Sky));
    }
}
