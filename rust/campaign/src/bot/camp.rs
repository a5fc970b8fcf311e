//! The bot's camp decisions: hiring, buying, building, repairing and resting.

use super::fight;
use super::gear::combat_rating;
use crate::common::tables::{CrewJob, MAX_PARTY_SIZE, Pool, RestKind};
use crate::company;
use crate::company::Order;
use crate::content::{Capability, Content, MoveEffect, Placement, RiteEffect, Structure};
use crate::pipeline::{Command, check};
use crate::state::{Assignment, Campaign, PersonId};

/// The party, and one more to send on a Mission.
const PEOPLE_WANTED: usize = MAX_PARTY_SIZE + 1;
const WORN_ENOUGH_TO_MEND: u32 = 60;
/// After this much pursuit, an extractor would not pay for itself.
const TOO_LATE_TO_BUILD: u32 = 70;

/// Returns how full the party's pool is, as a percentage midway between the mean and the lowest.
pub(crate) fn pool_percent(content: &Content, campaign: &Campaign, pool: Pool) -> i64 {
    let company = campaign.company();
    let share = |id| {
        let (person, stats) = (company.person(id)?, campaign.stats(content, id)?);
        let counts = pool != Pool::Mana || person.character.calling().is_caster();
        counts.then(|| 100 - 100 * stats.strain(person, pool) / stats.maximum(pool).max(1))
    };
    let shares = Vec::from_iter(company.party().into_iter().filter_map(share));
    shares.iter().min().map_or(100, |worst| {
        (worst + shares.iter().sum::<i64>() / shares.len() as i64) / 2
    })
}

pub(crate) fn next(content: &Content, campaign: &Campaign) -> Option<Command> {
    let planners: [fn(&Content, &Campaign) -> Vec<Command>; 6] = [
        staff_commands,
        |content, campaign| orders(fight::loadout_orders(content, campaign)),
        purchase_commands,
        build_commands,
        repair_commands,
        rest_commands,
    ];
    planners.into_iter().find_map(|planner| {
        planner(content, campaign)
            .into_iter()
            .find(|command| check(content, campaign, command).is_ok())
    })
}

/// The ore that can be spent without risking the next wages.
fn spare_ore(content: &Content, campaign: &Campaign) -> u64 {
    campaign
        .ore()
        .saturating_sub(campaign.company_stats(content).wages)
}

fn orders(orders: impl IntoIterator<Item = Order>) -> Vec<Command> {
    orders.into_iter().map(Command::Order).collect()
}

fn staff_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let company = campaign.company();
    let to = if company.party().len() < MAX_PARTY_SIZE {
        Assignment::Party
    } else {
        Assignment::Mission
    };
    let idle = company
        .people_where(|assignment| assignment != Assignment::Party && assignment != to)
        .into_iter()
        .map(|person| Order::Assign { person, to });
    let can_hire = company.people.len() < PEOPLE_WANTED
        && spare_ore(content, campaign) >= u64::from(company::recruit_price(campaign)) + 10;
    let home = campaign
        .held_planet_under_fleet(content)
        .filter(|_| can_hire);
    let best = home
        .into_iter()
        .flat_map(|planet| company::candidates(content, campaign, &planet))
        .max_by_key(|(_, person)| combat_rating(content, person));
    let forage = Order::MoveHand {
        from: CrewJob::Deckhands,
        to: CrewJob::Foragers,
    };
    orders(
        idle.chain(best.map(|(candidate, _)| Order::Recruit { candidate }))
            .chain([forage]),
    )
}

fn purchase_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let (company, spare) = (campaign.company(), spare_ore(content, campaign));
    let supplies =
        (company.supplies < 4 * company.people.len() as u64 + 2).then_some(Order::BuySupplies);
    let goods = content.battle.goods.iter().filter(|good| {
        let heals = good
            .action
            .does
            .iter()
            .any(|effect| matches!(effect, MoveEffect::Heal(_)));
        let (wanted, margin) = if heals { (3, 50) } else { (1, 130) };
        company.stock(&good.id) < wanted
            && good
                .price
                .is_some_and(|price| spare >= u64::from(price) + margin)
    });
    orders(
        supplies
            .into_iter()
            .chain(goods.map(|good| Order::Buy(good.id.clone()))),
    )
}

fn build_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let is_wanted = |structure: &&Structure| {
        let produces = structure
            .capabilities
            .iter()
            .any(|capability| matches!(capability, Capability::Produce { .. }));
        let is_first = structure.placement_mode == Placement::Ship
            || campaign
                .structures()
                .iter()
                .all(|built| built.structure != structure.id);
        let margin = if produces { 0 } else { 150 };
        campaign.saga().pursuit < TOO_LATE_TO_BUILD
            && (produces || is_first)
            && spare_ore(content, campaign) >= u64::from(structure.cost) + margin
    };
    content
        .structures
        .iter()
        .filter(is_wanted)
        .map(|structure| Command::Build {
            structure: structure.id.clone(),
            named: None,
        })
        .collect()
}

fn repair_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let company = campaign.company();
    let worn_out = company
        .roster()
        .filter(|_| spare_ore(content, campaign) > 10)
        .flat_map(|(person, owner)| {
            owner
                .gear
                .iter()
                .enumerate()
                .filter(|(_, gear)| gear.is_worn && gear.wear >= WORN_ENOUGH_TO_MEND)
                .map(move |(item, _)| Order::Repair { person, item })
        });
    orders(worn_out)
}

fn rest_commands(content: &Content, campaign: &Campaign) -> Vec<Command> {
    let [health, mana, fatigue] =
        [Pool::Health, Pool::Mana, Pool::Fatigue].map(|pool| pool_percent(content, campaign, pool));
    let healing = content.people.rites.iter().filter(|rite| {
        health < 70
            && matches!(
                rite.outcome,
                RiteEffect::Restore {
                    pool: Pool::Health,
                    ..
                }
            )
    });
    let mut healers = campaign.company().party();
    // Those who cast keep their mana for battle.
    healers.retain(|&id: &PersonId| {
        campaign
            .company()
            .person(id)
            .is_some_and(|person| !person.character.calling().is_caster())
    });
    let rites = healing.flat_map(|rite| {
        healers.iter().map(|&person| Order::Rite {
            person,
            rite: rite.id.clone(),
        })
    });
    let long = (health < 55 || mana < 35 || fatigue < 20).then_some(RestKind::Long);
    let short = (health < 85 || mana < 55 || fatigue < 20).then_some(RestKind::Short);
    orders(rites.chain(long.into_iter().chain(short).map(Order::Rest)))
}
