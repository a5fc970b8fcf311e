//! Adds, removes and transforms traits when a person reaches a milestone. Content says which.

use crate::content::{Catalogue, Milestone};
use crate::state::{CommandContext, HistoryEntry, PersonEvent, PersonId};

pub(crate) fn reach(context: &mut CommandContext, id: PersonId, milestone: Milestone) {
    context.emit_person(id, PersonEvent::Passed(milestone));
    let traits = &context.content.people.traits;
    let Some(person) = context.campaign().company().person(id) else {
        return;
    };
    let (held, times) = (
        person.traits.clone(),
        person.milestones.get(&milestone).copied(),
    );

    for old in held.iter().filter_map(|id| traits.by_id(id)) {
        let Some(change) = old.changes.iter().find(|change| change.on == milestone) else {
            continue;
        };
        context.emit_person(id, PersonEvent::TraitLost(old.id.clone()));
        match change.into.clone() {
            Some(into) => {
                context.emit_person(id, PersonEvent::TraitGained(into.clone()));
                context.add_to_history(
                    id,
                    HistoryEntry::Turned {
                        from: old.id.clone(),
                        into,
                    },
                );
            }
            None => context.add_to_history(id, HistoryEntry::Outgrew(old.id.clone())),
        }
    }
    let earned = traits.iter().filter(|definition| {
        definition
            .earned
            .is_some_and(|earned| earned.on == milestone && Some(earned.times) == times)
    });
    for new in earned.filter(|new| !held.contains(&new.id)) {
        context.emit_person(id, PersonEvent::TraitGained(new.id.clone()));
        context.add_to_history(id, HistoryEntry::Became(new.id.clone()));
    }
}
