//! One tick under sail.

use super::encounter;
use crate::battle::spawn;
use crate::common::motion::{Pace, UNIT};
use crate::state::{Event, Turn};
use crate::strategy::{Works, day};

const SPEED: i64 = 12 * UNIT;
const INERTIA: i64 = 7;
/// A little under a league.
const TICKS_PER_CHANCE: u64 = 50;

pub fn tick(turn: &mut Turn) {
    let fleet = turn.campaign().fleet();
    if fleet.is_at_rest() {
        return;
    }
    let guided = Works::of(turn.content, turn.campaign()).sailing_percent(fleet.position);
    let speed = SPEED * (100 + i64::from(guided) + turn.outlook().sailing) / 100;
    turn.emit(Event::Moved(fleet.stepped(Pace {
        speed,
        inertia: INERTIA,
    })));
    day::pass_tick(turn);
    let campaign = turn.campaign();
    let is_open_sky = || {
        campaign.planet_under_fleet(turn.content).is_none() && campaign.saga().check_free().is_ok()
    };
    // The sky is quiet until the company has taken a world, and so is worth noticing.
    if campaign.clock().ticks().is_multiple_of(TICKS_PER_CHANCE)
        && campaign.worlds_held() > 0
        && is_open_sky()
        && !spawn::risk_ambush(turn)
    {
        encounter::risk(turn);
    }
}
