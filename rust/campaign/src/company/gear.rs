//! The orders that equip, unequip, stow and take items.

use super::plan::{OrderContext, OrderPlan, PlanResult};
use crate::common::refusal::{OrderRefusal, require};
use crate::content::Catalogue;
use crate::state::{Event, Item, Person, PersonEvent, PersonId};

pub(crate) fn item_at(person: &Person, index: usize) -> Result<&Item, OrderRefusal> {
    person.gear.get(index).ok_or(OrderRefusal::UnknownItem)
}

pub(crate) fn equip<'a>(context: OrderContext, id: PersonId, index: usize) -> PlanResult<'a> {
    put_on(context, id, context.person(id)?, index)
}

pub(crate) fn wear<'a>(context: OrderContext, id: PersonId, index: usize) -> PlanResult<'a> {
    let mut plan = take(context, id, index)?;
    let mut carrying = context.person(id)?.clone();
    carrying
        .gear
        .extend(context.campaign.company().hold.get(index).cloned());
    plan.events
        .extend(put_on(context, id, &carrying, carrying.gear.len() - 1)?.events);
    Ok(plan)
}

/// Equips an item, and takes off whatever was in the same slot.
fn put_on<'a>(
    context: OrderContext,
    id: PersonId,
    person: &Person,
    index: usize,
) -> PlanResult<'a> {
    let kinds = &context.content.people.items;
    let kind = kinds
        .by_id(&item_at(person, index)?.kind)
        .ok_or(OrderRefusal::UnknownItem)?;
    require(!person.gear[index].is_worn, OrderRefusal::AlreadyWorn)?;
    let calling = person.character.calling_in(context.content);
    require(
        calling.can_wear(kind),
        OrderRefusal::ArmourTooHeavy(calling.armor),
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
        .filter(|&(position, item)| position == index || item.is_worn && in_slot(item));
    Ok(OrderPlan::for_person(
        id,
        changed.map(|(position, item)| {
            PersonEvent::Item(position, Some(with_worn(item, position == index)))
        }),
    ))
}

pub(crate) fn unequip<'a>(context: OrderContext, id: PersonId, index: usize) -> PlanResult<'a> {
    let item = item_at(context.person(id)?, index)?;
    require(item.is_worn, OrderRefusal::NotWorn)?;
    Ok(OrderPlan::for_person(
        id,
        [PersonEvent::Item(index, Some(with_worn(item, false)))],
    ))
}

pub(crate) fn stow<'a>(context: OrderContext, id: PersonId, index: usize) -> PlanResult<'a> {
    let item = item_at(context.aboard(id)?, index)?;
    Ok(OrderPlan::of([
        Event::Person(id, PersonEvent::Item(index, None)),
        Event::Stowed(with_worn(item, false)),
    ]))
}

pub(crate) fn take<'a>(context: OrderContext, id: PersonId, index: usize) -> PlanResult<'a> {
    context.aboard(id)?;
    let item = context
        .campaign
        .company()
        .hold
        .get(index)
        .ok_or(OrderRefusal::UnknownItem)?;
    Ok(OrderPlan::of([
        Event::Unstowed(index),
        Event::Person(id, PersonEvent::Gained(item.clone())),
    ]))
}

fn with_worn(item: &Item, is_worn: bool) -> Item {
    Item {
        is_worn,
        ..item.clone()
    }
}
