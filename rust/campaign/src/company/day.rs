//! What the hours do to the company.

use super::Assignment;
use crate::build::works::Works;
use crate::clock::Clock;
use crate::people::{PersonId, body, growth};
use crate::pipeline::{Event, Turn};

const DAWN: u64 = 6;
const TRAINING_POINTS_PER_HOUR: u64 = 2;
/// Other work teaches a point every this many hours.
const HOURS_PER_WORK_POINT: u64 = 2;

/// The work of the hour that began at `began`. `is_rest` is true at camp.
pub fn pass_hour(turn: &mut Turn, began: Clock, is_rest: bool) {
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

    for (index, assignment) in Vec::from_iter(
        turn.campaign()
            .company()
            .people
            .iter()
            .map(|it| it.assignment)
            .enumerate(),
    ) {
        let (id, is_resting) = (PersonId(index), is_rest && assignment.is_aboard());
        body::pass_hour(turn, id, is_resting.then_some(&*outlook));
        match assignment {
            Assignment::Training(skill) => {
                growth::train_at(
                    turn,
                    id,
                    skill,
                    TRAINING_POINTS_PER_HOUR,
                    100 + outlook.teaching as u64,
                );
                growth::practise(turn, id, skill, 1);
            }
            _ if is_resting || !began.hours().is_multiple_of(HOURS_PER_WORK_POINT) => {}
            _ => {
                let skills = turn
                    .content
                    .people
                    .post(assignment.post())
                    .into_iter()
                    .flat_map(|post| &post.trains);
                skills.for_each(|&skill| growth::train(turn, id, skill, 1));
            }
        }
    }
    if turn.campaign().clock().hour_of_day() == DAWN {
        dawn(turn);
    }
}

/// Dues, forage and news come in, and everyone aboard eats or goes hungry.
fn dawn(turn: &mut Turn) {
    let outlook = turn.outlook();
    if outlook.dues > 0 {
        turn.emit(Event::OreProduced {
            site: None,
            ore: outlook.dues as u64,
        });
    }
    if outlook.clue_work > 0 {
        turn.emit(Event::CluesFound(outlook.clue_work as u64));
    }
    let stores = turn.campaign().company().supplies + outlook.supplies_raised as u64;
    let left = stores.checked_sub(outlook.supplies_eaten as u64);
    if left != Some(turn.campaign().company().supplies) {
        turn.emit(Event::SuppliesSet(left.unwrap_or_default()));
    }
    if left.is_none() {
        for id in turn.campaign().company().whose(Assignment::is_aboard) {
            body::afflict(turn, id, body::HUNGRY, body::HOUR);
        }
    }
}
