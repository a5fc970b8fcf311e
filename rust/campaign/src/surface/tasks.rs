//! Work on the ground: which task is at hand, how long it takes, and what a strike wins.

use super::{BODY_RADIUS, Ground, Spot};
use crate::common::clock::TICKS_PER_SECOND;
use crate::common::motion::{Course, Mover, UNIT};
use crate::common::streams::Stream;
use crate::common::tables::{Channel, Pool, Skill};
use crate::content::Slot;
use crate::person::{health, skills};
use crate::state::{Campaign, Event, PersonId, Task, Turn};
use crate::strategy::Works;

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
const LONGEST_HOLD: u32 = 10 * TICKS_PER_SECOND;

pub fn task_at_hand(
    campaign: &Campaign,
    ground: &Ground,
    leader: Mover,
    rocks: &[(usize, Spot)],
) -> Option<Task> {
    let captured = &campaign.holding(&ground.planet.id())?.captured;
    let mut open_points = ground.points.iter().zip(captured);
    let point = open_points.position(|(spot, &taken)| !taken && spot.gap_to(leader.position) < 0);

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

pub fn ticks_needed(turn: &Turn, ground: &Ground, task: Task) -> u32 {
    match task {
        Task::Mine { .. } => {
            let winded = 1 + i64::from(health::is_spent(turn, PersonId::LEADER, Pool::Stamina));
            (TICKS_PER_STRIKE * winded * 100 / leaders_channel(turn, Channel::MiningSpeed)) as u32
        }
        Task::Hold { .. } => {
            let plain =
                LONGEST_HOLD.min(TICKS_TO_HOLD + TICKS_PER_THREAT * ground.planet.garrison());
            let overawed =
                Works::of(turn.content, turn.campaign()).capture_percent(ground.planet.position);
            plain * 100 / (100 + overawed + turn.outlook().capture as u32)
        }
    }
}

pub fn strike(turn: &mut Turn, ground: &Ground, rock: usize) {
    let (campaign, planet) = (turn.campaign(), &ground.planet);
    let tools = Works::of(turn.content, campaign).ore_per_strike(planet.position);
    // Fractions of an ore carry over from strike to strike, so that every point of fidelity counts.
    let share = ORE_PER_STRIKE
        * planet.yield_percent()
        * leaders_channel(turn, Channel::ResourceFidelity) as u64;
    let struck = campaign
        .holding(&planet.id())
        .map_or(0, |holding| holding.strikes());
    let ore = share * (struck + 1) / 10_000 - share * struck / 10_000 + u64::from(tools);
    let broke = ground.strikes_left(campaign)[rock] == 1;

    let mut dice = Stream::Find.dice_at(
        campaign.world_seed(),
        &[planet.chunk.x, planet.chunk.y, rock as i64],
    );
    let found = broke
        && campaign
            .leader()
            .is_some_and(|leader| leader.luck().favours(&mut dice, FIND_CHANCE));
    turn.emit(Event::RockStruck {
        planet: planet.id(),
        rock,
        ore,
        broke,
    });
    health::strain(turn, PersonId::LEADER, Pool::Stamina, STAMINA_PER_STRIKE);
    health::wear(
        turn,
        PersonId::LEADER,
        Slot::Tool,
        u32::from(broke) * TOOL_WEAR_PER_ROCK,
    );
    skills::train(
        turn,
        PersonId::LEADER,
        Skill::Athletics,
        SKILL_POINTS_PER_STRIKE,
    );
    if found {
        turn.emit(Event::SeamFound {
            rock,
            ore: ore * STRIKES_IN_A_FIND,
        });
    }
}

/// The leader's value of a channel. An empty campaign has no leader, and walks as anyone would.
pub fn leaders_channel(turn: &Turn, channel: Channel) -> i64 {
    turn.person(PersonId::LEADER)
        .map_or(100, |(_, stats)| stats.get(channel).max(1))
}
