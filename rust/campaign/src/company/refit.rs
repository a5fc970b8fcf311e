//! The orders that fit modules to the ship, sell them, and choose who runs them.

use super::plan::{OrderContext, OrderPlan, PlanResult};
use crate::common::refusal::{OrderRefusal, require};
use crate::content::{Catalogue, Content, ModuleId};
use crate::state::{Assignment, Event, FittedModule, PersonId, VoyageEvent};

/// Returns what any port pays for a module.
pub(crate) fn module_resale_price(content: &Content, id: &ModuleId) -> u32 {
    content
        .modules
        .by_id(id)
        .map_or(0, |module| u32::from(module.price) / 3)
}

/// Buys a module, and gives it to the most skilled of those aboard who run none.
pub(super) fn fit<'a>(context: OrderContext, id: &ModuleId) -> PlanResult<'a> {
    let (company, voyage) = (context.campaign.company(), context.campaign.voyage());
    let on_sale = context
        .port()?
        .modules()
        .into_iter()
        .find(|(module, _)| module.id == *id);
    let (module, price) = on_sale.ok_or(OrderRefusal::NotSoldHere)?;
    require(voyage.module(id).is_none(), OrderRefusal::AlreadyFitted)?;
    let slots = voyage.module_slots(context.content);
    require(voyage.modules.len() < slots, OrderRefusal::SlotsFull(slots))?;
    let is_free = |person: &PersonId| {
        voyage
            .modules
            .iter()
            .all(|fitted| fitted.operator != *person)
    };
    let rank = |&id: &PersonId| {
        company
            .person(id)
            .map(|person| person.skill_progress(module.skill).rank())
    };
    let aboard = company
        .people_where(Assignment::is_aboard)
        .into_iter()
        .rev();
    let fitted = FittedModule {
        id: id.clone(),
        operator: aboard
            .filter(is_free)
            .max_by_key(rank)
            .ok_or(OrderRefusal::NoOperator)?,
        ready_at: 0,
    };
    Ok(OrderPlan::of([Event::Voyage(VoyageEvent::Fitted(fitted))]).with_cost(price))
}

pub(super) fn sell<'a>(context: OrderContext, id: &ModuleId) -> PlanResult<'a> {
    context.port()?;
    context
        .campaign
        .voyage()
        .module(id)
        .ok_or(OrderRefusal::NotFitted)?;
    Ok(OrderPlan::of([
        Event::Voyage(VoyageEvent::Unfitted(id.clone())),
        Event::OreGained(module_resale_price(context.content, id).into()),
    ]))
}

/// Has someone run a module. If they ran another, its operator takes that one.
pub(super) fn set_operator<'a>(
    context: OrderContext,
    id: &ModuleId,
    person: PersonId,
) -> PlanResult<'a> {
    context.aboard(person)?;
    let voyage = context.campaign.voyage();
    let module = voyage.module(id).ok_or(OrderRefusal::NotFitted)?;
    require(module.operator != person, OrderRefusal::AlreadyAssigned)?;
    let left = voyage.modules.iter().find(|other| other.operator == person);
    let changes = [(module, person)]
        .into_iter()
        .chain(left.map(|other| (other, module.operator)));
    Ok(OrderPlan::of(changes.map(|(module, operator)| {
        Event::Voyage(VoyageEvent::Fitted(FittedModule {
            operator,
            ..module.clone()
        }))
    })))
}
