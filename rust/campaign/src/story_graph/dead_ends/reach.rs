//! Which events a campaign can come to, and by what way.

use std::collections::BTreeMap;

use super::{Branch, DeadEnd, Stories, conditions, sequels};
use crate::content::{Consequence, Content, Definition, EventDef, Fact, Occurrence, StoryEventId};
use crate::story::surroundings;

/// What first brings an event or a flag about.
#[derive(Clone)]
enum Cause<'a> {
    /// The event needs nothing to schedule it.
    Itself,
    /// A want, an origin or the like, in words.
    Outside(String),
    Branch(Branch<'a>),
}

/// All that can come about, each with its cause. Everything that a cause needs was found before it.
struct Reach<'a> {
    scheduled: BTreeMap<&'a StoryEventId, Cause<'a>>,
    events: BTreeMap<&'a StoryEventId, Cause<'a>>,
    flags: BTreeMap<&'a str, Cause<'a>>,
}

impl<'a> Reach<'a> {
    fn of(stories: &Stories<'a>) -> Self {
        let mut reach = Self {
            scheduled: BTreeMap::new(),
            events: BTreeMap::new(),
            flags: BTreeMap::new(),
        };
        for giver in surroundings::givers(stories.content) {
            let cause = Cause::Outside(format!(
                "The {} “{}”",
                giver.kind.trim_end_matches('s'),
                giver.name
            ));
            reach
                .scheduled
                .extend(giver.events().map(|id| (id, cause.clone())));
            let flags = giver.brings.iter().filter_map(Consequence::flag);
            reach.flags.extend(flags.map(|flag| (flag, cause.clone())));
        }
        let can_be_taken = |branch: &Branch| {
            conditions::why_never(stories, branch.event).is_none()
                && conditions::why_never_made(stories, branch.event, branch.choice).is_none()
        };
        let mut waiting = Vec::from_iter(stories.branches().filter(can_be_taken));
        loop {
            for event in &stories.content.saga.events {
                let itself = (event.occurs != Occurrence::WhenScheduled).then_some(&Cause::Itself);
                let cause = itself.or(reach.scheduled.get(&event.id));
                if let Some(cause) = cause.filter(|_| reach.missing_flag(&event.when).is_none()) {
                    reach
                        .events
                        .entry(&event.id)
                        .or_insert_with(|| cause.clone());
                }
            }
            let is_open = |branch: &mut Branch| {
                reach.events.contains_key(&branch.event.id)
                    && reach.missing_flag(&branch.choice.when).is_none()
            };
            let taken = Vec::from_iter(waiting.extract_if(.., is_open));
            if taken.is_empty() {
                return reach;
            }
            for branch in taken {
                for sequel in sequels::possible(stories, &branch) {
                    reach
                        .scheduled
                        .entry(&sequel.id)
                        .or_insert_with(|| Cause::Branch(branch.clone()));
                }
                for flag in branch.brought().filter_map(Consequence::flag) {
                    reach
                        .flags
                        .entry(flag)
                        .or_insert_with(|| Cause::Branch(branch.clone()));
                }
            }
        }
    }

    fn missing_flag<'fact>(&self, when: &'fact [Fact]) -> Option<&'fact str> {
        when.iter()
            .filter_map(Fact::flag)
            .find(|flag| !self.flags.contains_key(flag))
    }

    /// Returns the last thing that had to happen before an event could.
    fn before(&self, event: &EventDef) -> Option<&Cause<'a>> {
        match self.events.get(&event.id)? {
            Cause::Itself => self.flags.get(event.when.iter().find_map(Fact::flag)?),
            cause => Some(cause),
        }
    }
}

pub(super) fn unreachable(stories: &Stories) -> Vec<DeadEnd> {
    let (reach, mut found) = (Reach::of(stories), Vec::new());
    let is_set_anywhere = |flag: &&str| {
        stories
            .branches()
            .any(|branch| branch.brought().any(|brought| brought.flag() == Some(flag)))
    };
    // A flag that nothing at all sets is the content check's error.
    let stranded = |when| {
        reach.missing_flag(when).filter(is_set_anywhere).map(|flag| {
        format!("requires the flag `{flag}`, which is set only where the story can't get to first")
    })
    };
    for event in &stories.content.saga.events {
        if event.occurs == Occurrence::WhenScheduled && !reach.scheduled.contains_key(&event.id) {
            found.push(DeadEnd::new(
                event,
                "",
                "can't be reached: it is a sequel, and nothing that can happen leads to it",
            ));
        } else if let Some(problem) = stranded(&event.when) {
            found.push(DeadEnd::new(
                event,
                "",
                format!("can't be reached: it {problem}"),
            ));
        } else {
            for (index, choice) in event.choices.iter().enumerate() {
                let never =
                    stranded(&choice.when).map(|problem| format!("is never shown: it {problem}"));
                found.extend(
                    never.map(|problem| DeadEnd::new(event, &format!("/choices/{index}"), problem)),
                );
            }
        }
    }
    found
}

/// Lists the steps of the shortest way to an event, which says why it is as rare as it is. It is
/// empty for an event that needs no earlier one, and for one that can't be reached.
pub fn way_to(content: &Content, id: &StoryEventId) -> Vec<String> {
    let stories = Stories::new(content);
    let (reach, mut steps, mut next) = (Reach::of(&stories), Vec::new(), stories.event(id));
    while let Some(event) = next.take() {
        match reach.before(event) {
            Some(Cause::Branch(branch)) => {
                steps.push(step_in_words(branch, &event.id));
                next = Some(branch.event);
            }
            Some(Cause::Outside(what)) => steps.push(what.clone()),
            Some(Cause::Itself) | None => {}
        }
    }
    let numbered = steps.iter().rev().zip(1..);
    numbered
        .map(|(step, number)| format!("{number}. {step}"))
        .collect()
}

fn step_in_words(branch: &Branch, next: &StoryEventId) -> String {
    let danger = match branch.event.least_danger {
        0 | 1 => String::new(),
        danger => format!(", at danger {danger} or more"),
    };
    let test = match branch.choice.test {
        Some(_) if branch.pointer.ends_with("failure") => ", and fail its test",
        Some(_) => ", and pass its test",
        None => "",
    };
    let late = branch.brought().find_map(|consequence| match consequence {
        Consequence::Waits(placed) | Consequence::Captured(placed)
            if placed.lapse.as_ref() == Some(next) =>
        {
            Some(format!(", then stay away for {} hours", placed.within))
        }
        _ => None,
    });
    format!(
        "In “{}”{danger}, choose “{}”{test}{}",
        branch.event.name(),
        branch.choice.label,
        late.unwrap_or_default()
    )
}
