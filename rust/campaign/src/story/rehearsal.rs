//! Puts a story before its writer, and hurries it along.
//!
//! A rehearsal keeps what the story itself decides: its flags, and who has each role. It waives what
//! the voyage would: time, place and every other condition.

use std::collections::BTreeSet;

use super::consequence::apply_consequence;
use super::{absence, director};
use crate::content::{
    Casting, Catalogue, ChoiceDef, Consequence, EventDef, Fact, LEADER_ROLE, Moment, Occurrence,
};
use crate::state::{
    Absence, Campaign, Cast, ChronicleEntry, CommandContext, Occasion, PersonId, Rehearsal,
    SagaEvent,
};

/// Begins an event whatever its conditions. With a `rehearsal`, the rest of its story follows.
pub(crate) fn start(context: &mut CommandContext, event: &EventDef, rehearsal: Option<Rehearsal>) {
    if let Some(rehearsal) = rehearsal {
        context.emit_saga(SagaEvent::RehearsalBegan(rehearsal));
        for flag in event.when.iter().filter_map(Fact::flag) {
            context.emit_saga(SagaEvent::FlagSet(flag.into(), true));
        }
        // The leader can't step forward for a choice that could take someone.
        apply_consequence(context, PersonId::LEADER, &Consequence::Recruit);
    }
    stage(context, event, Cast::new());
}

/// Returns how a choice's test must go, if a rehearsal says.
pub(super) fn fixed_result(campaign: &Campaign, choice: &ChoiceDef) -> Option<bool> {
    choice.test.and(campaign.saga().rehearsal?.passes_tests)
}

/// In a rehearsal, begins what the story comes to next. Returns whether there was anything.
pub(super) fn begin_next(context: &mut CommandContext) -> bool {
    let (content, campaign) = (context.content, context.campaign());
    let Some(rehearsal) = campaign.saga().rehearsal else {
        return false;
    };
    let annals = campaign.saga().annals.iter();
    let met = Vec::from_iter(annals.filter_map(|(_, entry)| match entry {
        ChronicleEntry::Met { event, .. } => content.saga.events.by_id(event),
        _ => None,
    }));
    // The origin's thread and the strangers' wants are scheduled too, and are other stories.
    let of_this_story = BTreeSet::from_iter(met.iter().flat_map(|event| event.sequels()));
    let sequels = campaign.saga().sequels.iter().enumerate();
    let ready = sequels.filter(|(_, sequel)| of_this_story.contains(&sequel.event));
    let ready = ready.filter_map(|(index, sequel)| {
        let id = match &sequel.rendezvous {
            Some(place) if rehearsal.is_late => place.lapse.as_ref()?,
            _ => &sequel.event,
        };
        let event = content.saga.events.by_id(id)?;
        let can_happen = flags_allow(campaign, event) && can_keep(campaign, event, &sequel.cast);
        can_happen.then(|| (sequel.due, index, event, sequel.cast.clone()))
    });
    if let Some((_, index, event, cast)) = ready.min_by_key(|&(due, ..)| due) {
        context.emit_saga(SagaEvent::Unscheduled(index));
        stage(context, event, cast);
        return true;
    }
    let brought = met.iter().flat_map(|event| event.consequences());
    let set_here = BTreeSet::from_iter(brought.filter_map(Consequence::flag));
    let is_unlocked = |event: &&EventDef| {
        let mut wanted = event.when.iter().filter_map(Fact::flag);
        event.occurs != Occurrence::WhenScheduled
            && wanted.any(|flag| set_here.contains(flag))
            && flags_allow(campaign, event)
            && met.iter().all(|other| other.id != event.id)
    };
    let unlocked = content.saga.events.iter().find(is_unlocked);
    unlocked.is_some_and(|event| {
        stage(context, event, Cast::new());
        true
    })
}

fn flags_allow(campaign: &Campaign, event: &EventDef) -> bool {
    let is_set = |flag: &str| campaign.saga().flags.contains(flag);
    event.when.iter().filter_map(Fact::flag).all(is_set)
        && !event.unless.iter().filter_map(Fact::flag).any(is_set)
}

/// Whether everyone who had one of the event's roles earlier in the story can still have it.
fn can_keep(campaign: &Campaign, event: &EventDef, cast: &Cast) -> bool {
    event.roles.iter().all(|role| {
        cast.get(&role.id).is_none_or(|&id| {
            let person = campaign.company().person(id);
            person.is_some_and(|person| role.who.admits(id, person))
        })
    })
}

/// Begins an event. Strangers join to fill the roles that `cast` doesn't have.
fn stage(context: &mut CommandContext, event: &EventDef, mut cast: Cast) {
    cast.insert(LEADER_ROLE.into(), PersonId::LEADER);
    for role in &event.roles {
        if !cast.contains_key(&role.id) {
            cast.insert(role.id.clone(), stand_in(context, role.who));
        }
    }
    let moment = event.at.first().copied().unwrap_or(Moment::Sky);
    director::begin(context, &Occasion::at(moment), event, cast);
}

fn stand_in(context: &mut CommandContext, who: Casting) -> PersonId {
    let absence = match who {
        Casting::Leader => return PersonId::LEADER,
        Casting::Companion | Casting::Anyone => None,
        Casting::Captive => Some(Absence::Captive),
        Casting::Departed => Some(Absence::Departed),
        Casting::Dead => Some(Absence::Dead),
    };
    apply_consequence(context, PersonId::LEADER, &Consequence::Recruit);
    // With no berth free, nobody joined, and the newest member doubles.
    let newest = context.campaign().company().people.len().saturating_sub(1);
    if let Some(absence) = absence {
        absence::take(context, PersonId(newest), absence);
    }
    PersonId(newest)
}
