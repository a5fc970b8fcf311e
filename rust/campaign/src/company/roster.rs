//! Who is in the company, and what each of them does.

use super::plan::{Desk, Plan, Planned};
use crate::common::refusal::{Objection, require};
use crate::common::streams::Stream;
use crate::common::tables::{Job, MOST_HANDS, MOST_IN_PARTY, MOST_OF_A_GOOD, MOST_PEOPLE};
use crate::content::{Capability, Catalogue, Content, Origin};
use crate::person::creation::{construct, random_draft};
use crate::state::{Assignment, Campaign, Change, Event, Person, PersonId};
use crate::strategy::Works;
use crate::worldgen::Planet;

pub const HAND_PRICE: u32 = 15;
pub const SUPPLY_LOT: u32 = 5;
pub const SUPPLY_PRICE: u32 = 10;
const CANDIDATES: usize = 2;

/// The people on a planet who would still join, each with their number there. They are made by
/// the same rules as the leader.
pub fn candidates(content: &Content, campaign: &Campaign, planet: &Planet) -> Vec<(usize, Person)> {
    let mut dice =
        Stream::Recruits.dice_at(campaign.world_seed(), &[planet.chunk.x, planet.chunk.y]);
    let seeds = [(); CANDIDATES].map(|()| i64::from(dice.roll(u32::MAX)));
    let has_joined = |seed| {
        campaign
            .company()
            .people
            .iter()
            .any(|person| person.character.seed() == seed)
    };
    let person = |(number, seed)| Some((number, stranger(content, campaign, seed)?));
    seeds
        .into_iter()
        .enumerate()
        .filter(|&(_, seed)| !has_joined(seed))
        .filter_map(person)
        .collect()
}

/// Someone who might join. They go down with the party if there is room in it.
pub(crate) fn stranger(content: &Content, campaign: &Campaign, seed: i64) -> Option<Person> {
    let anyone = Origin::default();
    let character = construct(&anyone, random_draft(content, &anyone, seed).choices()).ok()?;
    let has_room = campaign.company().party().len() < MOST_IN_PARTY && campaign.landing().is_none();
    Some(Person::new(
        content,
        character,
        if has_room {
            Assignment::Party
        } else {
            Assignment::Core
        },
        campaign.clock().day(),
    ))
}

/// Each new berth is dearer than the last.
pub fn recruit_price(campaign: &Campaign) -> u32 {
    20 + 15 * campaign.company().people.len() as u32
}

pub fn recruit<'a>(desk: Desk, candidate: usize) -> Planned<'a> {
    let waiting = candidates(desk.content, desk.campaign, &market(desk)?);
    let (_, person) = waiting
        .into_iter()
        .find(|&(number, _)| number == candidate)
        .ok_or(Objection::NoCandidate)?;
    require(
        desk.campaign.company().people.len() < MOST_PEOPLE,
        Objection::CompanyFull,
    )?;
    Ok(Plan::of([Event::Recruited(Box::new(person))]).costing(recruit_price(desk.campaign)))
}

pub fn hire_hand<'a>(desk: Desk, job: Job) -> Planned<'a> {
    market(desk)?;
    let company = desk.campaign.company();
    require(company.all_hands() < MOST_HANDS, Objection::CrewFull)?;
    Ok(Plan::of([Event::HandsSet(job, company.hands(job) + 1)]).costing(HAND_PRICE))
}

pub fn move_hand<'a>(desk: Desk, from: Job, to: Job) -> Planned<'a> {
    let company = desk.campaign.company();
    let left = company
        .hands(from)
        .checked_sub(1)
        .ok_or(Objection::NoHands(from))?;
    require(from != to, Objection::AlreadyAssigned)?;
    Ok(Plan::of([
        Event::HandsSet(from, left),
        Event::HandsSet(to, company.hands(to) + 1),
    ]))
}

pub fn buy_supplies<'a>(desk: Desk) -> Planned<'a> {
    market(desk)?;
    Ok(Plan::of([Event::SuppliesSet(
        desk.campaign.company().supplies + u64::from(SUPPLY_LOT),
    )])
    .costing(SUPPLY_PRICE))
}

pub fn buy<'a>(desk: Desk, id: &str) -> Planned<'a> {
    market(desk)?;
    let good = desk
        .content
        .battle
        .goods
        .by_id(id)
        .ok_or_else(|| Objection::Unknown(id.to_owned()))?;
    let price = good.price.ok_or(Objection::NotForSale)?;
    let stock = desk.campaign.company().stock(id);
    require(stock < MOST_OF_A_GOOD, Objection::StockFull)?;
    Ok(Plan::of([Event::GoodsSet(good.id.clone(), stock + 1)]).costing(price.into()))
}

pub fn assign<'a>(desk: Desk, id: PersonId, to: Assignment) -> Planned<'a> {
    let (person, campaign) = (desk.person(id)?, desk.campaign);
    let company = campaign.company();
    require(person.assignment != to, Objection::AlreadyAssigned)?;
    if id == PersonId::LEADER {
        require(to.is_aboard(), Objection::LeaderStaysAboard)?;
    } else if [person.assignment, to].contains(&Assignment::Party) {
        require(campaign.landing().is_none(), Objection::PartyIsDown)?;
        require(
            to != Assignment::Party || company.party().len() < MOST_IN_PARTY,
            Objection::PartyFull,
        )?;
    }
    if let Some(chunk) = to.planet() {
        let works = Works::of(desk.content, campaign).capabilities_at(Some(chunk));
        let produces = works
            .iter()
            .any(|it| matches!(it, Capability::Produce { .. }));
        require(produces || to != Assignment::Site(chunk), Objection::NoSite)?;
        require(
            campaign.is_conquered(&chunk.planet_id()),
            Objection::NotHeld,
        )?;
        if let Some(other) = company.people.iter().find(|other| other.assignment == to) {
            return Err(Objection::PostTaken(other.character.name().to_owned()));
        }
    }
    Ok(Plan::changing(id, [Change::Assigned(to)]))
}

fn market<'a>(desk: Desk<'a, '_>) -> Result<Planet<'a>, Objection> {
    desk.campaign
        .held_planet_under_fleet(desk.content)
        .ok_or(Objection::NoMarket)
}
