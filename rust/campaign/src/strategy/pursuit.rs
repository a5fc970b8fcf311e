//! Why waiting is not free: wages, unrest, pursuit and raids. None of it is rolled, so a rest's
//! preview can show it.

use super::structures::Works;
use crate::common::tables::Fate;
use crate::state::{Annal, Assignment, Built, Campaign, Event, Turn, Twist};

pub const CAUGHT: u32 = 100;
pub const MUTINY: u32 = 4;
const FIRST_RAID: u32 = 25;
const PURSUIT_BETWEEN_RAIDS: u32 = 20;
/// A raid that finds nothing to burn takes one part in this many of the ore.
const SHARE_ROBBED: u64 = 4;

/// The pursuit at which the next raid comes.
pub fn next_raid(campaign: &Campaign) -> u32 {
    FIRST_RAID + PURSUIT_BETWEEN_RAIDS * campaign.saga().raids
}

pub(crate) fn dawn(turn: &mut Turn, is_unfed: bool) {
    if turn.campaign().leader().is_none() {
        return;
    }
    let (ore, wages, before) = (
        turn.campaign().ore(),
        turn.outlook().wages,
        turn.campaign().saga().unrest,
    );
    if wages > 0 {
        turn.emit(Event::OreSet(ore.saturating_sub(wages)));
    }
    let is_grievance = is_unfed || ore < wages;
    let unrest = if is_grievance {
        before + 1
    } else {
        before.saturating_sub(1)
    };
    if unrest != before {
        turn.twist(Twist::UnrestSet(unrest));
    }
    if is_grievance {
        turn.chronicle(if is_unfed {
            Annal::Unfed { unrest }
        } else {
            Annal::Unpaid { unrest }
        });
    }
    if unrest >= MUTINY {
        return turn.twist(Twist::Ended(Fate::Mutiny));
    }
    let daily = turn
        .campaign()
        .saga()
        .difficulty(turn.content)
        .map_or(0, |it| it.pursuit_per_day);
    pursue(turn, daily.into());
    if turn.campaign().saga().pursuit >= next_raid(turn.campaign())
        && turn.campaign().saga().fate.is_none()
    {
        raid(turn);
    }
}

pub(crate) fn defeated(turn: &mut Turn) {
    turn.chronicle(Annal::Beaten);
    match turn.campaign().saga().difficulty(turn.content) {
        Some(it) if it.is_defeat_final => turn.twist(Twist::Ended(Fate::Slain)),
        Some(it) => pursue(turn, it.pursuit_per_defeat.into()),
        None => {}
    }
}

pub(crate) fn pursue(turn: &mut Turn, amount: i64) {
    let saga = turn.campaign().saga();
    let most = CAUGHT
        - u32::from(
            !saga
                .difficulty(turn.content)
                .is_some_and(|it| it.can_be_caught),
        );
    let pursuit = (i64::from(saga.pursuit) + amount).clamp(0, most.into()) as u32;
    turn.twist(Twist::PursuitSet(pursuit));
    if pursuit == CAUGHT {
        turn.twist(Twist::Ended(Fate::Caught));
    }
}

/// It burns the dearest structure that no governor or bastion guards.
fn raid(turn: &mut Turn) {
    let (content, campaign) = (turn.content, turn.campaign());
    let on_worlds = || {
        campaign
            .structures()
            .iter()
            .filter_map(|built| Some((built, campaign.sky(content).planet(built.site?)?)))
    };
    let unguarded = on_worlds().filter(|(_, planet)| {
        let is_governed = !campaign
            .company()
            .whose(|it| it == Assignment::Governance(planet.chunk))
            .is_empty();
        !is_governed && Works::of(content, campaign).capture_percent(planet.position) == 0
    });
    let cost = |built: &Built| content.structure(&built.structure).map_or(0, |it| it.cost);
    let (event, annal) = match unguarded.max_by_key(|(built, _)| cost(built)) {
        Some((built, planet)) => (
            Some(Event::StructureWrecked(built.clone())),
            Annal::Wrecked {
                structure: built.structure.clone(),
                planet: planet.name,
            },
        ),
        None if on_worlds().next().is_some() => (None, Annal::RaidBeaten),
        None => {
            let taken = campaign.ore() / SHARE_ROBBED;
            (
                Some(Event::OreSet(campaign.ore() - taken)),
                Annal::Robbed(taken),
            )
        }
    };
    event.into_iter().for_each(|it| turn.emit(it));
    turn.twist(Twist::Raided);
    turn.chronicle(annal);
}
