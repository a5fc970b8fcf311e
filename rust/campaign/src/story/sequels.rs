//! Schedules the events that follow others, puts some on the map, and begins them.

use super::facts::Facts;
use super::{casting, director};
use crate::common::motion::LEAGUE;
use crate::common::streams::Stream;
use crate::common::tables::MAX_SEQUELS;
use crate::content::{Catalogue, Content, Delayed, EventDef, Placed, RoleDef, StoryEventId};
use crate::state::{
    Absence, Campaign, Cast, ChronicleEntry, CommandContext, Occasion, PersonId, Rendezvous,
    SagaEvent, Sequel, VoyageEvent,
};
use crate::strategy::strongholds;
use crate::worldgen::{Chunk, Planet};

const SEARCH_REACH: i64 = 3;
/// Each world's distance counts as up to this much more, so that a sequel is not always on the way.
const SCATTER: i64 = 2 * LEAGUE;

/// Lists the sequels that wait on the map now, each with its event and its place.
pub fn waiting<'a, 'state>(
    content: &'a Content,
    campaign: &'state Campaign,
) -> impl Iterator<Item = (&'a EventDef, &'state Rendezvous)> {
    campaign.saga().sequels.iter().filter_map(|sequel| {
        let place = sequel.rendezvous.as_ref();
        Some((
            content.saga.events.by_id(&sequel.event)?,
            place.filter(|place| campaign.clock().ticks() < place.until)?,
        ))
    })
}

pub(super) fn schedule(context: &mut CommandContext, delayed: &Delayed, cast: Cast) {
    let campaign = context.campaign();
    let is_direct = delayed.after == 0 && campaign.saga().encounter.is_some();
    let sequel = Sequel {
        event: delayed.event.clone(),
        cast,
        due: (!is_direct).then(|| campaign.clock().tick_in(delayed.after.into())),
        rendezvous: None,
    };
    add(context, sequel);
}

/// Puts an event on a world nearby, and that world on the chart.
pub(super) fn place(
    context: &mut CommandContext,
    placed: &Placed,
    cast: Cast,
    captive: Option<PersonId>,
) {
    let campaign = context.campaign();
    let until = campaign.clock().tick_in(placed.within.into());
    let Some(planet) = world_for_a_sequel(context.content, campaign) else {
        return;
    };
    context.chart(&planet);
    context.emit_voyage(VoyageEvent::Explored(vec![planet.chunk]));
    let sequel = Sequel {
        event: placed.event.clone(),
        cast,
        due: Some(0),
        rendezvous: Some(Rendezvous {
            planet: planet.chunk,
            until,
            lapse: placed.lapse.clone(),
            captive,
        }),
    };
    add(context, sequel);
}

/// Begins the oldest sequel that `is_wanted` and that can happen. Returns whether there was one.
pub(super) fn begin_one(
    context: &mut CommandContext,
    occasion: &Occasion,
    is_wanted: impl Fn(&Sequel, &EventDef) -> bool,
) -> bool {
    drop_orphans(context);
    let (content, campaign) = (context.content, context.campaign());
    let ready = campaign
        .saga()
        .sequels
        .iter()
        .enumerate()
        .find_map(|(index, sequel)| {
            let event = content.saga.events.by_id(&sequel.event);
            let event = event.filter(|event| is_wanted(sequel, event))?;
            Some((
                index,
                event,
                cast_for(context, occasion, event, &sequel.cast)?,
            ))
        });
    let Some((index, event, cast)) = ready else {
        return false;
    };
    context.emit_saga(SagaEvent::Unscheduled(index));
    director::begin(context, occasion, event, cast);
    true
}

/// Takes the sequels whose time is up off the map, until one has an event for that. Returns whether
/// one did.
pub(super) fn let_one_lapse(context: &mut CommandContext, occasion: &Occasion) -> bool {
    let content = context.content;
    while let Some((index, sequel, place)) = first_expired(content, context.campaign()) {
        context.emit_saga(SagaEvent::Unscheduled(index));
        let lapse = place.lapse.and_then(|id| content.saga.events.by_id(&id));
        let cast = lapse.and_then(|event| cast_for(context, occasion, event, &sequel.cast));
        if let Some((event, cast)) = lapse.zip(cast) {
            director::begin(context, occasion, event, cast);
            return true;
        }
        note_missed(context, sequel.event, place.planet);
    }
    false
}

