//! Skills grow by use until a plateau. One rank before it an exercise is found, and finishing
//! that exercise at the plateau is the breakthrough that lifts it.

use super::{milestones, techniques};
use crate::common::tables::Skill;
use crate::content::{Affinity, Catalogue, Milestone, People, TraitDef};
use crate::state::{Change, Deed, Person, PersonId, Track, Turn, threshold};

/// Each affinity that a person has, with the trait that causes it.
pub fn affinities<'a>(people: &'a People, person: &Person) -> Vec<(&'a TraitDef, &'a Affinity)> {
    let traits = person
        .traits
        .iter()
        .filter_map(|id| people.traits.by_id(id));
    traits
        .flat_map(|cause| {
            cause
                .affinities
                .iter()
                .map(move |affinity| (cause, affinity))
        })
        .collect()
}

/// How fast a person learns a skill; 100 is ordinary.
pub fn learning_rate(people: &People, person: &Person, skill: Skill) -> u64 {
    let biases = affinities(people, person)
        .into_iter()
        .filter(|(_, it)| people.skill(skill).is_some_and(|skill| it.touches(skill)));
    (100 + biases.map(|(_, it)| i64::from(it.bias)).sum::<i64>()).max(10) as u64
}

pub(crate) fn train(turn: &mut Turn, id: PersonId, skill: Skill, points: u64) {
    train_at(turn, id, skill, points, 100);
}

/// `percent` is what a teacher makes of it.
pub(crate) fn train_at(turn: &mut Turn, id: PersonId, skill: Skill, points: u64, percent: u64) {
    let people = &turn.content.people;
    let Some(person) = turn.campaign().company().person(id) else {
        return;
    };
    let before = person.track(skill);
    let gained = points * learning_rate(people, person, skill) * percent / 100;
    let after = Track {
        progress: threshold(before.plateau()).min(before.progress + gained),
        last_trained_hour: Some(turn.campaign().clock().hours()),
        ..before
    };

    turn.change(id, Change::Trained(skill, after));
    if after.rank() > before.rank() {
        turn.record(id, Deed::Ranked(skill, after.rank()));
        techniques::discover(turn, id);
    }
    practise(turn, id, skill, 0);
}

/// Works at the skill's exercise, if one has been found.
pub(crate) fn practise(turn: &mut Turn, id: PersonId, skill: Skill, hours: u32) {
    let track = turn
        .campaign()
        .company()
        .person(id)
        .map(|person| person.track(skill));
    let Some((track, kind)) = track
        .filter(|track| track.has_exercise())
        .zip(turn.content.people.skill(skill))
    else {
        return;
    };
    let needed = kind.exercise.hours.into();
    let practised = (track.practised + hours).min(needed);
    if practised == needed && track.has_open_breakthrough() {
        let last_breakthrough_day = Some(turn.campaign().clock().day());
        turn.change(
            id,
            Change::Trained(
                skill,
                Track {
                    lifts: track.lifts + 1,
                    practised: 0,
                    last_breakthrough_day,
                    ..track
                },
            ),
        );
        turn.record(id, Deed::BrokeThrough(skill));
        milestones::pass(turn, id, Milestone::Breakthrough);
    } else if practised != track.practised {
        turn.change(id, Change::Trained(skill, Track { practised, ..track }));
    }
}
