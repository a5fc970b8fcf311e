//! Skill growth. A skill grows by use until it reaches a plateau. Its exercise unlocks one rank
//! earlier, and finishing the exercise at the plateau is a breakthrough, which raises the plateau.

use super::perks::FIRST_PERK_RANK;
use super::{milestones, techniques};
use crate::common::tables::Skill;
use crate::content::{Affinity, Catalogue, Milestone, PeopleContent, TraitDef};
use crate::state::{
    CommandContext, HistoryEntry, Person, PersonEvent, PersonId, SkillProgress, progress_for_rank,
};

/// Each affinity that a person has, with the trait that causes it.
pub(crate) fn affinities<'a>(
    people: &'a PeopleContent,
    person: &Person,
) -> Vec<(&'a TraitDef, &'a Affinity)> {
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

/// Returns how fast a person learns a skill, as a percentage of normal.
pub(crate) fn learning_rate(people: &PeopleContent, person: &Person, skill: Skill) -> u64 {
    let biases = affinities(people, person)
        .into_iter()
        .filter(|(_, affinity)| {
            people
                .skill(skill)
                .is_some_and(|skill| affinity.applies_to(skill))
        });
    (100 + biases
        .map(|(_, affinity)| i64::from(affinity.bias))
        .sum::<i64>())
    .max(10) as u64
}

pub(crate) fn train(context: &mut CommandContext, id: PersonId, skill: Skill, points: u64) {
    train_at(context, id, skill, points, 100);
}

/// Trains a skill at `percent` of the usual rate. A teacher raises it above 100.
pub(crate) fn train_at(
    context: &mut CommandContext,
    id: PersonId,
    skill: Skill,
    points: u64,
    percent: u64,
) {
    let people = &context.content.people;
    let Some(person) = context.campaign().company().person(id) else {
        return;
    };
    let before = person.skill_progress(skill);
    let gained = points * learning_rate(people, person, skill) * percent / 100;
    let after = SkillProgress {
        progress: progress_for_rank(before.plateau()).min(before.progress + gained),
        last_trained_hour: Some(context.campaign().clock().hours()),
        ..before
    };

    context.emit_person(id, PersonEvent::Trained(skill, after));
    if after.rank() > before.rank() {
        context.add_to_history(id, HistoryEntry::Ranked(skill, after.rank()));
        techniques::discover(context, id);
    }
    for _ in (before.rank() + 1).max(FIRST_PERK_RANK)..=after.rank() {
        context.emit_person(id, PersonEvent::PerkEarned(Some(skill)));
    }
    practise(context, id, skill, 0);
}

/// Works at the skill's exercise, if one has been found.
pub(crate) fn practise(context: &mut CommandContext, id: PersonId, skill: Skill, hours: u32) {
    let progress = context
        .campaign()
        .company()
        .person(id)
        .map(|person| person.skill_progress(skill));
    let Some((progress, kind)) = progress
        .filter(|progress| progress.has_exercise())
        .zip(context.content.people.skill(skill))
    else {
        return;
    };
    let needed = kind.exercise.hours.into();
    let practised = (progress.practised + hours).min(needed);
    if practised == needed && progress.has_open_breakthrough() {
        let last_breakthrough_day = Some(context.campaign().clock().day());
        context.emit_person(
            id,
            PersonEvent::Trained(
                skill,
                SkillProgress {
                    lifts: progress.lifts + 1,
                    practised: 0,
                    last_breakthrough_day,
                    ..progress
                },
            ),
        );
        context.add_to_history(id, HistoryEntry::BrokeThrough(skill));
        context.emit_person(id, PersonEvent::PerkEarned(Some(skill)));
        milestones::reach(context, id, Milestone::Breakthrough);
    } else if practised != progress.practised {
        context.emit_person(
            id,
            PersonEvent::Trained(
                skill,
                SkillProgress {
                    practised,
                    ..progress
                },
            ),
        );
    }
}
