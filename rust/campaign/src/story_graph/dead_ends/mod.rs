//! Finds the places where a story that passes the content check still can't go as it was written.
//!
//! These are warnings: a mod that has them loads. Each is certain, so that none has to be ignored.

mod conditions;
mod prisons;
mod reach;
mod sequels;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use pathfinding::prelude::bfs_reach;

pub use self::reach::way_to;
use crate::content::{
    ChoiceDef, ChoiceOutcome, Consequence, Content, EventDef, Fact, StoryEventId,
};
use crate::story::surroundings;

/// One warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    pub event: StoryEventId,
    /// A JSON Pointer to the place within the event.
    pub pointer: String,
    pub problem: String,
}

/// Lists every dead end in the content, and every flag that is set for nothing.
pub fn find(content: &Content) -> Vec<DeadEnd> {
    let stories = Stories::new(content);
    let mut found = reach::unreachable(&stories);
    for event in &content.saga.events {
        found.extend(conditions::check(&stories, event));
    }
    for branch in stories.branches() {
        found.extend(sequels::check(&stories, &branch));
        found.extend(prisons::check(&stories, &branch));
    }
    found.extend(endless(&stories));
    found.extend(unread_flags(&stories));
    let mut seen = BTreeSet::new();
    found.retain(|end| seen.insert((end.event.clone(), end.pointer.clone(), end.problem.clone())));
    found
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}{}: {}",
            self.event, self.pointer, self.problem
        )
    }
}

impl DeadEnd {
    fn new(event: &EventDef, pointer: &str, problem: impl Into<String>) -> Self {
        Self {
            event: event.id.clone(),
            pointer: pointer.into(),
            problem: problem.into(),
        }
    }
}

/// The content, with what the searches look up often.
struct Stories<'a> {
    content: &'a Content,
    events: BTreeMap<&'a StoryEventId, &'a EventDef>,
    /// The events that follow another directly, and so happen at its moment, whatever their own.
    direct_sequels: BTreeSet<&'a StoryEventId>,
    /// The flags that anything clears.
    cleared: BTreeSet<&'a str>,
}

/// One way that an event can turn out.
#[derive(Clone)]
struct Branch<'a> {
    event: &'a EventDef,
    choice: &'a ChoiceDef,
    outcome: &'a ChoiceOutcome,
    pointer: String,
}

impl<'a> Stories<'a> {
    fn new(content: &'a Content) -> Self {
        let events = &content.saga.events;
        let (mut direct_sequels, mut cleared) = (BTreeSet::new(), BTreeSet::new());
        let from_outside = surroundings::givers(content).flat_map(|giver| giver.brings);
        for consequence in events
            .iter()
            .flat_map(EventDef::consequences)
            .chain(from_outside)
        {
            match consequence {
                Consequence::Sequel(sequel) if sequel.after == 0 => {
                    _ = direct_sequels.insert(&sequel.event)
                }
                Consequence::Unflag(flag) => _ = cleared.insert(flag.as_str()),
                _ => {}
            }
        }
        Self {
            content,
            events: events.iter().map(|event| (&event.id, event)).collect(),
            direct_sequels,
            cleared,
        }
    }

    fn event(&self, id: &StoryEventId) -> Option<&'a EventDef> {
        self.events.get(id).copied()
    }

    fn branches(&self) -> impl Iterator<Item = Branch<'a>> + use<'a> {
        self.content.saga.events.iter().flat_map(Branch::all_of)
    }
}

impl<'a> Branch<'a> {
    fn all_of(event: &'a EventDef) -> impl Iterator<Item = Self> {
        event
            .choices
            .iter()
            .enumerate()
            .flat_map(move |(index, choice)| {
                let outcomes = choice.outcomes().zip(["outcome", "failure"]);
                outcomes.map(move |(outcome, name)| Self {
                    event,
                    choice,
                    outcome,
                    pointer: format!("/choices/{index}/{name}"),
                })
            })
    }

    fn brought(&self) -> impl Iterator<Item = &'a Consequence> + use<'a> {
        self.outcome
            .consequences()
            .map(|(_, consequence)| consequence)
    }

    fn dead_end(&self, problem: impl Into<String>) -> DeadEnd {
        DeadEnd::new(self.event, &self.pointer, problem)
    }
}

/// Finds the events from which every choice leads on, for ever.
fn endless(stories: &Stories) -> Vec<DeadEnd> {
    let mut leads_here: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for branch in stories.branches() {
        let sequels = Vec::from_iter(branch.brought().flat_map(Consequence::sequels));
        // A sequel that has conditions, or that waits on a world, may never come.
        let is_sure = |consequence: &Consequence| {
            matches!(consequence, Consequence::Sequel(sequel) if stories.event(&sequel.event)
                .is_some_and(|next| next.when.is_empty() && next.unless.is_empty()))
        };
        let ending = (!branch.brought().any(is_sure)).then_some(None);
        for next in sequels
            .into_iter()
            .map(|id| Some(id.as_str()))
            .chain(ending)
        {
            leads_here
                .entry(next)
                .or_default()
                .push(branch.event.id.as_str());
        }
    }
    let can_end = bfs_reach(None, |id| {
        leads_here.remove(id).into_iter().flatten().map(Some)
    });
    let can_end = BTreeSet::from_iter(can_end.flatten());
    let events = stories.content.saga.events.iter();
    let endless =
        events.filter(|event| !event.choices.is_empty() && !can_end.contains(event.id.as_str()));
    endless
        .map(|event| {
            DeadEnd::new(
                event,
                "",
                "is in a story that can never end: every choice from here leads on",
            )
        })
        .collect()
}

fn unread_flags(stories: &Stories) -> Vec<DeadEnd> {
    let events = stories.content.saga.events.iter();
    let choices = events.clone().flat_map(|event| &event.choices);
    let facts = (events.flat_map(|event| [&event.when, &event.unless]))
        .chain(choices.flat_map(|choice| [&choice.when, &choice.unless]));
    let outside = surroundings::flags_read(stories.content).map(|(_, flag)| flag);
    let read = BTreeSet::from_iter(facts.flatten().filter_map(Fact::flag).chain(outside));
    let mut found = Vec::new();
    for branch in stories.branches() {
        let unread = branch
            .brought()
            .filter_map(Consequence::flag)
            .filter(|flag| !read.contains(flag));
        found.extend(
            unread.map(|flag| {
                branch.dead_end(format!("sets the flag `{flag}`, which nothing reads"))
            }),
        );
    }
    found
}
