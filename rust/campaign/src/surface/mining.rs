//! Mining by hand: how long a strike takes, and what it yields.

use super::ground::leader_stat;
use super::{Ground, TICKS_PER_STEP};
use crate::common::motion::{Course, UNIT};
use crate::common::streams::Stream;
use crate::common::tables::{Channel, Pool, Skill};
use crate::content::{Content, Slot};
use crate::person::{health, skills};
use crate::state::{Campaign, CommandContext, Event, PersonId, Strike};
use crate::strategy::StructureEffects;
use crate::worldgen::terrain::Rock;

/// The leader mines a rock that they stop this near.
pub const PICK_REACH: i64 = 52 * UNIT;
const STEPS_PER_STRIKE: i64 = 16;
const STAMINA_PER_STRIKE: i64 = 2;
const SKILL_POINTS_PER_STRIKE: u64 = 2;
const ORE_PER_STRIKE: u64 = 5;
const SEAM_STRIKES: u32 = 10;
/// A strike at the rich seam gives this percentage of an ordinary one.
const SEAM_PERCENT: u64 = 180;
const TOOL_WEAR_PER_ROCK: u32 = 2;
const FIND_CHANCE: u32 = 18;
const STRIKES_IN_A_FIND: u64 = 4;

/// What is left in a rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deposit {
    pub rock: Rock,
    pub strikes_left: u32,
    /// About how much ore those strikes give.
    pub ore: u64,
    /// How long they take the leader, while their stamina lasts.
    pub ticks: u64,
}

/// Lists the rocks that are not used up.
pub fn deposits(content: &Content, campaign: &Campaign, ground: &Ground) -> Vec<Deposit> {
    let deposit = |&rock: &Rock| {
        let strikes_left = strikes_left(campaign, ground, rock);
        let strikes = u64::from(strikes_left);
        (strikes > 0).then(|| Deposit {
            rock,
            strikes_left,
            ore: strikes * share(content, campaign, ground, rock) / 10_000
                + strikes * tools(content, campaign, ground),
            ticks: strikes * u64::from(steps_per_strike(content, campaign) * TICKS_PER_STEP),
        })
    };
    ground.terrain.rocks.iter().filter_map(deposit).collect()
}

/// Has the leader work for a step at any rock that they have stopped by, and returns whether they did.
pub(super) fn work(context: &mut CommandContext, ground: &Ground) -> bool {
    let (content, campaign) = (context.content, context.campaign());
    let Some(landing) = campaign.landing() else {
        return false;
    };
    let is_in_reach = |rock: &&Rock| {
        landing.leader.course == Course::Hold
            && rock.position.is_within(PICK_REACH, landing.leader.position)
            && strikes_left(campaign, ground, **rock) > 0
    };
    let rock = ground.terrain.rocks.iter().find(is_in_reach).copied();
    let strike = rock.map(|rock| Strike {
        rock: rock.id,
        ticks: 1 + landing
            .effort
            .filter(|effort| effort.rock == rock.id)
            .map_or(0, |effort| effort.ticks),
        needed: steps_per_strike(content, campaign)
            * (1 + u32::from(health::is_spent(context, PersonId::LEADER, Pool::Stamina))),
    });
    let unfinished = strike.filter(|strike| strike.ticks < strike.needed);
    if unfinished != landing.effort {
        context.emit(Event::Worked(unfinished));
    }
    if let Some(rock) = rock.filter(|_| unfinished.is_none()) {
        break_off_ore(context, ground, rock);
        health::strain(context, PersonId::LEADER, Pool::Stamina, STAMINA_PER_STRIKE);
        skills::train(
            context,
            PersonId::LEADER,
            Skill::Athletics,
            SKILL_POINTS_PER_STRIKE,
        );
    }
    rock.is_some()
}

/// Returns the rich seam, if it is not used up.
pub(crate) fn seam(campaign: &Campaign, ground: &Ground) -> Option<Rock> {
    let mut rocks = ground.terrain.rocks.iter().copied();
    rocks.find(|&rock| rock.is_seam && strikes_left(campaign, ground, rock) > 0)
}

/// Takes all that is left of the rich seam at once.
pub(crate) fn dredge(context: &mut CommandContext, ground: &Ground) {
    while let Some(rock) = seam(context.campaign(), ground) {
        break_off_ore(context, ground, rock);
    }
}

fn strikes_left(campaign: &Campaign, ground: &Ground, rock: Rock) -> u32 {
    let whole = if rock.is_seam {
        SEAM_STRIKES
    } else {
        ground.planet.kind.ore.strikes.into()
    };
    let progress = campaign.planet_progress(&ground.planet.id());
    whole.saturating_sub(progress.map_or(0, |progress| progress.strikes_on(rock.id)))
}

fn steps_per_strike(content: &Content, campaign: &Campaign) -> u32 {
    (STEPS_PER_STRIKE * 100 / leader_stat(content, campaign, Channel::MiningSpeed)).max(1) as u32
}

/// Returns the ore of one strike, in ten-thousandths.
fn share(content: &Content, campaign: &Campaign, ground: &Ground, rock: Rock) -> u64 {
    let fidelity = leader_stat(content, campaign, Channel::ResourceFidelity) as u64;
    ORE_PER_STRIKE
        * ground.planet.yield_percent()
        * fidelity
        * if rock.is_seam { SEAM_PERCENT } else { 100 }
        / 100
}

fn tools(content: &Content, campaign: &Campaign, ground: &Ground) -> u64 {
    StructureEffects::of(content, campaign)
        .ore_per_strike(ground.planet.position)
        .into()
}

fn break_off_ore(context: &mut CommandContext, ground: &Ground, rock: Rock) {
    let (content, campaign, planet) = (context.content, context.campaign(), &ground.planet);
    // Fractions of an ore carry over from strike to strike, so that every point of fidelity counts.
    let share = share(content, campaign, ground, rock);
    let struck = campaign
        .planet_progress(&planet.id())
        .map_or(0, |progress| progress.strikes());
    let ore =
        share * (struck + 1) / 10_000 - share * struck / 10_000 + tools(content, campaign, ground);
    let broke = strikes_left(campaign, ground, rock) == 1;
    let mut dice = Stream::Find.dice_at(
        campaign.world_seed(),
        &[planet.chunk.x, planet.chunk.y, rock.id as i64],
    );
    let found = broke
        && campaign
            .leader()
            .is_some_and(|leader| leader.luck().roll_lucky(&mut dice, FIND_CHANCE));
    let rock = rock.id;
    context.emit(Event::RockStruck {
        planet: planet.id(),
        rock,
        ore,
        broke,
    });
    health::wear(
        context,
        PersonId::LEADER,
        Slot::Tool,
        u32::from(broke) * TOOL_WEAR_PER_ROCK,
    );
    if found {
        context.emit(Event::SeamFound {
            rock,
            ore: ore * STRIKES_IN_A_FIND,
        });
    }
}
