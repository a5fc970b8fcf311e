//! One tick under sail.

use crate::battle::muster;
use crate::build::works::Works;
use crate::motion::{Pace, UNIT};
use crate::pipeline::{Event, Turn};

const SPEED: i64 = 12 * UNIT;
const INERTIA: i64 = 7;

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
    let hour = turn.campaign().clock().hours();
    turn.pass_tick();
    if turn.campaign().clock().hours() != hour {
        muster::risk_ambush(turn);
    }
}
