//! Techniques are found, then proved by use in battle. Proving one can find the next.

use crate::content::TechniqueDef;
use crate::state::{Change, Deed, PersonId, Turn};

pub(crate) fn discover(turn: &mut Turn, id: PersonId) {
    let people = &turn.content.people;
    while let Some(found) = turn
        .campaign()
        .company()
        .person(id)
        .and_then(|it| it.next_technique(people))
    {
        turn.change(id, Change::TechniqueFound(found.id.clone()));
        turn.record(id, Deed::Found(found.id.clone()));
    }
}

pub(crate) fn practise(turn: &mut Turn, id: PersonId, technique: &TechniqueDef) {
    let is_proved = |turn: &Turn| {
        turn.campaign()
            .company()
            .person(id)
            .is_none_or(|it| it.has_proved(technique))
    };
    if is_proved(turn) {
        return;
    }
    turn.change(id, Change::TechniqueUsed(technique.id.clone()));
    if is_proved(turn) {
        turn.record(id, Deed::Proved(technique.id.clone()));
        discover(turn, id);
    }
}
