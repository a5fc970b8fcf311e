//! Getting ready for battle: which techniques each person brings, and where they stand.

use super::plan::{OrderContext, OrderPlan, PlanResult};
use crate::common::board::Cell;
use crate::common::refusal::{OrderRefusal, require};
use crate::common::tables::MAX_TECHNIQUES;
use crate::content::PerkId;
use crate::content::{Catalogue, TechniqueId};
use crate::person::perks;
use crate::state::{Event, HistoryEntry, PersonEvent, PersonId, Stats};

pub(super) fn set_techniques<'a>(
    context: OrderContext,
    id: PersonId,
    techniques: &[TechniqueId],
) -> PlanResult<'a> {
    let (person, people) = (context.person(id)?, &context.content.people);
    context.at_camp()?;
    require(
        techniques.len() <= MAX_TECHNIQUES,
        OrderRefusal::TooManyTechniques,
    )?;
    let available = person.available_techniques(people, &Stats::of(context.content, person));
    let mut loadout = Vec::new();
    for technique in techniques {
        require(
            available.iter().any(|known| known.id == *technique),
            OrderRefusal::NotLearned(people.techniques.name_of(technique)),
        )?;
        if !loadout.contains(technique) {
            loadout.push(technique.clone());
        }
    }
    Ok(OrderPlan::for_person(
        id,
        [PersonEvent::LoadoutSet(loadout)],
    ))
}

pub(super) fn set_formation<'a>(context: OrderContext, id: PersonId, to: Cell) -> PlanResult<'a> {
    context.person(id)?;
    context.at_camp()?;
    let formation = context.campaign.company().formation(context.content);
    let own = formation.iter().find(|&&(member, _)| member == id);
    let &(_, from) = own.ok_or(OrderRefusal::NotInParty)?;
    require(from != to, OrderRefusal::AlreadyThere)?;
    // Everyone's cell is fixed, so that no one drifts into the one that was left.
    let events = formation.iter().map(|&(member, cell)| {
        let cell = match cell {
            _ if cell == from => to,
            _ if cell == to => from,
            _ => cell,
        };
        Event::Person(member, PersonEvent::Stationed(cell))
    });
    Ok(OrderPlan::of(events))
}

pub(super) fn take_perk<'a>(context: OrderContext, id: PersonId, perk: &PerkId) -> PlanResult<'a> {
    context.person(id)?;
    let offer = perks::offer(context.content, context.campaign, id);
    require(
        offer.iter().any(|offered| offered.id == *perk),
        OrderRefusal::PerkNotOffered,
    )?;
    let day = context.campaign.clock().day();
    Ok(OrderPlan::for_person(
        id,
        [
            PersonEvent::PerkTaken(perk.clone()),
            PersonEvent::Recorded(day, HistoryEntry::Took(perk.clone())),
        ],
    ))
}
