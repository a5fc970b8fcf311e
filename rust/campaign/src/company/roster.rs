//! The orders that recruit, hire and assign.

use super::plan::{OrderContext, OrderPlan, PlanResult};
use crate::common::refusal::{OrderRefusal, require};
use crate::common::streams::Stream;
use crate::common::tables::{CrewJob, MAX_HANDS, MAX_PARTY_SIZE};
use crate::content::{Capability, Catalogue, Content, Origin, SUBJECT_ROLE};
use crate::person::creation::{construct, random_draft};
use crate::state::{
    Assignment, Campaign, Character, ChronicleEntry, CommandContext, Deed, Event, Person,
    PersonEvent, PersonId, SagaEvent, Sequel,
};
use crate::strategy::StructureEffects;
use crate::worldgen::Chunk;

/// The ore that it costs to hire one hand.
pub(crate) const HAND_PRICE: u32 = 15;
const CANDIDATES: usize = 2;
/// How long a recruit is aboard before they speak of what they want.
const HOURS_BEFORE_A_WANT: u32 = 10;

/// Lists the people on a planet who can still be recruited, each with the number that
/// `Order::Recruit` takes.
pub(crate) fn candidates(
    content: &Content,
    campaign: &Campaign,
    world: Chunk,
) -> Vec<(usize, Person)> {
    let mut dice = Stream::Recruits.dice_at(campaign.world_seed(), &[world.x, world.y]);
    let seeds = [(); CANDIDATES].map(|()| i64::from(dice.roll(u32::MAX)));
    let has_joined = |seed| {
        campaign
            .company()
            .people
            .iter()
            .any(|person| person.character.seed() == seed)
    };
    let person = |(number, seed)| Some((number, generate_recruit(content, campaign, seed)?));
    seeds
        .into_iter()
        .enumerate()
        .filter(|&(_, seed)| !has_joined(seed))
        .filter_map(person)
        .collect()
}

/// Makes a random recruit, who wants something that nobody in the company does.
pub(crate) fn generate_recruit(
    content: &Content,
    campaign: &Campaign,
    seed: i64,
) -> Option<Person> {
    let anyone = Origin::default();
    let mut character = construct(
        content,
        &anyone,
        random_draft(content, &anyone, seed).choices(),
    )
    .ok()?;
    character.name = distinct_name(content, campaign, &character);
    let (wants, people) = (&content.people.wants, &campaign.company().people);
    // The whole list is shuffled, so that someone else's joining seldom changes a candidate's want.
    let mut wants = Stream::Wants
        .dice(seed)
        .deal(wants, wants.len())
        .into_iter();
    let want = wants.find(|want| {
        people
            .iter()
            .all(|other| other.want.as_ref() != Some(&want.id))
    });
    Some(Person {
        want: want.map(|want| want.id.clone()),
        ..Person::new(
            content,
            character,
            post_for_a_newcomer(campaign),
            campaign.clock().day(),
        )
    })
}

