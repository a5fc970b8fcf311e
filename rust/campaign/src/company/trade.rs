//! The orders that buy, sell, and take on work at a port.

use super::plan::{OrderContext, OrderPlan, PlanResult};
use super::port::{RUMOUR_CLUES, SUPPLY_LOT};
use crate::common::refusal::{OrderRefusal, require};
use crate::common::tables::{MAX_CONTRACTS, MAX_STOCK};
use crate::content::{Catalogue, GoodId};
use crate::state::{Deed, Event, VoyageEvent};
use crate::strategy::{chart, strongholds};

/// How many chunks around a port its rumour adds to the chart.
const RUMOUR_REACH: i64 = 4;

pub(super) fn buy_supplies<'a>(context: OrderContext) -> PlanResult<'a> {
    let price = context.port()?.supply_price();
    let supplies = context.campaign.company().supplies + u64::from(SUPPLY_LOT);
    Ok(OrderPlan::of([Event::SuppliesSet(supplies)]).with_cost(price))
}

pub(super) fn buy<'a>(context: OrderContext, id: &GoodId) -> PlanResult<'a> {
    let port = context.port()?;
    let good = context.content.battle.goods.by_id(id);
    let good = good.ok_or_else(|| OrderRefusal::Unknown(id.to_string()))?;
    let price = port.good_price(good).ok_or(OrderRefusal::NotForSale)?;
    let stock = context.campaign.company().stock(id);
    require(stock < MAX_STOCK, OrderRefusal::StockFull)?;
    Ok(OrderPlan::of([Event::GoodsSet(good.id.clone(), stock + 1)]).with_cost(price))
}

pub(super) fn sell<'a>(context: OrderContext, index: usize) -> PlanResult<'a> {
    let port = context.port()?;
    let item = context.campaign.company().hold.get(index);
    // An item whose mod is off has no price, and is kept for when the mod returns.
    let item = item.filter(|item| context.content.people.items.by_id(&item.kind).is_some());
    let price = port.resale_price(item.ok_or(OrderRefusal::UnknownItem)?);
    Ok(OrderPlan::of([
        Event::Unstowed(index),
        Event::OreGained(price.into()),
    ]))
}

pub(super) fn buy_rumour<'a>(context: OrderContext) -> PlanResult<'a> {
    let port = context.port()?;
    let is_new = port.has_news()
        && !context
            .campaign
            .voyage()
            .has_done(port.chunk, Deed::HeardRumour);
    require(is_new, OrderRefusal::AlreadyHeard)?;
    let heard = Event::Voyage(VoyageEvent::Did(port.chunk, Deed::HeardRumour));
    Ok(OrderPlan::of([heard])
        .with_cost(port.rumour_price())
        .then(|context| {
            chart::explore(context, RUMOUR_REACH);
            strongholds::add_clues(context, RUMOUR_CLUES);
        }))
}

pub(super) fn take_contract<'a>(context: OrderContext, offer: usize) -> PlanResult<'a> {
    let port = context.port()?;
    let contract = port
        .contracts()
        .get(offer)
        .copied()
        .ok_or(OrderRefusal::NoSuchContract)?;
    let has_room = context.campaign.voyage().contracts.len() < MAX_CONTRACTS;
    require(has_room, OrderRefusal::TooManyContracts)?;
    let events = [
        VoyageEvent::Did(port.chunk, Deed::TookContract),
        VoyageEvent::ContractTaken(contract),
    ];
    Ok(OrderPlan::of(events.map(Event::Voyage)).with_cost(contract.bond))
}
