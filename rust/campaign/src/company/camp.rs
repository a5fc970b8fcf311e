//! Resting, crafting, repair and rites. No dice are rolled here, so previews are exact.

use super::gear;
use super::plan::{OrderContext, OrderPlan, PlanResult};
use crate::common::refusal::{OrderRefusal, require};
use crate::common::tables::{Channel, Pool, RestKind, Skill, Table};
use crate::content::{BURNED, Catalogue, Content, ItemId, Milestone, Remedy, RiteEffect, RiteId};
use crate::person::{health, milestones, skills};
use crate::state::{
    AILMENT_HOUR, Assignment, Campaign, CommandContext, CompanyStats, Event, HistoryEntry, Item,
    PersonEvent, PersonId, Stats,
};
use crate::strategy::{StructureEffects, day};

/// Someone with this tag burns their hands when they craft.
const CLUMSY: &str = "clumsy";
const EXERCISE_HOURS_IN_A_LONG_REST: u32 = 4;
const SKILL_POINTS_PER_HOUR_OF_WORK: u64 = 5;
const SKILL_POINTS_PER_RITE: u64 = 12;
/// How much one improvement adds to an item's quality.
pub(crate) const IMPROVEMENT: u32 = 100;
/// How far above the quality that they would craft at someone can improve an item.
const IMPROVEMENT_REACH: u32 = 400;
const REPAIR_ORE: u32 = 4;
/// A repair removes one point of wear for this much repair quality.
const REPAIR_QUALITY_PER_WEAR: i64 = 3;

pub(crate) fn rest<'a>(context: OrderContext, kind: RestKind) -> PlanResult<'a> {
    context.at_camp()?;
    let company = context.campaign.company();
    let aboard = company.people_where(Assignment::is_aboard);
    let needed = if kind == RestKind::Long {
        aboard.len() as u64
    } else {
        0
    };
    let left = company
        .supplies
        .checked_sub(needed)
        .ok_or(OrderRefusal::SuppliesShort { needed })?;

    Ok(
        OrderPlan::of([Event::SuppliesSet(left)]).then(move |context| {
            if context.company_stats().unlocks.contains(health::TENDING) {
                aboard.iter().for_each(|&id| health::tend(context, id, 0));
            }
            // The remedy is applied before the rest, so that no ailment drains a sleeper, and again
            // on waking.
            aboard
                .iter()
                .for_each(|&id| health::remedy(context, id, remedy(kind)));
            day::pass_hours(context, kind.hours(), Some(kind));
            if !context.campaign().is_time_stopped() {
                aboard.iter().for_each(|&id| wake(context, id, kind));
            }
        }),
    )
}

fn remedy(kind: RestKind) -> Remedy {
    match kind {
        RestKind::Short => Remedy::ShortRest,
        RestKind::Long => Remedy::LongRest,
    }
}

fn wake(context: &mut CommandContext, id: PersonId, kind: RestKind) {
    health::remedy(context, id, remedy(kind));
    for rite in context
        .content
        .people
        .rites
        .iter()
        .filter(|rite| rite.refill <= kind)
    {
        if context
            .person(id)
            .is_some_and(|(person, _)| person.uses_spent(&rite.id) > 0)
        {
            context.emit_person(id, PersonEvent::RiteUses(rite.id.clone(), 0));
        }
    }
    if kind == RestKind::Long {
        Skill::ALL
            .iter()
            .for_each(|&skill| skills::practise(context, id, skill, EXERCISE_HOURS_IN_A_LONG_REST));
    }
}

/// Returns the two parts of the quality that someone would craft at now: their own, and a
/// workshop's bonus.
pub(crate) fn craft_quality(content: &Content, campaign: &Campaign, stats: &Stats) -> (i64, u32) {
    (
        stats.get(Channel::CraftQuality).max(1),
        StructureEffects::of(content, campaign).workshop_quality(),
    )
}

pub(crate) fn craft<'a>(
    context: OrderContext<'a, '_>,
    id: PersonId,
    recipe: &ItemId,
) -> PlanResult<'a> {
    context.at_camp()?;
    let stats = Stats::of(context.content, context.aboard(id)?);
    let kind = context
        .content
        .people
        .items
        .by_id(recipe)
        .ok_or_else(|| OrderRefusal::Unknown(recipe.to_string()))?;
    let recipe = kind.recipe.as_ref().ok_or(OrderRefusal::NoRecipe)?;
    let (own, workshop) = craft_quality(context.content, context.campaign, &stats);
    if let Some(tag) = &recipe.needs {
        let is_in_camp = CompanyStats::of(context.content, context.campaign.company())
            .unlocks
            .contains(tag);
        require(
            stats.has_tag(tag) || is_in_camp || workshop > 0,
            OrderRefusal::NeedsTag(tag.clone()),
        )?;
    }

    let (made, is_clumsy) = (
        Item::new(&kind.id, own as u32 + workshop),
        stats.has_tag(CLUMSY),
    );
    Ok(OrderPlan::for_person(id, [PersonEvent::Gained(made)])
        .with_cost(recipe.ore.into())
        .then(move |context| {
            context.add_to_history(id, HistoryEntry::Made(kind.id.clone()));
            work_at_bench(context, id, recipe.hours.into());
            if is_clumsy {
                health::add_ailment(context, id, &BURNED, AILMENT_HOUR);
            }
        }))
}