/// Returns a recruit's name, with another given name if someone has theirs. Stories use only that.
fn distinct_name(content: &Content, campaign: &Campaign, character: &Character) -> String {
    let given_of = |name: &str| {
        name.split_whitespace()
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let taken = Vec::from_iter(
        campaign
            .company()
            .people
            .iter()
            .map(|person| given_of(person.character.name())),
    );
    let own = given_of(character.name());
    let names = &character.race_in(content).names.given;
    let mut from_own = names.iter().skip_while(|name| **name != own).chain(names);
    let free = from_own.find(|name| !taken.contains(name));
    character.name().replacen(&own, free.unwrap_or(&own), 1)
}

/// Returns the party if it is aboard and has room, and otherwise the ship's core.
pub(crate) fn post_for_a_newcomer(campaign: &Campaign) -> Assignment {
    if campaign.company().party().len() < MAX_PARTY_SIZE && campaign.landing().is_none() {
        Assignment::Party
    } else {
        Assignment::Core
    }
}

/// Adds someone to the company, and starts the story of what they want.
pub(crate) fn welcome(context: &mut CommandContext, person: Person) {
    let id = PersonId(context.campaign().company().people.len());
    let want = person.want.as_ref();
    let want = want.and_then(|want| context.content.people.wants.by_id(want));
    context.emit(Event::Recruited(person.into()));
    context.add_to_chronicle(ChronicleEntry::Joined(id));
    if let Some(want) = want {
        let sequel = Sequel {
            event: want.begins.clone(),
            cast: [(SUBJECT_ROLE.into(), id)].into(),
            due: Some(context.campaign().clock().tick_in(HOURS_BEFORE_A_WANT)),
            rendezvous: None,
        };
        context.emit_saga(SagaEvent::Scheduled(sequel.into()));
    }
}

/// Returns the ore that the next recruit costs. It rises with the size of the company.
pub(crate) fn recruit_price(campaign: &Campaign) -> u32 {
    20 + 15 * campaign.company().size() as u32
}

pub(crate) fn recruit<'a>(context: OrderContext, candidate: usize) -> PlanResult<'a> {
    let port = context.port()?;
    require(!port.is_trader, OrderRefusal::NoCandidate)?;
    let waiting = candidates(context.content, context.campaign, port.chunk);
    let (_, person) = waiting
        .into_iter()
        .find(|&(number, _)| number == candidate)
        .ok_or(OrderRefusal::NoCandidate)?;
    require(
        context.campaign.company().has_a_berth(),
        OrderRefusal::CompanyFull,
    )?;
    Ok(OrderPlan::default()
        .then(|context| welcome(context, person))
        .with_cost(recruit_price(context.campaign)))
}

pub(crate) fn hire_hand<'a>(context: OrderContext, job: CrewJob) -> PlanResult<'a> {
    context.port()?;
    let company = context.campaign.company();
    require(company.all_hands() < MAX_HANDS, OrderRefusal::CrewFull)?;
    Ok(OrderPlan::of([Event::HandsSet(job, company.hands(job) + 1)]).with_cost(HAND_PRICE))
}

pub(crate) fn move_hand<'a>(context: OrderContext, from: CrewJob, to: CrewJob) -> PlanResult<'a> {
    let company = context.campaign.company();
    let left = company
        .hands(from)
        .checked_sub(1)
        .ok_or(OrderRefusal::NoHands(from))?;
    require(from != to, OrderRefusal::AlreadyAssigned)?;
    Ok(OrderPlan::of([
        Event::HandsSet(from, left),
        Event::HandsSet(to, company.hands(to) + 1),
    ]))
}

pub(crate) fn assign<'a>(context: OrderContext, id: PersonId, to: Assignment) -> PlanResult<'a> {
    let (person, campaign) = (context.person(id)?, context.campaign);
    let company = campaign.company();
    require(person.assignment != to, OrderRefusal::AlreadyAssigned)?;
    if id == PersonId::LEADER {
        require(to.is_aboard(), OrderRefusal::LeaderStaysAboard)?;
    } else if [person.assignment, to].contains(&Assignment::Party) {
        require(campaign.landing().is_none(), OrderRefusal::PartyIsDown)?;
        require(
            to != Assignment::Party || company.party().len() < MAX_PARTY_SIZE,
            OrderRefusal::PartyFull,
        )?;
    }
    if let Some(chunk) = to.planet() {
        let capabilities =
            StructureEffects::of(context.content, campaign).capabilities_at(Some(chunk));
        let produces = capabilities
            .iter()
            .any(|capability| matches!(capability, Capability::Produce { .. }));
        require(
            produces || to != Assignment::Site(chunk),
            OrderRefusal::NoSite,
        )?;
        require(
            campaign.is_conquered(&chunk.planet_id())
                && !campaign.voyage().has_done(chunk, Deed::GivenUp),
            OrderRefusal::NotHeld,
        )?;
        if let Some(other) = company.people.iter().find(|other| other.assignment == to) {
            return Err(OrderRefusal::PostTaken(other.character.name().to_owned()));
        }
    }
    Ok(OrderPlan::for_person(id, [PersonEvent::Assigned(to)]))
}
