//! The main quest. Clues reveal the Margrave's strongholds one at a time, and taking the last wins.

use super::pursuit;
use crate::common::tables::{CampaignEnding, MAX_DANGER};
use crate::content::{Content, StrongholdDef};
use crate::state::{Campaign, ChronicleEntry, CommandContext, Event, SagaEvent};
use crate::worldgen::{Chunk, Planet, PlanetId};

/// The clues that each conquered planet gives.
pub(crate) const CLUES_PER_CONQUEST: u64 = 20;
/// How much the pursuit falls when a stronghold is taken.
pub(crate) const PURSUIT_SETBACK: i64 = 8;
const MAX_CANDIDATE_WORLDS: usize = 1000;

pub(crate) fn add_clues(context: &mut CommandContext, clues: u64) {
    context.emit(Event::CluesFound(clues));
    advance(context);
}

/// Reveals the next stronghold if there are enough clues, or wins the campaign if none is left.
/// Switching a mod can cause either.
pub(crate) fn advance(context: &mut CommandContext) {
    if context.campaign().leader().is_none() {
        return;
    }
    if is_over(context.content, context.campaign()) && context.campaign().saga().fate.is_none() {
        return context.emit_saga(SagaEvent::Ended(CampaignEnding::Victory));
    }
    while let Some((stronghold, planet)) = next_revealed(context.content, context.campaign()) {
        context.chart(&planet);
        context.emit_saga(SagaEvent::Revealed(stronghold.id.clone(), planet.chunk));
        context.add_to_chronicle(ChronicleEntry::Found {
            stronghold: stronghold.id.clone(),
            planet: planet.name,
        });
    }
}

pub(crate) fn conquered(context: &mut CommandContext, planet: &PlanetId, name: String) {
    if context.campaign().leader().is_none() || context.campaign().saga().fate.is_some() {
        return;
    }
    match planet.chunk().and_then(|chunk| {
        context
            .campaign()
            .saga()
            .stronghold_at(context.content, chunk)
    }) {
        Some(stronghold) => {
            context.add_to_chronicle(ChronicleEntry::Stormed {
                stronghold: stronghold.id.clone(),
                planet: name,
            });
            if is_over(context.content, context.campaign()) {
                return context.emit_saga(SagaEvent::Ended(CampaignEnding::Victory));
            }
            pursuit::add_pursuit(context, -PURSUIT_SETBACK);
        }
        None => context.add_to_chronicle(ChronicleEntry::Conquered(name)),
    }
    add_clues(context, CLUES_PER_CONQUEST);
}

/// Whether a stronghold has fallen, and none is left to find or to take.
pub fn is_over(content: &Content, campaign: &Campaign) -> bool {
    let mut found = campaign.saga().strongholds.iter();
    found.any(|(_, chunk)| campaign.is_conquered(&chunk.planet_id()))
        && next_to_find(content, campaign).is_none()
        && current_target(content, campaign).is_none()
}

/// Returns the first stronghold that is not yet revealed, or `None` if all are.
pub fn next_to_find<'a>(content: &'a Content, campaign: &Campaign) -> Option<&'a StrongholdDef> {
    content.saga.strongholds.iter().find(|stronghold| {
        campaign
            .saga()
            .strongholds
            .iter()
            .all(|(id, _)| *id != stronghold.id)
    })
}

/// Returns the stronghold that is revealed but not yet taken, or `None` if there is none.
pub fn current_target<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Option<(&'a StrongholdDef, Planet<'a>)> {
    let mut untaken = campaign
        .saga()
        .strongholds
        .iter()
        .filter(|(_, chunk)| !campaign.is_conquered(&chunk.planet_id()));
    untaken.find_map(|&(_, chunk)| {
        campaign
            .saga()
            .stronghold_at(content, chunk)
            .zip(campaign.sky(content).planet(chunk))
    })
}

/// Returns the stronghold to reveal now, if any, with the nearest unvisited planet of its danger.
/// The one before it must have fallen.
fn next_revealed<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Option<(&'a StrongholdDef, Planet<'a>)> {
    let stronghold = next_to_find(content, campaign).filter(|stronghold| {
        campaign.company().clues >= stronghold.clues.into()
            && current_target(content, campaign).is_none()
    })?;
    let is_free = |chunk: &Chunk| {
        let mut found = campaign.saga().strongholds.iter();
        campaign.planet_progress(&chunk.planet_id()).is_none()
            && found.all(|(_, taken)| taken != chunk)
    };
    let nearest_at = |danger| {
        let mut chunks = Chunk::with_danger(danger);
        let fleet = campaign.fleet().position;
        // Far out there are many thousands, and making a planet is slow.
        if chunks.len() > MAX_CANDIDATE_WORLDS {
            chunks.sort_by_cached_key(|chunk| chunk.corner().distance(fleet));
            chunks.truncate(MAX_CANDIDATE_WORLDS);
        }
        let planets = chunks
            .into_iter()
            .filter(is_free)
            .filter_map(|chunk| campaign.sky(content).planet(chunk));
        planets.min_by_key(|planet| planet.position.distance(fleet))
    };
    let mut dangers = u32::from(stronghold.danger)..=MAX_DANGER as u32;
    // With no kind of planet that may stand anywhere, there is nothing to find.
    campaign.sky(content).planet(Chunk::START)?;
    Some((stronghold, dangers.find_map(nearest_at)?))
}
