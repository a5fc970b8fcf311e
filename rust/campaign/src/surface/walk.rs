//! Moves the leader by one tick on a surface. The leader mines or captures whatever they stand by,
//! so steering is the only input needed.

use super::tasks::{current_task, leader_stat, mine_rock, ticks_needed};
use super::{BODY_RADIUS, Circle, GROUND_RADIUS, Ground, conquest};
use crate::battle::spawn;
use crate::common::motion::{Course, MotionState, MovementLimits, UNIT};
use crate::common::tables::{Channel, Skill};
use crate::person::{health, skills};
use crate::state::{CommandContext, Event, Task, TaskProgress};
use crate::strategy::day;

const SPEED: i64 = 8 * UNIT;
const INERTIA: i64 = 3;
const SKILL_POINTS_PER_CAPTURE: u64 = 10;
const TICKS_PER_EXPOSURE: u64 = 3;

pub(crate) fn tick(context: &mut CommandContext, ground: &Ground) {
    let Some(landing) = context.campaign().landing() else {
        return;
    };
    let rocks = ground.standing_rocks(context.campaign());
    let leader = stepped(
        landing.leader,
        ground,
        &rocks,
        leader_stat(context, Channel::MoveSpeed),
    );
    if leader != landing.leader {
        context.emit(Event::Moved(leader));
    }

    let entered = ground
        .points
        .iter()
        .position(|circle| circle.gap_to(leader.position) < 0);
    if let Some(point) = entered
        && spawn::engage_guards(context, &ground.planet, point)
    {
        return;
    }
    let progress =
        current_task(context.campaign(), ground, leader, &rocks).map(|task| TaskProgress {
            task,
            ticks: 1 + landing
                .effort
                .filter(|progress| progress.task == task)
                .map_or(0, |progress| progress.ticks),
            needed: ticks_needed(context, ground, task),
        });
    let finished = progress.filter(|progress| progress.ticks >= progress.needed);
    let unfinished = progress.filter(|_| finished.is_none());
    if unfinished != landing.effort {
        context.emit(Event::Worked(unfinished));
    }
    match finished.map(|progress| progress.task) {
        Some(Task::Mine { rock }) => mine_rock(context, ground, rock),
        Some(Task::Hold { point }) => {
            for id in context.campaign().company().party() {
                skills::train(context, id, Skill::Intimidation, SKILL_POINTS_PER_CAPTURE);
            }
            conquest::capture(context, &ground.planet.id(), point);
        }
        None => {}
    }
    let is_exposed = ground.is_hazardous(leader.position);
    if is_exposed || progress.is_some() || leader.position != landing.leader.position {
        day::pass_tick(context);
        let is_due = context
            .campaign()
            .clock()
            .ticks()
            .is_multiple_of(TICKS_PER_EXPOSURE);
        if is_due && is_exposed {
            for id in context.campaign().company().party() {
                health::expose(context, id, &ground.planet);
            }
        }
    }
}

fn stepped(
    leader: MotionState,
    ground: &Ground,
    rocks: &[(usize, Circle)],
    speed_percent: i64,
) -> MotionState {
    let footing = if ground.is_hazardous(leader.position) {
        ground.planet.kind.hazard.pace_percent.into()
    } else {
        100
    };
    let speed = (SPEED * footing * speed_percent / 10_000).clamp(UNIT, 2 * BODY_RADIUS);
    let mut next = leader.stepped(MovementLimits {
        speed,
        inertia: INERTIA,
    });

    if let Some(&(_, rock)) = rocks
        .iter()
        .find(|(_, rock)| rock.gap_to(next.position) < BODY_RADIUS)
    {
        next = against_rock(next, rock, speed);
    }
    if next.position.length() > GROUND_RADIUS - BODY_RADIUS {
        next.position = next.position.with_length(GROUND_RADIUS - BODY_RADIUS);
        if matches!(next.course, Course::Toward(goal) if goal.length() > GROUND_RADIUS - BODY_RADIUS)
        {
            next = MotionState::at(next.position);
        }
    }
    next
}

/// Resolves a collision with a rock. The leader stops if the rock was the goal, and otherwise
/// slides around it.
fn against_rock(leader: MotionState, rock: Circle, speed: i64) -> MotionState {
    let outward = (leader.position - rock.centre).with_length(rock.radius + BODY_RADIUS);
    let position = rock.centre + outward;
    match leader.course {
        Course::Toward(goal) if rock.gap_to(goal) < BODY_RADIUS => MotionState::at(position),
        Course::Toward(goal) => {
            let aside = outward.perpendicular().with_length(speed / 2);
            let ways = [position + aside, position - aside];
            let position = ways
                .into_iter()
                .min_by_key(|way| way.distance(goal))
                .unwrap_or(position);
            MotionState { position, ..leader }
        }
        _ => MotionState { position, ..leader },
    }
}
