//! What a major event does to someone's traits. Content says which trait answers to which event.

use crate::content::{Catalogue, Milestone};
use crate::state::{Change, Deed, PersonId, Turn};

pub fn pass(turn: &mut Turn, id: PersonId, milestone: Milestone) {
    turn.change(id, Change::Passed(milestone));
    let traits = &turn.content.people.traits;
    let Some(person) = turn.campaign().company().person(id) else {
        return;
    };
    let (held, times) = (
        person.traits.clone(),
        person.milestones.get(&milestone).copied(),
    );

    for old in held.iter().filter_map(|id| traits.by_id(id)) {
        let Some(turning) = old.changes.iter().find(|turning| turning.on == milestone) else {
            continue;
        };
        turn.change(id, Change::TraitLost(old.id.clone()));
        match turning.into.clone() {
            Some(into) => {
                turn.change(id, Change::TraitGained(into.clone()));
                turn.record(
                    id,
                    Deed::Turned {
                        from: old.id.clone(),
                        into,
                    },
                );
            }
            None => turn.record(id, Deed::Outgrew(old.id.clone())),
        }
    }
    let earned = traits.iter().filter(|it| {
        it.earned
            .is_some_and(|earned| earned.on == milestone && Some(earned.times) == times)
    });
    for new in earned.filter(|new| !held.contains(&new.id)) {
        turn.change(id, Change::TraitGained(new.id.clone()));
        turn.record(id, Deed::Became(new.id.clone()));
    }
}
