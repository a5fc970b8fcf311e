//! Techniques are found, then proved by use in battle. Proving one can find the next.

use crate::content::TechniqueDef;
use crate::state::{CommandContext, HistoryEntry, PersonEvent, PersonId};

pub(crate) fn discover(context: &mut CommandContext, id: PersonId) {
    let content = context.content;
    while let Some(found) = context
        .campaign()
        .company()
        .person(id)
        .and_then(|person| person.next_technique(content))
    {
        context.emit_person(id, PersonEvent::TechniqueFound(found.id.clone()));
        context.add_to_history(id, HistoryEntry::Found(found.id.clone()));
    }
}

pub(crate) fn practise(context: &mut CommandContext, id: PersonId, technique: &TechniqueDef) {
    let is_proved = |context: &CommandContext| {
        context
            .campaign()
            .company()
            .person(id)
            .is_none_or(|person| person.has_proved(technique))
    };
    if is_proved(context) {
        return;
    }
    context.emit_person(id, PersonEvent::TechniqueUsed(technique.id.clone()));
    if is_proved(context) {
        context.add_to_history(id, HistoryEntry::Proved(technique.id.clone()));
        discover(context, id);
    }
}
