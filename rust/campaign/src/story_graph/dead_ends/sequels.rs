//! Sequels that the outcome which brings them also rules out.

use super::{Branch, DeadEnd, Stories};
use crate::content::{
    Casting, Consequence, Definition, EventDef, Fact, LEADER_ROLE, StoryEventId, VOLUNTEER_ROLE,
};

/// When a sequel is cast.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    /// Before anything else can change.
    Directly,
    /// While a captive is still held.
    InPrison,
    /// At one of its moments.
    Later,
    OnAWorld,
}

pub(super) fn check(stories: &Stories, branch: &Branch) -> Vec<DeadEnd> {
    let blocked = scheduled(branch).into_iter().filter_map(|(id, timing)| {
        let sequel = stories.event(id)?;
        let why = why_blocked(stories, branch, sequel, timing)?;
        Some(branch.dead_end(format!(
            "leads to “{}”, which can't follow: {why}",
            sequel.name()
        )))
    });
    blocked.collect()
}

/// Lists the sequels of a branch that nothing in it rules out.
pub(super) fn possible<'a>(stories: &Stories<'a>, branch: &Branch<'a>) -> Vec<&'a EventDef> {
    let sequels = scheduled(branch).into_iter().filter_map(|(id, timing)| {
        stories
            .event(id)
            .filter(|sequel| why_blocked(stories, branch, sequel, timing).is_none())
    });
    sequels.collect()
}

fn scheduled<'a>(branch: &Branch<'a>) -> Vec<(&'a StoryEventId, Timing)> {
    let timed = branch.brought().flat_map(|consequence| {
        let timing = match consequence {
            Consequence::Sequel(sequel) if sequel.after == 0 => Timing::Directly,
            Consequence::Captured(_) => Timing::InPrison,
            Consequence::Waits(_) => Timing::OnAWorld,
            _ => Timing::Later,
        };
        consequence
            .sequels()
            .into_iter()
            .map(move |id| (id, timing))
    });
    timed.collect()
}

fn why_blocked(
    stories: &Stories,
    branch: &Branch,
    sequel: &EventDef,
    timing: Timing,
) -> Option<String> {
    let is_direct = timing == Timing::Directly;
    if timing == Timing::Later && sequel.at.is_empty() {
        return Some("it has no moment to happen at".into());
    }
    let mut barred = sequel.unless.iter().filter_map(Fact::flag);
    let stays_set = |flag: &&str| {
        flag_after(branch, flag) == Some(true) && (is_direct || !stories.cleared.contains(flag))
    };
    if let Some(flag) = barred.find(stays_set) {
        return Some(format!(
            "it forbids the flag `{flag}`, which is set by then"
        ));
    }
    let mut wanted = sequel.when.iter().filter_map(Fact::flag);
    if let Some(flag) = wanted.find(|flag| is_direct && flag_after(branch, flag) == Some(false)) {
        return Some(format!(
            "it requires the flag `{flag}`, which is clear by then"
        ));
    }
    sequel.roles.iter().find_map(|role| {
        let (now, is_by_this_outcome) = standing_after(branch, &role.id)?;
        let is_settled = is_direct
            || timing == Timing::InPrison && now == Casting::Captive && is_by_this_outcome;
        let can_be = match (now, role.who) {
            _ if now == role.who => true,
            (Casting::Leader | Casting::Companion, Casting::Anyone)
            | (Casting::Anyone, Casting::Leader | Casting::Companion) => true,
            (Casting::Leader | Casting::Dead | Casting::Departed, _) | (_, Casting::Leader) => {
                false
            }
            _ => !is_settled,
        };
        let (wanted, now) = (described(role.who), described(now));
        (!can_be).then(|| {
            format!(
                "it wants `{}` to be {wanted}, who is {now} by then",
                role.id
            )
        })
    })
}

/// Returns whether a flag is set once the branch is taken, if that is certain.
fn flag_after(branch: &Branch, flag: &str) -> Option<bool> {
    let changes = branch
        .brought()
        .filter_map(|consequence| match consequence {
            Consequence::Flag(other) if other == flag => Some(true),
            Consequence::Unflag(other) if other == flag => Some(false),
            _ => None,
        });
    let has = |lists: [&[Fact]; 2]| {
        lists
            .into_iter()
            .flatten()
            .any(|fact| fact.flag() == Some(flag))
    };
    (changes.last())
        .or(has([&branch.event.when, &branch.choice.when]).then_some(true))
        .or(has([&branch.event.unless, &branch.choice.unless]).then_some(false))
}

/// Returns what has become of whoever a sequel would find in a role, and whether this outcome did
/// it. Returns `None` if the role is not this event's to hand on.
fn standing_after(branch: &Branch, role: &str) -> Option<(Casting, bool)> {
    let actor = branch.choice.by.as_deref();
    // `None` is whoever the player picked.
    let person = if role == VOLUNTEER_ROLE {
        actor
    } else {
        Some(role)
    };
    let before = match person {
        None => Casting::Anyone,
        Some(LEADER_ROLE) => return Some((Casting::Leader, false)),
        Some(id) => branch.event.roles.iter().find(|role| role.id == id)?.who,
    };
    let theirs = branch
        .outcome
        .consequences()
        .filter(|(whose, _)| whose.or(actor) == person);
    let changes = theirs.filter_map(|(_, consequence)| match consequence {
        _ if before == Casting::Leader => None,
        Consequence::Captured(_) => Some(Casting::Captive),
        Consequence::Leaves => Some(Casting::Departed),
        Consequence::Dies => Some(Casting::Dead),
        Consequence::Freed if before == Casting::Captive => Some(Casting::Companion),
        _ => None,
    });
    Some(changes.last().map_or((before, false), |now| (now, true)))
}

fn described(who: Casting) -> &'static str {
    match who {
        Casting::Companion => "a companion",
        Casting::Anyone => "with the company",
        Casting::Leader => "the leader",
        Casting::Captive => "a captive",
        Casting::Departed => "departed",
        Casting::Dead => "dead",
    }
}
