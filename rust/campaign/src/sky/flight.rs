//! Moves the fleet by one tick, and rolls for ambushes and story events.

use super::encounter;
use crate::battle::spawn;
use crate::common::motion::{MovementLimits, UNIT};
use crate::state::{CommandContext, Event};
use crate::strategy::{StructureEffects, day};

const SPEED: i64 = 12 * UNIT;
const INERTIA: i64 = 7;
/// The ticks between rolls for an ambush or a story event. The fleet sails a little under a league
/// in that time.
const TICKS_PER_CHANCE: u64 = 50;

pub(crate) fn tick(context: &mut CommandContext) {
    let fleet = context.campaign().fleet();
    if fleet.is_at_rest() {
        return;
    }
    let guided =
        StructureEffects::of(context.content, context.campaign()).sailing_percent(fleet.position);
    let speed = SPEED * (100 + i64::from(guided) + context.company_stats().sailing) / 100;
    context.emit(Event::Moved(fleet.stepped(MovementLimits {
        speed,
        inertia: INERTIA,
    })));
    day::pass_tick(context);
    let campaign = context.campaign();
    let is_open_sky = || {
        campaign.planet_under_fleet(context.content).is_none()
            && campaign.saga().check_can_act().is_ok()
    };
    // Nothing happens in the sky until the company has taken its first world.
    if campaign.clock().ticks().is_multiple_of(TICKS_PER_CHANCE)
        && campaign.worlds_held() > 0
        && is_open_sky()
        && !spawn::roll_ambush(context)
    {
        encounter::roll(context);
    }
}
