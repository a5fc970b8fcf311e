//! Wearing, carrying and stowing.

use super::plan::{Desk, Plan, Planned};
use crate::common::refusal::{Objection, require};
use crate::content::Catalogue;
use crate::state::{Change, Event, Item, Person, PersonId};

pub fn item(person: &Person, place: usize) -> Result<&Item, Objection> {
    person.gear.get(place).ok_or(Objection::UnknownItem)
}

pub fn equip<'a>(desk: Desk, id: PersonId, place: usize) -> Planned<'a> {
    put_on(desk, id, desk.person(id)?, place)
}

pub fn wear<'a>(desk: Desk, id: PersonId, place: usize) -> Planned<'a> {
    let mut plan = take(desk, id, place)?;
    let mut laden = desk.person(id)?.clone();
    laden
        .gear
        .extend(desk.campaign.company().hold.get(place).cloned());
    plan.events
        .extend(put_on(desk, id, &laden, laden.gear.len() - 1)?.events);
    Ok(plan)
}

/// Takes off whatever was in the same slot.
fn put_on<'a>(desk: Desk, id: PersonId, person: &Person, place: usize) -> Planned<'a> {
    let kinds = &desk.content.people.items;
    let kind = kinds
        .by_id(&item(person, place)?.kind)
        .ok_or(Objection::UnknownItem)?;
    require(!person.gear[place].is_worn, Objection::AlreadyWorn)?;
    let calling = person.character.calling();
    require(
        kind.suits(calling),
        Objection::ArmourTooHeavy(calling.rules().armor),
    )?;

    let in_slot = |item: &Item| {
        kinds
            .by_id(&item.kind)
            .is_some_and(|it| it.slot == kind.slot)
    };
    let changed = person
        .gear
        .iter()
        .enumerate()
        .filter(|&(index, item)| index == place || item.is_worn && in_slot(item));
    Ok(Plan::changing(
        id,
        changed.map(|(index, item)| Change::Item(index, Some(worn(item, index == place)))),
    ))
}

pub fn unequip<'a>(desk: Desk, id: PersonId, place: usize) -> Planned<'a> {
    let item = item(desk.person(id)?, place)?;
    require(item.is_worn, Objection::NotWorn)?;
    Ok(Plan::changing(
        id,
        [Change::Item(place, Some(worn(item, false)))],
    ))
}

pub fn stow<'a>(desk: Desk, id: PersonId, place: usize) -> Planned<'a> {
    let item = item(desk.aboard(id)?, place)?;
    Ok(Plan::of([
        Event::Person(id, Change::Item(place, None)),
        Event::Stowed(worn(item, false)),
    ]))
}

pub fn take<'a>(desk: Desk, id: PersonId, place: usize) -> Planned<'a> {
    desk.aboard(id)?;
    let item = desk
        .campaign
        .company()
        .hold
        .get(place)
        .ok_or(Objection::UnknownItem)?;
    Ok(Plan::of([
        Event::Unstowed(place),
        Event::Person(id, Change::Gained(item.clone())),
    ]))
}

fn worn(item: &Item, is_worn: bool) -> Item {
    Item {
        is_worn,
        ..item.clone()
    }
}