fn first_expired(content: &Content, campaign: &Campaign) -> Option<(usize, Sequel, Rendezvous)> {
    let mut sequels = campaign.saga().sequels.iter().enumerate();
    sequels.find_map(|(index, sequel)| {
        // One whose mod is off is kept for when it is back.
        content.saga.events.by_id(&sequel.event)?;
        let place = sequel.rendezvous.as_ref();
        let place = place.filter(|place| place.until <= campaign.clock().ticks())?;
        Some((index, sequel.clone(), place.clone()))
    })
}

fn note_missed(context: &mut CommandContext, event: StoryEventId, chunk: Chunk) {
    if let Some(planet) = context.campaign().sky(context.content).planet(chunk) {
        context.add_to_chronicle(ChronicleEntry::Missed {
            event,
            planet: planet.name,
        });
    }
}

/// There is always room for a prison, or its captive could never be reached.
fn add(context: &mut CommandContext, sequel: Sequel) {
    if captive_of(&sequel).is_some() || context.campaign().saga().sequels.len() < MAX_SEQUELS {
        context.emit_saga(SagaEvent::Scheduled(sequel.into()));
    }
}

fn cast_for(
    context: &CommandContext,
    occasion: &Occasion,
    event: &EventDef,
    inherited: &Cast,
) -> Option<Cast> {
    let facts = Facts {
        content: context.content,
        campaign: context.campaign(),
        occasion: Some(occasion),
    };
    let rotation = facts.campaign.clock().ticks() as usize;
    casting::fill(facts, occasion, event, inherited, rotation)
        .filter(|_| facts.allow(&event.when, &event.unless))
}

/// Drops the sequels about someone who has gone for good, and the prisons that hold nobody. A
/// captive's story waits for them.
pub(super) fn drop_orphans(context: &mut CommandContext) {
    let content = context.content;
    drop_where(context, |campaign, sequel| {
        let is_free = |id| {
            let person = campaign.company().person(id);
            person.is_none_or(|person| person.absence != Some(Absence::Captive))
        };
        let is_lost = |role: &RoleDef| {
            let id = sequel.cast.get(&role.id).copied();
            let person = id.and_then(|id| Some((id, campaign.company().person(id)?)));
            person.is_some_and(|(id, person)| {
                person.has_gone_for_good() && !role.who.admits(id, person)
            })
        };
        let event = content.saga.events.by_id(&sequel.event);
        captive_of(sequel).is_some_and(is_free)
            || event.is_some_and(|event| event.roles.iter().any(is_lost))
    });
}

pub(super) fn drop_where(
    context: &mut CommandContext,
    is_dropped: impl Fn(&Campaign, &Sequel) -> bool,
) {
    let campaign = context.campaign();
    let sequels = campaign.saga().sequels.iter().enumerate().rev();
    let dropped = sequels.filter(|(_, sequel)| is_dropped(campaign, sequel));
    for index in Vec::from_iter(dropped.map(|(index, _)| index)) {
        context.emit_saga(SagaEvent::Unscheduled(index));
    }
}

fn captive_of(sequel: &Sequel) -> Option<PersonId> {
    sequel.rendezvous.as_ref()?.captive
}

/// Picks a world other than the one below, not far off the way to where the hunt leads next.
fn world_for_a_sequel<'a>(content: &'a Content, campaign: &Campaign) -> Option<Planet<'a>> {
    let (fleet, saga, sky) = (
        campaign.fleet().position,
        campaign.saga(),
        campaign.sky(content),
    );
    let below = campaign
        .planet_under_fleet(content)
        .map(|planet| planet.chunk);
    let goals = strongholds::targets(content, campaign)
        .into_iter()
        .map(|(_, planet)| planet);
    let goals = goals.chain(saga.leads.iter().filter_map(|lead| sky.planet(lead.planet)));
    let toward = goals
        .map(|planet| planet.position)
        .min_by_key(|goal| goal.distance(fleet));
    let is_free = |&chunk: &Chunk| {
        Some(chunk) != below
            && saga.stronghold_at(content, chunk).is_none()
            && waiting(content, campaign).all(|(_, place)| place.planet != chunk)
    };
    let cost = |planet: &Planet| {
        let key = [
            planet.chunk.x ^ campaign.clock().ticks() as i64,
            planet.chunk.y,
        ];
        let scatter = Stream::Sequels.number_at(campaign.world_seed(), key) % SCATTER as u64;
        planet.position.distance(fleet)
            + toward.map_or(0, |goal| planet.position.distance(goal))
            + scatter as i64
    };
    let near = Chunk::containing(fleet)
        .around(SEARCH_REACH)
        .filter(is_free);
    near.filter_map(|chunk| sky.planet(chunk)).min_by_key(cost)
}
