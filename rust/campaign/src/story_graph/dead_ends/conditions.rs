//! Conditions that can never hold together, and choices that can never be made.

use std::mem::discriminant;

use super::{DeadEnd, Stories};
use crate::content::{
    Casting, ChoiceDef, EventDef, Fact, LEADER_ROLE, Moment, Occurrence, PersonFact,
};

pub(super) fn check(stories: &Stories, event: &EventDef) -> Vec<DeadEnd> {
    let mut found = Vec::new();
    if let Some(why) = why_never(stories, event) {
        return vec![DeadEnd::new(event, "", format!("can never happen: {why}"))];
    }
    for (index, choice) in event.choices.iter().enumerate() {
        let never =
            why_never_made(stories, event, choice).map(|why| format!("can never be made: {why}"));
        found.extend(
            never.map(|problem| DeadEnd::new(event, &format!("/choices/{index}"), problem)),
        );
    }
    let has_a_companion = event
        .roles
        .iter()
        .any(|role| role.who == Casting::Companion);
    let can_be_locked = |choice: &ChoiceDef| {
        !choice.is_always_open()
            || why_never_made(stories, event, choice).is_some()
            || choice.risks_the_actor() && choice.by.is_none() && !has_a_companion
    };
    // Without an open choice at all, it is the content check's error.
    if event.choices.iter().all(can_be_locked)
        && event.choices.iter().any(ChoiceDef::is_always_open)
    {
        let problem =
            "can all be locked at once: the leader can't make a choice that takes whoever acts";
        found.push(DeadEnd::new(event, "/choices", problem));
    }
    found
}

/// Says why an event's own conditions and roles rule it out, if they do.
pub(super) fn why_never(stories: &Stories, event: &EventDef) -> Option<String> {
    if event.at.is_empty() && event.occurs != Occurrence::WhenScheduled {
        return Some("it has no moment to happen at".into());
    }
    let role = event.roles.iter().find_map(|role| {
        if role.is.iter().any(|fact| role.is_not.contains(fact)) {
            return Some(format!(
                "`{}` must both be and not be the same thing",
                role.id
            ));
        }
        let is_too_late = role.is.contains(&PersonFact::Fell)
            && event.occurs != Occurrence::WhenScheduled
            && !can_be_at(stories, event, Moment::Battle);
        is_too_late.then(|| {
            format!(
                "`{}` must have just fallen, which is known only at `battle`",
                role.id
            )
        })
    });
    role.or_else(|| {
        contradiction(
            stories,
            event,
            &Vec::from_iter(&event.when),
            &Vec::from_iter(&event.unless),
        )
    })
}

pub(super) fn why_never_made(
    stories: &Stories,
    event: &EventDef,
    choice: &ChoiceDef,
) -> Option<String> {
    let is_the_leaders = choice.by.as_deref().is_some_and(|by| {
        by == LEADER_ROLE
            || event
                .roles
                .iter()
                .any(|role| role.id == by && role.who == Casting::Leader)
    });
    if is_the_leaders && choice.risks_the_actor() {
        return Some("it is the leader's, who is never captured, and never leaves or dies".into());
    }
    let when = Vec::from_iter(event.when.iter().chain(&choice.when));
    contradiction(
        stories,
        event,
        &when,
        &Vec::from_iter(event.unless.iter().chain(&choice.unless)),
    )
}

fn contradiction(
    stories: &Stories,
    event: &EventDef,
    when: &[&Fact],
    unless: &[&Fact],
) -> Option<String> {
    if when
        .iter()
        .any(|wanted| unless.iter().any(|barred| implies(wanted, barred)))
    {
        return Some("what it requires, it also forbids".into());
    }
    if when
        .iter()
        .any(|first| when.iter().any(|second| excludes(first, second)))
    {
        return Some("it requires two things of which only one can be true".into());
    }
    when.iter().find_map(|fact| {
        let (moment, what) = match fact {
            Fact::Site(_) => (Moment::Site, "a site, which is known only at `site`"),
            Fact::Battle(_) => (Moment::Battle, "a battle, which is known only at `battle`"),
            Fact::Ending(_) => (
                Moment::Victory,
                "the ending, which is known only at `victory`",
            ),
            _ => return None,
        };
        (!can_be_at(stories, event, moment)).then(|| format!("it asks about {what}"))
    })
}

fn can_be_at(stories: &Stories, event: &EventDef, moment: Moment) -> bool {
    event.at.contains(&moment) || stories.direct_sequels.contains(&event.id)
}

/// Whether `second` is true whenever `first` is.
fn implies(first: &Fact, second: &Fact) -> bool {
    match (first, second) {
        (Fact::Day(more), Fact::Day(less)) | (Fact::Worlds(more), Fact::Worlds(less)) => {
            more >= less
        }
        (Fact::Pursuit(more), Fact::Pursuit(less))
        | (Fact::People(more), Fact::People(less))
        | (Fact::Strongholds(more), Fact::Strongholds(less)) => more >= less,
        (Fact::Ore(more), Fact::Ore(less)) => more >= less,
        (Fact::Done(deed, more), Fact::Done(other, less)) => deed == other && more >= less,
        (Fact::Fallen(id) | Fact::AtStronghold(id), Fact::Found(other)) => id == other,
        _ => first == second,
    }
}

fn excludes(first: &Fact, second: &Fact) -> bool {
    let has_one_value = matches!(
        first,
        Fact::Origin(_)
            | Fact::Difficulty(_)
            | Fact::AtStronghold(_)
            | Fact::Site(_)
            | Fact::Planet(_)
            | Fact::Battle(_)
            | Fact::Ending(_)
    );
    has_one_value && discriminant(first) == discriminant(second) && first != second
}
