//! Adds, removes and transforms traits when a person reaches a milestone. Content says which.

use crate::content::{Catalogue, Milestone, TraitDef};
use crate::state::{ChronicleEntry, CommandContext, HistoryEntry, PersonEvent, PersonId};

/// The most marks that one person earns. They earn at most one a day, so that others have a chance.
const MAX_MARKS: usize = 2;

pub(crate) fn reach(context: &mut CommandContext, id: PersonId, milestone: Milestone) {
    context.emit_person(id, PersonEvent::Passed(milestone));
    let traits = &context.content.people.traits;
    let Some(person) = context.campaign().company().person(id) else {
        return;
    };
    let held = person.traits.clone();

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
    award_mark(context, id, milestone);
}

/// Gives someone the first mark for `milestone` that nobody has earned yet, unless they have their
/// share of marks already.
fn award_mark(context: &mut CommandContext, id: PersonId, milestone: Milestone) {
    let campaign = context.campaign();
    let Some(person) = campaign.company().person(id) else {
        return;
    };
    let marks = campaign
        .saga()
        .annals
        .iter()
        .filter_map(|(day, entry)| match entry {
            ChronicleEntry::Marked(holder, mark) => Some((*day, *holder, mark)),
            _ => None,
        });
    let own_days = Vec::from_iter(
        marks
            .clone()
            .filter_map(|(day, holder, _)| (holder == id).then_some(day)),
    );
    if own_days.len() >= MAX_MARKS || own_days.contains(&campaign.clock().day()) {
        return;
    }
    let is_earned = |mark: &&TraitDef| {
        let deed = mark.earned.as_ref();
        deed.is_some_and(|deed| {
            deed.on == milestone && deed.times <= person.times_reached(milestone)
        }) && marks.clone().all(|(.., given)| *given != mark.id)
            && campaign
                .company()
                .people
                .iter()
                .all(|other| !other.traits.contains(&mark.id))
    };
    if let Some(mark) = context.content.people.traits.iter().find(is_earned) {
        context.emit_person(id, PersonEvent::TraitGained(mark.id.clone()));
        context.add_to_history(id, HistoryEntry::Became(mark.id.clone()));
        context.add_to_chronicle(ChronicleEntry::Marked(id, mark.id.clone()));
    }
}
