//! Forms and ends bonds and grudges.

use crate::content::TieId;
use crate::state::{CommandContext, Company, Event, HistoryEntry, PersonId};

/// A deed in battle forms no tie for someone who has this many with those who are present.
const MAX_TIES_FROM_DEEDS: usize = 2;

/// Whether a deed in battle can tie two people.
pub(crate) fn can_form(company: &Company, pair: [PersonId; 2]) -> bool {
    let is_present = |id| {
        company
            .person(id)
            .is_some_and(|person| person.absence.is_none())
    };
    let has_room = |id| {
        let ties = company.ties_of(id);
        ties.filter(|&(_, partner)| is_present(partner)).count() < MAX_TIES_FROM_DEEDS
    };
    pair[0] != pair[1]
        && company.tie_between(pair[0], pair[1]).is_none()
        && pair.into_iter().all(has_room)
}

/// Gives two people a tie in place of any that they had, or for `None` ends theirs.
pub(crate) fn set(context: &mut CommandContext, pair: [PersonId; 2], kind: Option<&TieId>) {
    let [first, second] = pair;
    if first == second || context.campaign().company().tie_between(first, second) == kind {
        return;
    }
    context.emit(Event::TieSet(pair, kind.cloned()));
    for (id, partner) in [(first, second), (second, first)] {
        let Some(partner) = context.campaign().company().person(partner) else {
            continue;
        };
        let with = partner.character.name().to_owned();
        let entry = match kind.cloned() {
            Some(tie) => HistoryEntry::Tied { tie, with },
            None => HistoryEntry::Untied(with),
        };
        context.add_to_history(id, entry);
    }
}
