//! Takes people out of the company, and brings captives back.

use crate::company::post_for_a_newcomer;
use crate::state::{
    Absence, Assignment, ChronicleEntry, CommandContext, Event, FittedModule, HistoryEntry, Item,
    Person, PersonEvent, PersonId, VoyageEvent,
};

/// Takes someone from the company, and has the rest remember it. Returns false, and does nothing,
/// for the leader and for those who have gone for good.
pub(super) fn take(context: &mut CommandContext, id: PersonId, absence: Absence) -> bool {
    let person = context.campaign().company().person(id);
    let can_go = |person: &&Person| {
        id != PersonId::LEADER && !person.has_gone_for_good() && person.absence != Some(absence)
    };
    let Some(person) = person.filter(can_go).cloned() else {
        return false;
    };
    // Those who die among friends leave their gear to them.
    if absence == Absence::Dead && person.absence.is_none() {
        for (index, item) in person.gear.iter().enumerate().rev() {
            context.emit_person(id, PersonEvent::Item(index, None));
            context.emit(Event::Stowed(Item {
                is_worn: false,
                ..item.clone()
            }));
        }
    }
    // Mission is the one post that is neither aboard nor on a world.
    context.emit_person(id, PersonEvent::Assigned(Assignment::Mission));
    context.emit_person(id, PersonEvent::AbsenceSet(Some(absence)));
    context.add_to_history(id, HistoryEntry::Went(absence));
    context.add_to_chronicle(ChronicleEntry::Went(id, absence));
    hand_over_module(context, id);
    let name = person.character.name();
    for other in Vec::from_iter(
        context
            .campaign()
            .company()
            .roster()
            .map(|(other, _)| other),
    ) {
        context.add_to_history(other, HistoryEntry::Lost(name.to_owned(), absence));
    }
    true
}

pub(super) fn free(context: &mut CommandContext, id: PersonId) {
    let person = context.campaign().company().person(id);
    if person.is_some_and(|person| person.absence == Some(Absence::Captive)) {
        let post = post_for_a_newcomer(context.campaign());
        context.emit_person(id, PersonEvent::AbsenceSet(None));
        context.emit_person(id, PersonEvent::Assigned(post));
        context.add_to_history(id, HistoryEntry::Freed);
        context.add_to_chronicle(ChronicleEntry::Freed(id));
    }
}

/// Gives the module that someone ran to one who runs none. Without such a one, it stands idle.
fn hand_over_module(context: &mut CommandContext, id: PersonId) {
    let (company, modules) = (
        context.campaign().company(),
        &context.campaign().voyage().modules,
    );
    let is_free = |person: &PersonId| modules.iter().all(|module| module.operator != *person);
    let heir = company
        .people_where(Assignment::is_aboard)
        .into_iter()
        .find(is_free);
    let module = modules.iter().find(|module| module.operator == id).cloned();
    if let Some((module, operator)) = module.zip(heir) {
        context.emit_voyage(VoyageEvent::Fitted(FittedModule { operator, ..module }));
    }
}
