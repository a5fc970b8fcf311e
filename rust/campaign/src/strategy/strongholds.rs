//! The main quest. Leads and clues reveal the Margrave's strongholds, and taking them all wins.

use super::{contracts, leads, pursuit};
use crate::common::motion::Point;
use crate::common::streams::Stream;
use crate::common::tables::CampaignEnding;
use crate::content::{Content, HuntPower, StrongholdDef};
use crate::state::{Campaign, ChronicleEntry, CommandContext, Event, Job, SagaEvent};
use crate::worldgen::{Chunk, Planet, PlanetId};

/// The clues that each conquered planet gives.
pub(crate) const CLUES_PER_CONQUEST: u64 = 20;
/// How much the pursuit falls when a stronghold is taken.
pub(crate) const PURSUIT_SETBACK: i64 = 8;
/// How many chunks from its anchor a stronghold's world is looked for, at first and at most.
const SEARCH_REACHES: [i64; 2] = [2, 12];
/// The angle between one lieutenant and the next, in twenty-fourths of a circle.
const SPREAD: i64 = 7;

pub(crate) fn add_clues(context: &mut CommandContext, clues: u64) {
    context.emit(Event::CluesFound(clues));
    advance(context);
}

/// Reveals any stronghold that there are enough clues for, or wins the campaign if none is left.
/// Switching a mod can cause either.
pub(crate) fn advance(context: &mut CommandContext) {
    let content = context.content;
    if context.campaign().leader().is_none() {
        return;
    }
    if is_over(content, context.campaign()) && context.campaign().saga().fate.is_none() {
        return context.emit_saga(SagaEvent::Ended(CampaignEnding::Victory));
    }
    while let Some((stronghold, clues)) = next_to_find(content, context.campaign())
        && context.campaign().company().clues >= clues.into()
        && reveal(context, stronghold)
    {}
    leads::renew(context);
}

pub(crate) fn conquered(context: &mut CommandContext, planet: &PlanetId, name: String) {
    let (content, campaign, chunk) = (context.content, context.campaign(), planet.chunk());
    if campaign.leader().is_none() || campaign.saga().fate.is_some() {
        return;
    }
    let lead = campaign
        .saga()
        .leads
        .iter()
        .find(|lead| Some(lead.planet) == chunk);
    let traced =
        lead.and_then(|lead| hidden(content, campaign).find(|hidden| hidden.id == lead.stronghold));
    match chunk.and_then(|chunk| campaign.saga().stronghold_at(content, chunk)) {
        Some(stronghold) => {
            context.add_to_chronicle(ChronicleEntry::Stormed {
                stronghold: stronghold.id.clone(),
                planet: name,
            });
            if is_over(content, context.campaign()) {
                return context.emit_saga(SagaEvent::Ended(CampaignEnding::Victory));
            }
            pursuit::add_pursuit(context, -PURSUIT_SETBACK);
        }
        None => context.add_to_chronicle(ChronicleEntry::Conquered(name)),
    }
    chunk
        .into_iter()
        .for_each(|chunk| contracts::fulfil(context, Job::Liberate(chunk)));
    traced
        .into_iter()
        .for_each(|stronghold| _ = reveal(context, stronghold));
    add_clues(context, CLUES_PER_CONQUEST);
}

/// Whether a stronghold has fallen, and none is left to find or to take.
pub fn is_over(content: &Content, campaign: &Campaign) -> bool {
    campaign.strongholds_fallen() > 0 && standing(content, campaign).next().is_none()
}

/// Lists the strongholds that have not fallen, whether or not they are found.
pub fn standing<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> impl Iterator<Item = &'a StrongholdDef> {
    let has_fallen = |stronghold: &StrongholdDef| {
        found_at(campaign, stronghold)
            .is_some_and(|chunk| campaign.is_conquered(&chunk.planet_id()))
    };
    content
        .saga
        .strongholds
        .iter()
        .filter(move |stronghold| !has_fallen(stronghold))
}

/// Lists the strongholds that are not found yet.
pub fn hidden<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> impl Iterator<Item = &'a StrongholdDef> {
    let all = content.saga.strongholds.iter();
    all.filter(|stronghold| found_at(campaign, stronghold).is_none())
}

/// Lists the strongholds that are found but not yet taken, each with its world.
pub fn targets<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Vec<(&'a StrongholdDef, Planet<'a>)> {
    let with_world = |stronghold| {
        Some((
            stronghold,
            campaign
                .sky(content)
                .planet(found_at(campaign, stronghold)?)?,
        ))
    };
    standing(content, campaign).filter_map(with_world).collect()
}

