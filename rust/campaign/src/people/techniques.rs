//! Techniques are found, then proved by use in battle. Proving one can find the next.

use super::{Change, Deed, Person, PersonId};
use crate::content::{Learned, People, TechniqueDef};
use crate::pipeline::Turn;

impl Person {
    pub fn has_proved(&self, technique: &TechniqueDef) -> bool {
        self.techniques
            .get(&technique.id)
            .copied()
            .unwrap_or_default()
            >= technique.proof.into()
    }

    /// A technique that they have earned and don't have yet.
    pub(super) fn next_technique<'a>(&self, people: &'a People) -> Option<&'a TechniqueDef> {
        let is_earned = |learned: &Learned| match learned {
            Learned::Talent(talent) => *talent == self.character.calling().rules().talent,
            Learned::Skill(skill, rank) => self.track(*skill).rank() >= *rank,
            Learned::After(id) => people
                .techniques
                .iter()
                .any(|it| it.id == *id && self.techniques.contains_key(id) && self.has_proved(it)),
            Learned::Granted => false,
        };
        people
            .techniques
            .iter()
            .find(|it| !self.techniques.contains_key(&it.id) && is_earned(&it.learned))
    }
}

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