pub(crate) fn repair<'a>(context: OrderContext, id: PersonId, index: usize) -> PlanResult<'a> {
    context.at_camp()?;
    let person = context.aboard(id)?;
    let item = gear::item_at(person, index)?;
    require(item.wear > 0, OrderRefusal::NothingToRepair)?;
    let repaired = (Stats::of(context.content, person).get(Channel::RepairQuality)
        / REPAIR_QUALITY_PER_WEAR)
        .max(1);
    let item = Item {
        wear: item.wear.saturating_sub(repaired as u32),
        ..item.clone()
    };
    Ok(
        OrderPlan::for_person(id, [PersonEvent::Item(index, Some(item))])
            .with_cost(REPAIR_ORE)
            .then(move |context| work_at_bench(context, id, 1)),
    )
}

/// Returns the ore that it costs to improve an item. The better it is, the more.
pub(crate) fn improvement_price(item: &Item) -> u32 {
    item.quality * 2 / 5
}

/// Raises an item's quality, and removes its wear.
pub(crate) fn improve<'a>(
    context: OrderContext,
    smith: PersonId,
    owner: PersonId,
    index: usize,
) -> PlanResult<'a> {
    context.at_camp()?;
    let stats = Stats::of(context.content, context.aboard(smith)?);
    let item = gear::item_at(context.aboard(owner)?, index)?;
    let (own, workshop) = craft_quality(context.content, context.campaign, &stats);
    let improved = Item {
        quality: item.quality + IMPROVEMENT,
        wear: 0,
        ..item.clone()
    };
    let best = own as u32 + workshop + IMPROVEMENT_REACH;
    require(improved.quality <= best, OrderRefusal::BeyondTheirSkill)?;
    Ok(
        OrderPlan::for_person(owner, [PersonEvent::Item(index, Some(improved))])
            .with_cost(improvement_price(item))
            .then(move |context| work_at_bench(context, smith, 1)),
    )
}

fn work_at_bench(context: &mut CommandContext, id: PersonId, hours: u32) {
    day::pass_hours(context, hours, None);
    skills::train(
        context,
        id,
        Skill::SleightOfHand,
        SKILL_POINTS_PER_HOUR_OF_WORK * u64::from(hours),
    );
}

pub(crate) fn rite<'a>(
    context: OrderContext<'a, '_>,
    id: PersonId,
    rite_id: &RiteId,
) -> PlanResult<'a> {
    context.at_camp()?;
    let person = context.aboard(id)?;
    let stats = Stats::of(context.content, person);
    let rite = context
        .content
        .people
        .rites
        .by_id(rite_id)
        .ok_or_else(|| OrderRefusal::Unknown(rite_id.to_string()))?;
    let used = person.uses_spent(rite_id);
    require(used < rite.uses, OrderRefusal::NoUsesLeft(rite.refill))?;
    let (needed, mana) = (
        stats.mana_cost(rite.mana),
        stats.current(person, Pool::Mana),
    );
    require(needed <= mana, OrderRefusal::ManaShort { needed, mana })?;

    let (power, aboard) = (
        stats.get(Channel::RitualPower).max(1),
        context
            .campaign
            .company()
            .people_where(Assignment::is_aboard),
    );
    Ok(
        OrderPlan::for_person(id, [PersonEvent::RiteUses(rite.id.clone(), used + 1)]).then(
            move |context| {
                health::strain(context, id, Pool::Mana, needed);
                let snapshot = |context: &CommandContext| {
                    Vec::from_iter(
                        context
                            .campaign()
                            .company()
                            .people
                            .iter()
                            .map(|person| (person.strain.clone(), person.ailments.clone())),
                    )
                };
                let before = snapshot(context);
                aboard
                    .into_iter()
                    .for_each(|recipient| apply_rite(context, recipient, &rite.outcome, power));
                // A rite that changed nothing gives no skill points.
                if snapshot(context) != before {
                    skills::train(context, id, rite.trains, SKILL_POINTS_PER_RITE);
                }
            },
        ),
    )
}

fn apply_rite(context: &mut CommandContext, id: PersonId, outcome: &RiteEffect, power: i64) {
    match outcome {
        RiteEffect::Restore { pool, amount } => {
            health::strain(context, id, *pool, -(i64::from(*amount) * power / 100))
        }
        RiteEffect::Tend { hours } => health::tend(context, id, i64::from(*hours) * power),
        RiteEffect::Bestow(condition) => health::add_ailment(context, id, condition, power),
        RiteEffect::Cleanse => {
            health::remedy(context, id, Remedy::Cleansing);
            milestones::reach(context, id, Milestone::Cleansing);
        }
    }
}
