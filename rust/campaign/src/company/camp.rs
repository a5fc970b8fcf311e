//! Resting, crafting, repair and rites. No dice are rolled here, so a preview is a promise.

use super::gear;
use super::plan::{Desk, Plan, Planned};
use crate::common::refusal::{Objection, require};
use crate::common::tables::{Channel, Pool, RestKind, Skill, Table};
use crate::content::{BURNED, Catalogue, Content, Milestone, Outcome, Remedy};
use crate::person::{health, milestones, skills};
use crate::state::{
    Assignment, Campaign, Change, Deed, Event, HOUR, Item, Outlook, PersonId, Stats, Turn,
};
use crate::strategy::{Works, day};

/// With this tag, work at the bench ends in burned hands.
const CLUMSY: &str = "clumsy";
const EXERCISE_HOURS_IN_A_LONG_REST: u32 = 4;
const SKILL_POINTS_PER_HOUR_OF_WORK: u64 = 5;
const SKILL_POINTS_PER_RITE: u64 = 12;
const REPAIR_ORE: u32 = 4;
/// A mending takes out this share of the mender's repair quality, as wear.
const REPAIR_QUALITY_PER_WEAR: i64 = 3;

pub fn rest<'a>(desk: Desk, kind: RestKind) -> Planned<'a> {
    desk.at_camp()?;
    let company = desk.campaign.company();
    let aboard = company.whose(Assignment::is_aboard);
    let needed = if kind == RestKind::Long {
        aboard.len() as u64
    } else {
        0
    };
    let left = company
        .supplies
        .checked_sub(needed)
        .ok_or(Objection::SuppliesShort { needed })?;

    Ok(Plan::of([Event::SuppliesSet(left)]).then(move |turn| {
        if turn.outlook().unlocks.contains(health::TENDING) {
            aboard.iter().for_each(|&id| health::tend(turn, id, 0));
        }
        // Once so that nothing drains them while they sleep, and once for what the night brings.
        aboard
            .iter()
            .for_each(|&id| health::remedy(turn, id, remedy(kind)));
        day::pass_hours(turn, kind.hours(), true);
        aboard.iter().for_each(|&id| wake(turn, id, kind));
    }))
}

fn remedy(kind: RestKind) -> Remedy {
    match kind {
        RestKind::Short => Remedy::ShortRest,
        RestKind::Long => Remedy::LongRest,
    }
}

fn wake(turn: &mut Turn, id: PersonId, kind: RestKind) {
    health::remedy(turn, id, remedy(kind));
    for rite in turn
        .content
        .people
        .rites
        .iter()
        .filter(|rite| rite.refill <= kind)
    {
        if turn
            .person(id)
            .is_some_and(|(person, _)| person.uses_spent(&rite.id) > 0)
        {
            turn.change(id, Change::RiteUses(rite.id.clone(), 0));
        }
    }
    if kind == RestKind::Long {
        Skill::ALL
            .iter()
            .for_each(|&skill| skills::practise(turn, id, skill, EXERCISE_HOURS_IN_A_LONG_REST));
    }
}

/// The quality of what someone would make now: their own, and what a workshop adds.
pub fn craft_quality(content: &Content, campaign: &Campaign, stats: &Stats) -> (i64, u32) {
    (
        stats.get(Channel::CraftQuality).max(1),
        Works::of(content, campaign).workshop_quality(),
    )
}

