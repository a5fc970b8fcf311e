//! Moves the party by one step on a surface. The leader mines whatever they stop beside.

use super::{Ground, TICKS_PER_STEP, mining, patrols};
use crate::common::motion::{Course, MotionState, MovementLimits, Point};
use crate::person::health;
use crate::state::{CommandContext, Event};
use crate::strategy::day;
use crate::worldgen::terrain::Footing;

const INERTIA: i64 = 3;

pub(crate) fn step(context: &mut CommandContext, ground: &Ground) {
    let (content, campaign) = (context.content, context.campaign());
    let before = campaign.player_motion();
    let leader = campaign
        .motion_along_route(TICKS_PER_STEP)
        .unwrap_or_else(|| {
            let footing = ground.footing(before.position, campaign.clock().ticks());
            steered(before, ground, ground.speed(content, campaign, footing))
        });
    let is_walking = campaign.route().is_some() || leader.position != before.position;
    if leader != before {
        context.emit(Event::Moved(leader));
    }
    let is_mining = mining::work(context, ground);
    // Time stands still while the party does.
    if !is_walking && !is_mining {
        return;
    }
    day::pass_ticks(context, TICKS_PER_STEP);
    if context.campaign().landing().is_none() {
        return;
    }
    patrols::look_out(context, ground);
    if ground.footing(leader.position, context.campaign().clock().ticks()) == Footing::Hazard {
        for id in context.campaign().company().party() {
            health::expose(context, id, &ground.planet.kind.hazard);
        }
    }
}

/// Takes a step under the keys or the stick, and slides along whatever is in the way.
fn steered(leader: MotionState, ground: &Ground, speed: i64) -> MotionState {
    let next = leader.stepped(MovementLimits {
        speed,
        inertia: INERTIA,
    });
    let (from, step) = (leader.position, next.position - leader.position);
    let aside = step.perpendicular();
    let tries = [
        step,
        (step + aside).scaled(2, 3),
        (step - aside).scaled(2, 3),
        Point { y: 0, ..step },
        Point { x: 0, ..step },
    ];
    let is_open = |&position: &Point| ground.terrain.grid.footing_at(position) != Footing::Blocked;
    match tries.into_iter().map(|step| from + step).find(is_open) {
        Some(position) if position != from || step == Point::ZERO => {
            MotionState { position, ..next }
        }
        _ if matches!(leader.course, Course::Heading(_)) => MotionState {
            course: next.course,
            ..MotionState::at(from)
        },
        _ => MotionState::at(from),
    }
}
