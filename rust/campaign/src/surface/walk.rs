//! One tick on the ground. The leader works at whatever they stand by, so one stick or one
//! finger is enough to play.

use super::{Effort, GROUND_RADIUS, Ground, Spot, Task};
use crate::battle::muster;
use crate::build::works::Works;
use crate::clock::TICKS_PER_SECOND;
use crate::content::Slot;
use crate::motion::{Course, Mover, Pace, Point, UNIT};
use crate::people::{Channel, PersonId, Pool, body, growth};
use crate::pipeline::{Event, Turn, conquest};
use crate::state::Campaign;
use crate::streams::Stream;
use crate::tables::Skill;

const SPEED: i64 = 8 * UNIT;
const INERTIA: i64 = 3;
const BODY: i64 = 16 * UNIT;
const PICK_REACH: i64 = 44 * UNIT;
const TICKS_PER_STRIKE: i64 = 16;
const STAMINA_PER_STRIKE: i64 = 3;
const POINTS_PER_STRIKE: u64 = 2;
const POINTS_PER_CAPTURE: u64 = 10;
const TICKS_PER_EXPOSURE: u64 = 3;
const ORE_PER_STRIKE: u64 = 3;
const TOOL_WEAR_PER_ROCK: u32 = 2;
const FIND_CHANCE: u32 = 18;
const STRIKES_IN_A_FIND: u64 = 4;
const TICKS_TO_HOLD: u32 = 2 * TICKS_PER_SECOND;
const TICKS_PER_THREAT: u32 = 5;
const LONGEST_HOLD: u32 = 10 * TICKS_PER_SECOND;

pub fn tick(turn: &mut Turn, ground: &Ground) {
    let Some(landing) = turn.campaign().landing() else {
        return;
    };
    let rocks = ground.standing_rocks(turn.campaign());
    let leader = stepped(
        landing.leader,
        ground,
        &rocks,
        leaders(turn, Channel::MoveSpeed),
    );
    if leader != landing.leader {
        turn.emit(Event::Moved(leader));
    }

    let stormed = ground
        .points
        .iter()
        .position(|spot| spot.gap_to(leader.position) < 0);
    if let Some(point) = stormed
        && muster::meet_guards(turn, &ground.planet, point)
    {
        return;
    }
    let effort = task(turn.campaign(), ground, leader, &rocks).map(|task| Effort {
        task,
        ticks: 1 + landing
            .effort
            .filter(|it| it.task == task)
            .map_or(0, |it| it.ticks),
        needed: ticks_needed(turn, ground, task),
    });
    let finished = effort.filter(|effort| effort.ticks >= effort.needed);
    let unfinished = effort.filter(|_| finished.is_none());
    if unfinished != landing.effort {
        turn.emit(Event::Worked(unfinished));
    }
    match finished.map(|effort| effort.task) {
        Some(Task::Mine { rock }) => strike(turn, ground, rock),
        Some(Task::Hold { point }) => {
            for id in turn.campaign().company().party() {
                growth::train(turn, id, Skill::Intimidation, POINTS_PER_CAPTURE);
            }
            conquest::capture(turn, &ground.planet.id(), point);
        }
        None => {}
    }
    let is_exposed = ground.is_hazardous(leader.position);
    if is_exposed || effort.is_some() || leader.position != landing.leader.position {
        turn.pass_tick();
        let is_due = turn
            .campaign()
            .clock()
            .ticks()
            .is_multiple_of(TICKS_PER_EXPOSURE);
        if is_due && is_exposed {
            for id in turn.campaign().company().party() {
                body::expose(turn, id, &ground.planet);
            }
        }
    }
}

/// The leader's value of a channel. An empty campaign has no leader, and walks as anyone would.
fn leaders(turn: &Turn, channel: Channel) -> i64 {
    turn.person(PersonId::LEADER)
        .map_or(100, |(_, stats)| stats.get(channel).max(1))
}

