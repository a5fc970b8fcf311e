//! Checks that a loaded campaign keeps the invariants that the rules rely on, since a save can be
//! edited.

use std::collections::BTreeSet;

use kernel::text;
use kernel::text::Text;

use crate::common::motion::{Course, MotionState};
use crate::common::route::Route;
use crate::common::tables::{
    MAX_CAPTURE_POINTS, MAX_CONTRACTS, MAX_DANGER, MAX_FOES, MAX_HUNTERS, MAX_MODULES,
    MAX_PARTY_SIZE, MAX_PEOPLE, MAX_PEOPLE_EVER, OFFER_SIZE,
};
use crate::common::unbounded::is_within_limits;
use crate::person::creation::ATTRIBUTE_POINTS;
use crate::state::{
    Assignment, Battle, Campaign, Fighter, Item, MAX_FIGHTERS, MAX_ORE, MAX_RANK, Person, Reward,
};
use crate::worldgen::Chunk;

/// Describes the first broken invariant, or returns `None` if the campaign is sound.
pub(super) fn find_problem(campaign: &Campaign) -> Option<Text> {
    let company = campaign.company();
    let movers = [campaign.fleet(), campaign.player_motion()];
    let (saga, hunt, voyage) = (campaign.saga(), campaign.hunt(), campaign.voyage());
    let strongholds = saga.strongholds.iter().map(|&(_, chunk)| chunk);
    let places = strongholds
        .chain(saga.leads.iter().map(|lead| lead.planet))
        .chain(
            saga.sequels
                .iter()
                .filter_map(|sequel| Some(sequel.rendezvous.as_ref()?.planet)),
        )
        .chain(voyage.explored.iter().copied())
        .chain(campaign.landing().map(|landing| landing.chunk));
    let routes = hunt
        .hunters
        .iter()
        .map(|hunter| &hunter.route)
        .chain(campaign.route());
    let mut stops = routes
        .flat_map(Route::stops)
        .chain(hunt.last_seen)
        .chain(voyage.smoke);
    let checks = [
        (
            is_within_limits(campaign),
            text!("a number is out of range"),
        ),
        (campaign.ore() <= MAX_ORE, text!("there is too much ore")),
        (
            movers.into_iter().all(is_in_bounds)
                && stops.all(|stop| stop.position.is_in_bounds())
                && voyage.wake.iter().all(|point| point.is_in_bounds()),
            text!("the ship is beyond the sky"),
        ),
        (
            places.into_iter().all(Chunk::is_in_bounds),
            text!("a world is beyond the sky"),
        ),
        (
            hunt.hunters.len() <= MAX_HUNTERS
                && voyage.modules.len() <= MAX_MODULES
                && voyage.contracts.len() <= MAX_CONTRACTS,
            text!("there are too many hunters, modules or contracts"),
        ),
        (
            company.size() <= MAX_PEOPLE
                && company.people.len() <= MAX_PEOPLE_EVER
                && company.party().len() <= MAX_PARTY_SIZE,
            text!("there are too many people"),
        ),
        (
            company
                .people
                .iter()
                .all(|person| is_possible_person(campaign, person)),
            text!("someone is impossible"),
        ),
        (
            company
                .people
                .first()
                .is_none_or(|leader| leader.absence.is_none()),
            text!("the leader is missing"),
        ),
        (
            company.rewards.len() <= OFFER_SIZE
                && company.rewards.iter().all(|reward| match reward {
                    Reward::Gear(item) => is_possible_item(item),
                    Reward::Prize(_) => true,
                }),
            text!("the rewards are impossible"),
        ),
        (
            company.hold.iter().all(is_possible_item),
            text!("an item is impossible"),
        ),
        (
            campaign.visited_planets().values().all(|progress| {
                (1..=MAX_CAPTURE_POINTS as usize).contains(&progress.captured.len())
            }),
            text!("a world has an impossible number of points"),
        ),
        (
            campaign
                .battle()
                .is_none_or(|battle| is_playable(campaign, battle)),
            text!("the battle is impossible"),
        ),
    ];
    checks
        .into_iter()
        .find(|(is_valid, _)| !is_valid)
        .map(|(_, problem)| problem)
}

fn is_in_bounds(mover: MotionState) -> bool {
    let aim = match mover.course {
        Course::Hold => mover.position,
        Course::Toward(point) | Course::Heading(point) => point,
    };
    [mover.position, mover.velocity, aim]
        .iter()
        .all(|point| point.is_in_bounds())
}

fn is_possible_item(item: &Item) -> bool {
    item.wear <= Item::BROKEN
}

fn is_possible_person(campaign: &Campaign, person: &Person) -> bool {
    let clock = campaign.clock();
    person.character.spend.total() <= ATTRIBUTE_POINTS
        && (person.absence.is_none() || person.assignment == Assignment::Mission)
        && person.gear.iter().all(is_possible_item)
        && person.strain.values().all(|&strain| strain >= 0)
        && person.skills.values().all(|skill| {
            skill.lifts <= MAX_RANK
                && skill.last_trained_hour <= Some(clock.hours())
                && skill.last_breakthrough_day <= Some(clock.day())
        })
}

fn is_playable(campaign: &Campaign, battle: &Battle) -> bool {
    let party = Vec::from_iter(
        battle
            .fighters
            .iter()
            .filter_map(|fighter| fighter.person()),
    );
    let actor = battle.fighters.get(battle.actor.0);
    let places = BTreeSet::from_iter(battle.fighters.iter().map(Fighter::place));
    let features = BTreeSet::from_iter(battle.features.iter().map(|feature| feature.place));
    (1..=MAX_DANGER as u32).contains(&battle.danger)
        && places.len() == battle.fighters.len()
        && battle
            .fighters
            .iter()
            .filter_map(|fighter| fighter.last_struck_by)
            .all(|id| id.0 < battle.fighters.len())
        && features.len() == battle.features.len()
        && party.len() <= MAX_FIGHTERS - MAX_FOES
        && battle.fighters.len() - party.len() <= MAX_FOES
        && party
            .iter()
            .all(|&id| campaign.company().person(id).is_some())
        && actor.is_some_and(|actor| battle.ending.is_some() || !actor.is_foe())
}
