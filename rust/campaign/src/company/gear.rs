//! Wearing, carrying and stowing.

use super::plan::{OrderContext, OrderPlan, PlanResult};
use crate::common::refusal::{OrderRefusal, require};
use crate::content::Catalogue;
use crate::state::{Event, Item, Person, PersonEvent, PersonId};

pub fn item(person: &Person, place: usize) -> Result<&Item, OrderRefusal> {
    person.gear.get(place).ok_or(OrderRefusal::UnknownItem)
}

pub fn equip<'a>(context: OrderContext, id: PersonId, place: usize) -> PlanResult<'a> {
    put_on(context, id, context.person(id)?, place)
}

pub fn wear<'a>(context: OrderContext, id: PersonId, place: usize) -> PlanResult<'a> {
    let mut plan = take(context, id, place)?;
    let mut laden = context.person(id)?.clone();
    laden
        .gear
        .extend(context.campaign.company().hold.get(place).cloned());
    plan.events
        .extend(put_on(context, id, &laden, laden.gear.len() - 1)?.events);
    Ok(plan)
}

/// Takes off whatever was in the same slot.
fn put_on<'a>(
    context: OrderContext,
    id: PersonId,
    person: &Person,
    place: usize,
) -> PlanResult<'a> {
    let kinds = &context.content.people.items;
    let kind = kinds
        .by_id(&item(person, place)?.kind)
        .ok_or(OrderRefusal::UnknownItem)?;
    require(!person.gear[place].is_worn, OrderRefusal::AlreadyWorn)?;
    let calling = person.character.calling();
    require(
        kind.suits(calling),
        OrderRefusal::ArmourTooHeavy(calling.rules().armor),
    )?;

    let in_slot = |item: &Item| {
        kinds
            .by_id(&item.kind)
            .is_some_and(|other| other.slot == kind.slot)
    };
    let changed = person
        .gear
        .iter()
        .enumerate()
        .filter(|&(index, item)| index == place || item.is_worn && in_slot(item));
    Ok(OrderPlan::changing(
        id,
        changed.map(|(index, item)| PersonEvent::Item(index, Some(worn(item, index == place)))),
    ))
}

pub fn unequip<'a>(context: OrderContext, id: PersonId, place: usize) -> PlanResult<'a> {
    let item = item(context.person(id)?, place)?;
    require(item.is_worn, OrderRefusal::NotWorn)?;
    Ok(OrderPlan::changing(
        id,
        [PersonEvent::Item(place, Some(worn(item, false)))],
    ))
}

pub fn stow<'a>(context: OrderContext, id: PersonId, place: usize) -> PlanResult<'a> {
    let item = item(context.aboard(id)?, place)?;
    Ok(OrderPlan::of([
        Event::Person(id, PersonEvent::Item(place, None)),
        Event::Stowed(worn(item, false)),
    ]))
}

pub fn take<'a>(context: OrderContext, id: PersonId, place: usize) -> PlanResult<'a> {
    context.aboard(id)?;
    let item = context
        .campaign
        .company()
        .hold
        .get(place)
        .ok_or(OrderRefusal::UnknownItem)?;
    Ok(OrderPlan::of([
        Event::Unstowed(place),
        Event::Person(id, PersonEvent::Gained(item.clone())),
    ]))
}

fn worn(item: &Item, is_worn: bool) -> Item {
    Item {
        is_worn,
        ..item.clone()
    }
}