pub fn craft<'a>(desk: Desk<'a, '_>, id: PersonId, recipe: &str) -> Planned<'a> {
    desk.at_camp()?;
    let stats = Stats::of(desk.content, desk.aboard(id)?);
    let kind = desk
        .content
        .people
        .items
        .by_id(recipe)
        .ok_or_else(|| Objection::Unknown(recipe.to_owned()))?;
    let recipe = kind.recipe.as_ref().ok_or(Objection::NoRecipe)?;
    let (own, workshop) = craft_quality(desk.content, desk.campaign, &stats);
    if let Some(tag) = &recipe.needs {
        let is_in_camp = Outlook::of(desk.content, desk.campaign.company())
            .unlocks
            .contains(tag);
        require(
            stats.has_tag(tag) || is_in_camp || workshop > 0,
            Objection::NeedsTag(tag.clone()),
        )?;
    }

    let (made, is_clumsy) = (
        Item::new(&kind.id, own as u32 + workshop),
        stats.has_tag(CLUMSY),
    );
    Ok(Plan::changing(id, [Change::Gained(made)])
        .costing(recipe.ore.into())
        .then(move |turn| {
            turn.record(id, Deed::Made(kind.id.clone()));
            work_at_bench(turn, id, recipe.hours.into());
            if is_clumsy {
                health::afflict(turn, id, BURNED, HOUR);
            }
        }))
}

pub fn repair<'a>(desk: Desk, id: PersonId, place: usize) -> Planned<'a> {
    desk.at_camp()?;
    let person = desk.aboard(id)?;
    let item = gear::item(person, place)?;
    require(item.wear > 0, Objection::NothingToRepair)?;
    let mended = (Stats::of(desk.content, person).get(Channel::RepairQuality)
        / REPAIR_QUALITY_PER_WEAR)
        .max(1);
    let item = Item {
        wear: item.wear.saturating_sub(mended as u32),
        ..item.clone()
    };
    Ok(Plan::changing(id, [Change::Item(place, Some(item))])
        .costing(REPAIR_ORE)
        .then(move |turn| work_at_bench(turn, id, 1)))
}

fn work_at_bench(turn: &mut Turn, id: PersonId, hours: u32) {
    day::pass_hours(turn, hours, false);
    skills::train(
        turn,
        id,
        Skill::SleightOfHand,
        SKILL_POINTS_PER_HOUR_OF_WORK * u64::from(hours),
    );
}

pub fn rite<'a>(desk: Desk<'a, '_>, id: PersonId, name: &str) -> Planned<'a> {
    desk.at_camp()?;
    let person = desk.aboard(id)?;
    let stats = Stats::of(desk.content, person);
    let rite = desk
        .content
        .people
        .rites
        .by_id(name)
        .ok_or_else(|| Objection::Unknown(name.to_owned()))?;
    let used = person.uses_spent(name);
    require(used < rite.uses, Objection::NoUsesLeft(rite.refill))?;
    let (needed, mana) = (
        stats.mana_cost(rite.mana),
        stats.current(person, Pool::Mana),
    );
    require(needed <= mana, Objection::ManaShort { needed, mana })?;

    let (power, aboard) = (
        stats.get(Channel::RitualPower).max(1),
        desk.campaign.company().whose(Assignment::is_aboard),
    );
    Ok(
        Plan::changing(id, [Change::RiteUses(rite.id.clone(), used + 1)]).then(move |turn| {
            health::strain(turn, id, Pool::Mana, needed);
            let plight = |turn: &Turn| {
                Vec::from_iter(
                    turn.campaign()
                        .company()
                        .people
                        .iter()
                        .map(|it| (it.strain.clone(), it.ailments.clone())),
                )
            };
            let before = plight(turn);
            aboard
                .into_iter()
                .for_each(|each| receive(turn, each, &rite.outcome, power));
            // Going through the motions for no one teaches nothing.
            if plight(turn) != before {
                skills::train(turn, id, rite.trains, SKILL_POINTS_PER_RITE);
            }
        }),
    )
}

fn receive(turn: &mut Turn, id: PersonId, outcome: &Outcome, power: i64) {
    match outcome {
        Outcome::Restore { pool, amount } => {
            health::strain(turn, id, *pool, -(i64::from(*amount) * power / 100))
        }
        Outcome::Tend { hours } => health::tend(turn, id, i64::from(*hours) * power),
        Outcome::Bestow(condition) => health::afflict(turn, id, condition, power),
        Outcome::Cleanse => {
            health::remedy(turn, id, Remedy::Cleansing);
            milestones::pass(turn, id, Milestone::Cleansing);
        }
    }
}