/// Returns the stronghold that clues would find next, with how many that takes in all. It is `None`
/// if clues can find none now.
pub fn next_to_find<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Option<(&'a StrongholdDef, u32)> {
    let (all, next) = (&content.saga.strongholds, hidden(content, campaign).next()?);
    let is_first_standing = standing(content, campaign).next()?.id == next.id;
    let found = all.len() - hidden(content, campaign).count();
    (next.is_lieutenant || is_first_standing).then(|| (next, all[found].clues))
}

/// Whether a stronghold that still stands gives the hunt this power.
pub fn has_power(content: &Content, campaign: &Campaign, power: HuntPower) -> bool {
    let mut givers = content
        .saga
        .strongholds
        .iter()
        .filter(|stronghold| stronghold.power == Some(power));
    givers.any(|stronghold| {
        found_at(campaign, stronghold)
            .is_none_or(|chunk| !campaign.is_conquered(&chunk.planet_id()))
    })
}

/// Lists where the lieutenants who still stand are, and any other stronghold that is found.
pub(super) fn standing_positions(content: &Content, campaign: &Campaign) -> Vec<Point> {
    let world = |stronghold: &StrongholdDef| match found_at(campaign, stronghold) {
        Some(chunk) => campaign.sky(content).planet(chunk),
        None => stronghold
            .is_lieutenant
            .then(|| hiding_place(content, campaign, stronghold))?,
    };
    standing(content, campaign)
        .filter_map(world)
        .map(|planet| planet.position)
        .collect()
}

/// Returns about where a hidden stronghold is. The lieutenants stand around the start, and any other
/// lies outward from the fleet.
pub(super) fn anchor(content: &Content, campaign: &Campaign, stronghold: &StrongholdDef) -> Point {
    let distance = Chunk::distance_of_danger(stronghold.danger.into());
    let fleet = campaign.fleet().position;
    if !stronghold.is_lieutenant && fleet != Point::ZERO {
        return fleet.with_length(distance);
    }
    let before = content
        .saga
        .strongholds
        .iter()
        .take_while(|other| other.id != stronghold.id);
    let first = Stream::Leads.number_at(campaign.world_seed(), [0, 0]) % 24;
    Point::at_angle(first as i64 + SPREAD * before.count() as i64, distance)
}

fn found_at(campaign: &Campaign, stronghold: &StrongholdDef) -> Option<Chunk> {
    let mut found = campaign.saga().strongholds.iter();
    found
        .find(|(id, _)| *id == stronghold.id)
        .map(|&(_, chunk)| chunk)
}

/// Returns the world that a hidden stronghold is on: the nearest to its anchor of the right danger
/// that is neither visited nor laid out by hand. It is `None` if the content has no kinds of planet.
fn hiding_place<'a>(
    content: &'a Content,
    campaign: &Campaign,
    stronghold: &StrongholdDef,
) -> Option<Planet<'a>> {
    let (anchor, saga) = (anchor(content, campaign, stronghold), campaign.saga());
    let is_free = |&chunk: &Chunk| {
        campaign.planet_progress(&chunk.planet_id()).is_none()
            && saga.strongholds.iter().all(|&(_, taken)| taken != chunk)
            && saga.leads.iter().all(|lead| lead.planet != chunk)
    };
    let misfit = |planet: &Planet| {
        (
            planet.danger.abs_diff(stronghold.danger.into()),
            planet.position.distance(anchor),
        )
    };
    SEARCH_REACHES.into_iter().find_map(|reach| {
        let near = Chunk::containing(anchor).around(reach).filter(is_free);
        near.filter_map(|chunk| campaign.sky(content).planet(chunk))
            .filter(|planet| planet.layout.is_none())
            .min_by_key(misfit)
    })
}

/// Returns whether there was a world to find it on.
fn reveal(context: &mut CommandContext, stronghold: &StrongholdDef) -> bool {
    let Some(planet) = hiding_place(context.content, context.campaign(), stronghold) else {
        return false;
    };
    context.chart(&planet);
    context.emit_saga(SagaEvent::Revealed(stronghold.id.clone(), planet.chunk));
    context.add_to_chronicle(ChronicleEntry::Found {
        stronghold: stronghold.id.clone(),
        planet: planet.name,
    });
    true
}
