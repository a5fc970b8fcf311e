//! Prisons that can leave their captive in them for ever.
//!
//! A prison is taken off the map when its event or its lapse begins. From there, each branch must
//! free the captive, lose them for good, or lead to a sequel that can.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;

use super::{Branch, DeadEnd, Stories};
use crate::content::{Casting, Consequence, Definition, EventDef, StoryEventId, VOLUNTEER_ROLE};

/// An event that the captive's story has come to, and the roles that they have by then.
type Step<'a> = (&'a str, BTreeSet<&'a str>);

pub(super) fn check<'a>(stories: &Stories<'a>, capture: &Branch<'a>) -> Vec<DeadEnd> {
    let mut found = Vec::new();
    for (role, consequence) in capture.outcome.consequences() {
        let Consequence::Captured(prison) = consequence else {
            continue;
        };
        let actor = capture.choice.by.as_deref();
        let captive = role.or(actor);
        let handed_on = captive.filter(|&role| role != VOLUNTEER_ROLE);
        let roles = BTreeSet::from_iter(
            handed_on
                .into_iter()
                .chain((captive == actor).then_some(VOLUNTEER_ROLE)),
        );
        for event in consequence
            .sequels()
            .into_iter()
            .filter_map(|id| stories.event(id))
        {
            found.extend(stranding(stories, capture, step(event, roles.clone())));
        }
        let lapse = prison.lapse.as_ref().and_then(|id| stories.event(id));
        if let Some(lapse) =
            lapse.filter(|lapse| !lapse.when.is_empty() || !lapse.unless.is_empty())
        {
            let problem = "is a prison's lapse and has conditions; if they fail, the captive is held for ever";
            found.push(DeadEnd::new(lapse, "", problem));
        }
    }
    found
}

fn stranding<'a>(stories: &Stories<'a>, capture: &Branch<'a>, first: Step<'a>) -> Vec<DeadEnd> {
    let event_of = |step: &Step| stories.event(&StoryEventId::from(step.0));
    let branches = |step: &Step<'a>| event_of(step).into_iter().flat_map(Branch::all_of);
    let unsettled =
        |step: &Step<'a>| Vec::from_iter(branches(step).filter(|branch| !settles(branch, &step.1)));
    let onward = |step: &Step<'a>| {
        Vec::from_iter(
            unsettled(step)
                .iter()
                .flat_map(|branch| after(stories, branch, &step.1)),
        )
    };
    let can_settle = |step: &Step<'a>| {
        bfs_reach(step.clone(), onward)
            .any(|later| branches(&later).any(|branch| settles(&branch, &later.1)))
    };
    if !can_settle(&first) {
        let name = event_of(&first).map(Definition::name).unwrap_or_default();
        return vec![capture.dead_end(format!(
            "takes a captive whom “{name}” never resolves: have `freed`, `leaves` or `dies` befall them there"
        ))];
    }
    let mut found = Vec::new();
    for step in bfs_reach(first, |step| onward(step).into_iter().filter(can_settle)) {
        for branch in unsettled(&step) {
            let is_missable = |consequence: &Consequence| matches!(consequence, Consequence::Waits(placed) if placed.lapse.is_none());
            let mut schedulers = branch
                .brought()
                .filter(|consequence| !consequence.sequels().is_empty());
            if !after(stories, &branch, &step.1).iter().any(can_settle) {
                found.push(branch.dead_end("leaves the captive held for ever: it doesn't free or lose them, or lead on to what does"));
            } else if schedulers.all(is_missable) {
                found.push(branch.dead_end("leaves the captive held for ever if the ship is late: what waits has no `lapse`"));
            }
        }
    }
    found
}

/// A role for a captive that nobody has yet goes to this one.
fn step<'a>(event: &'a EventDef, mut roles: BTreeSet<&'a str>) -> Step<'a> {
    let held = event
        .roles
        .iter()
        .filter(|role| role.who == Casting::Captive);
    // Only this event's roles are kept track of, so that the steps stay few.
    roles.retain(|id| event.roles.iter().any(|role| role.id == *id));
    if roles.is_empty() {
        roles.extend(held.map(|role| role.id.as_str()));
    }
    (event.id.as_str(), roles)
}

fn settles(branch: &Branch, roles: &BTreeSet<&str>) -> bool {
    branch.outcome.consequences().any(|(role, consequence)| {
        matches!(
            consequence,
            Consequence::Freed | Consequence::Leaves | Consequence::Dies
        ) && role
            .or(branch.choice.by.as_deref())
            .is_some_and(|role| roles.contains(role))
    })
}

/// Lists the steps that follow a branch. Capturing a captive again does nothing, so it leads nowhere.
fn after<'a>(
    stories: &Stories<'a>,
    branch: &Branch<'a>,
    roles: &BTreeSet<&'a str>,
) -> Vec<Step<'a>> {
    let mut handed_on = roles.clone();
    handed_on.remove(VOLUNTEER_ROLE);
    let has_acted = branch
        .choice
        .by
        .as_deref()
        .is_some_and(|by| roles.contains(by));
    handed_on.extend(has_acted.then_some(VOLUNTEER_ROLE));
    let onward = branch
        .brought()
        .filter(|consequence| !matches!(consequence, Consequence::Captured(_)));
    let events = onward
        .flat_map(Consequence::sequels)
        .filter_map(|id| stories.event(id));
    events.map(|event| step(event, handed_on.clone())).collect()
}
