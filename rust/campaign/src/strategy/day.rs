//! Time passing, and what each hour and each dawn do to the company.

use super::structures::Works;
use super::{pursuit, strongholds};
use crate::common::clock::{Clock, HOURS_PER_DAY, TICKS_PER_HOUR};
use crate::content::HUNGRY;
use crate::person::{health, skills};
use crate::state::{Assignment, Event, HOUR, Takings, Turn};

const DAWN: u64 = 6;
const TRAINING_POINTS_PER_HOUR: u64 = 2;
/// Other work teaches a point every this many hours.
const HOURS_PER_WORK_POINT: u64 = 2;

pub fn pass_tick(turn: &mut Turn) {
    pass(turn, 1, false);
}

/// `is_rest` is true at camp.
pub fn pass_hours(turn: &mut Turn, hours: u32, is_rest: bool) {
    (0..hours).for_each(|_| pass(turn, TICKS_PER_HOUR, is_rest));
}

fn pass(turn: &mut Turn, ticks: u32, is_rest: bool) {
    if turn.campaign().saga().fate.is_some() {
        return;
    }
    let before = turn.campaign().clock();
    turn.emit(Event::TimePassed { ticks });
    if turn.campaign().clock().hours() != before.hours() {
        settle_hour(turn, before, is_rest);
    }
}

/// The work of the hour that began at `began`.
fn settle_hour(turn: &mut Turn, began: Clock, is_rest: bool) {
    let outlook = turn.outlook();
    let yields = Works::of(turn.content, turn.campaign()).yields_with(&outlook);
    let shares = yields.iter().map(|each| {
        (
            each.planet.as_ref().map(|it| it.chunk),
            each.in_hour(began.hour_of_day()),
        )
    });
    for (site, ore) in Vec::from_iter(shares.filter(|&(_, ore)| ore > 0)) {
        turn.emit(Event::OreProduced { site, ore });
    }

    let roster = turn.campaign().company().roster();
    for (id, assignment) in Vec::from_iter(roster.map(|(id, it)| (id, it.assignment))) {
        let is_resting = is_rest && assignment.is_aboard();
        health::pass_hour(turn, id, is_resting.then_some(&*outlook));
        match assignment {
            Assignment::Training(skill) => {
                skills::train_at(
                    turn,
                    id,
                    skill,
                    TRAINING_POINTS_PER_HOUR,
                    100 + outlook.teaching as u64,
                );
                skills::practise(turn, id, skill, 1);
            }
            _ if is_resting || !began.hours().is_multiple_of(HOURS_PER_WORK_POINT) => {}
            _ => {
                let skills = turn
                    .content
                    .people
                    .post(assignment.post())
                    .into_iter()
                    .flat_map(|post| &post.trains);
                skills.for_each(|&skill| skills::train(turn, id, skill, 1));
            }
        }
    }
    let so_far = turn.campaign().company().takings;
    let takings = Takings {
        dues: so_far.dues + outlook.dues,
        clues: so_far.clues + outlook.clue_work,
        supplies: so_far.supplies + outlook.supplies_raised - outlook.supplies_eaten,
    };
    let is_dawn = turn.campaign().clock().hour_of_day() == DAWN;
    turn.emit(Event::TakingsSet(if is_dawn {
        Takings::default()
    } else {
        takings
    }));
    if is_dawn {
        dawn(turn, takings);
    }
}

/// Dues, forage and news come in, and everyone aboard eats or goes hungry.
fn dawn(turn: &mut Turn, takings: Takings) {
    let hours = i64::from(HOURS_PER_DAY);
    let mean = |sum: i64| (sum + hours / 2).div_euclid(hours);
    if let Ok(ore @ 1..) = u64::try_from(mean(takings.dues)) {
        turn.emit(Event::OreProduced { site: None, ore });
    }
    if let Ok(clues @ 1..) = u64::try_from(mean(takings.clues)) {
        strongholds::learn(turn, clues);
    } else {
        strongholds::advance(turn);
    }
    if turn.campaign().saga().fate.is_some() {
        return;
    }
    let left = turn
        .campaign()
        .company()
        .supplies
        .checked_add_signed(mean(takings.supplies));
    turn.emit(Event::SuppliesSet(left.unwrap_or_default()));
    if left.is_none() {
        for id in turn.campaign().company().whose(Assignment::is_aboard) {
            health::afflict(turn, id, HUNGRY, HOUR);
        }
    }
    pursuit::dawn(turn, left.is_none());
}