impl Ground<'_> {
    /// How many more strikes each rock will take.
    pub fn strikes_left(&self, campaign: &Campaign) -> Vec<u32> {
        let holding = campaign.holding(&self.planet.id());
        let struck = |rock| holding.map_or(0, |holding| holding.strikes_on(rock));
        let whole = u32::from(self.planet.kind.ore.strikes);
        (0..self.rocks.len())
            .map(|rock| whole.saturating_sub(struck(rock)))
            .collect()
    }

    pub fn is_hazardous(&self, place: Point) -> bool {
        self.hazards.iter().any(|patch| patch.gap_to(place) < 0)
    }

    fn standing_rocks(&self, campaign: &Campaign) -> Vec<(usize, Spot)> {
        let left = self.strikes_left(campaign);
        self.rocks
            .iter()
            .copied()
            .enumerate()
            .filter(|&(rock, _)| left[rock] > 0)
            .collect()
    }
}

fn stepped(leader: Mover, ground: &Ground, rocks: &[(usize, Spot)], pace: i64) -> Mover {
    let footing = if ground.is_hazardous(leader.position) {
        ground.planet.kind.hazard.pace_percent.into()
    } else {
        100
    };
    let speed = (SPEED * footing * pace / 10_000).clamp(UNIT, 2 * BODY);
    let mut next = leader.stepped(Pace {
        speed,
        inertia: INERTIA,
    });

    if let Some(&(_, rock)) = rocks
        .iter()
        .find(|(_, rock)| rock.gap_to(next.position) < BODY)
    {
        next = against_rock(next, rock, speed);
    }
    if next.position.length() > GROUND_RADIUS - BODY {
        next.position = next.position.with_length(GROUND_RADIUS - BODY);
        if matches!(next.course, Course::Toward(goal) if goal.length() > GROUND_RADIUS - BODY) {
            next = Mover::at(next.position);
        }
    }
    next
}

/// Someone sent to a rock stops at it. Someone sent past it steps around.
fn against_rock(leader: Mover, rock: Spot, speed: i64) -> Mover {
    let outward = (leader.position - rock.centre).with_length(rock.radius + BODY);
    let position = rock.centre + outward;
    match leader.course {
        Course::Toward(goal) if rock.gap_to(goal) < BODY => Mover::at(position),
        Course::Toward(goal) => {
            let aside = outward.turned().with_length(speed / 2);
            let ways = [position + aside, position - aside];
            let position = ways
                .into_iter()
                .min_by_key(|way| way.distance(goal))
                .unwrap_or(position);
            Mover { position, ..leader }
        }
        _ => Mover { position, ..leader },
    }
}

fn task(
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
        Course::Heading(_) => BODY + UNIT,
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

fn ticks_needed(turn: &Turn, ground: &Ground, task: Task) -> u32 {
    match task {
        Task::Mine { .. } => {
            let winded = 1 + i64::from(body::is_spent(turn, PersonId::LEADER, Pool::Stamina));
            (TICKS_PER_STRIKE * winded * 100 / leaders(turn, Channel::MiningSpeed)) as u32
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

fn strike(turn: &mut Turn, ground: &Ground, rock: usize) {
    let (campaign, planet) = (turn.campaign(), &ground.planet);
    let tools = Works::of(turn.content, campaign).ore_per_strike(planet.position);
    // Fractions of an ore carry over from strike to strike, so that every point of fidelity counts.
    let share =
        ORE_PER_STRIKE * planet.yield_percent() * leaders(turn, Channel::ResourceFidelity) as u64;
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
    body::strain(turn, PersonId::LEADER, Pool::Stamina, STAMINA_PER_STRIKE);
    body::wear(
        turn,
        PersonId::LEADER,
        Slot::Tool,
        u32::from(broke) * TOOL_WEAR_PER_ROCK,
    );
    growth::train(turn, PersonId::LEADER, Skill::Athletics, POINTS_PER_STRIKE);
    if found {
        turn.emit(Event::SeamFound {
            rock,
            ore: ore * STRIKES_IN_A_FIND,
        });
    }
}
