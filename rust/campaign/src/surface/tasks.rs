//! Mining and capturing: which task the leader is doing, how long it takes, and what a strike
//! yields.

use super::{BODY_RADIUS, Circle, Ground};
use crate::common::clock::TICKS_PER_SECOND;
use crate::common::motion::{Course, MotionState, UNIT};
use crate::common::streams::Stream;
use crate::common::tables::{Channel, Pool, Skill};
use crate::content::Slot;
use crate::person::{health, skills};
use crate::state::{Campaign, CommandContext, Event, PersonId, Task};
use crate::strategy::StructureEffects;

const PICK_REACH: i64 = 44 * UNIT;
const TICKS_PER_STRIKE: i64 = 16;
const STAMINA_PER_STRIKE: i64 = 3;
const SKILL_POINTS_PER_STRIKE: u64 = 2;
const ORE_PER_STRIKE: u64 = 3;
const TOOL_WEAR_PER_ROCK: u32 = 2;
const FIND_CHANCE: u32 = 18;
const STRIKES_IN_A_FIND: u64 = 4;
const TICKS_TO_HOLD: u32 = 2 * TICKS_PER_SECOND;
const TICKS_PER_THREAT: u32 = 5;
const MAX_HOLD_TICKS: u32 = 10 * TICKS_PER_SECOND;

pub(crate) fn current_task(
    campaign: &Campaign,
    ground: &Ground,
    leader: MotionState,
    rocks: &[(usize, Circle)],
) -> Option<Task> {
    let captured = &campaign.planet_progress(&ground.planet.id())?.captured;
    let mut open_points = ground.points.iter().zip(captured);
    let point =
        open_points.position(|(circle, &taken)| !taken && circle.gap_to(leader.position) < 0);

    let reach = match leader.course {
        Course::Hold => PICK_REACH,
        Course::Heading(_) => BODY_RADIUS + UNIT,
        Course::Toward(_) => 0,
    };
    let in_reach = rocks
        .iter()
        .filter(|(_, rock)| rock.gap_to(leader.position) < reach);
    let rock = in_reach.min_by_key(|(_, rock)| rock.gap_to(leader.position));
    point
        .map(|point| Task::Hold { point })
        .or(rock.map(|&(rock, _)| Task::Mine { rock }))
}

pub(crate) fn ticks_needed(context: &CommandContext, ground: &Ground, task: Task) -> u32 {
    match task {
        Task::Mine { .. } => {
            let stamina_factor =
                1 + i64::from(health::is_spent(context, PersonId::LEADER, Pool::Stamina));
            (TICKS_PER_STRIKE * stamina_factor * 100 / leader_stat(context, Channel::MiningSpeed))
                as u32
        }
        Task::Hold { .. } => {
            let plain =
                MAX_HOLD_TICKS.min(TICKS_TO_HOLD + TICKS_PER_THREAT * ground.planet.garrison());
            let structure_bonus = StructureEffects::of(context.content, context.campaign())
                .capture_percent(ground.planet.position);
            plain * 100 / (100 + structure_bonus + context.company_stats().capture as u32)
        }
    }
}

pub(crate) fn mine_rock(context: &mut CommandContext, ground: &Ground, rock: usize) {
    let (campaign, planet) = (context.campaign(), &ground.planet);
    let tools = StructureEffects::of(context.content, campaign).ore_per_strike(planet.position);
    // Fractions of an ore carry over from strike to strike, so that every point of fidelity counts.
    let share = ORE_PER_STRIKE
        * planet.yield_percent()
        * leader_stat(context, Channel::ResourceFidelity) as u64;
    let struck = campaign
        .planet_progress(&planet.id())
        .map_or(0, |progress| progress.strikes());
    let ore = share * (struck + 1) / 10_000 - share * struck / 10_000 + u64::from(tools);
    let broke = ground.strikes_left(campaign)[rock] == 1;

    let mut dice = Stream::Find.dice_at(
        campaign.world_seed(),
        &[planet.chunk.x, planet.chunk.y, rock as i64],
    );
    let found = broke
        && campaign
            .leader()
            .is_some_and(|leader| leader.luck().roll_lucky(&mut dice, FIND_CHANCE));
    context.emit(Event::RockStruck {
        planet: planet.id(),
        rock,
        ore,
        broke,
    });
    health::strain(context, PersonId::LEADER, Pool::Stamina, STAMINA_PER_STRIKE);
    health::wear(
        context,
        PersonId::LEADER,
        Slot::Tool,
        u32::from(broke) * TOOL_WEAR_PER_ROCK,
    );
    skills::train(
        context,
        PersonId::LEADER,
        Skill::Athletics,
        SKILL_POINTS_PER_STRIKE,
    );
    if found {
        context.emit(Event::SeamFound {
            rock,
            ore: ore * STRIKES_IN_A_FIND,
        });
    }
}

/// Returns the leader's value of a channel, or 100 in a campaign with no leader.
pub(crate) fn leader_stat(context: &CommandContext, channel: Channel) -> i64 {
    context
        .person(PersonId::LEADER)
        .map_or(100, |(_, stats)| stats.get(channel).max(1))
}
