//! Finding the Margrave: conquest and clue work reveal his strongholds, one after another.

use super::pursuit;
use crate::common::tables::{Fate, HIGHEST_DANGER};
use crate::content::{Content, StrongholdDef};
use crate::state::{Annal, Campaign, Event, Turn, Twist};
use crate::worldgen::{Chunk, Planet, PlanetId};

pub const CLUES_PER_CONQUEST: u64 = 20;
/// What losing a lieutenant sets his pursuit back by.
pub const SETBACK: i64 = 8;
const MOST_WORLDS_WEIGHED: usize = 1000;

pub(crate) fn learn(turn: &mut Turn, clues: u64) {
    turn.emit(Event::CluesFound(clues));
    advance(turn);
}

/// Reveals what the clues allow, and ends a hunt that is over. Switching a mod can bring either about.
pub(crate) fn advance(turn: &mut Turn) {
    if turn.campaign().leader().is_none() {
        return;
    }
    if is_over(turn.content, turn.campaign()) && turn.campaign().saga().fate.is_none() {
        return turn.twist(Twist::Ended(Fate::Victory));
    }
    while let Some((stronghold, planet)) = next_revealed(turn.content, turn.campaign()) {
        turn.chart(&planet);
        turn.twist(Twist::Revealed(stronghold.id.clone(), planet.chunk));
        turn.chronicle(Annal::Found {
            stronghold: stronghold.id.clone(),
            planet: planet.name,
        });
    }
}

pub(crate) fn conquered(turn: &mut Turn, planet: &PlanetId, name: String) {
    if turn.campaign().leader().is_none() || turn.campaign().saga().fate.is_some() {
        return;
    }
    match planet
        .chunk()
        .and_then(|it| turn.campaign().saga().stronghold_at(turn.content, it))
    {
        Some(stronghold) => {
            turn.chronicle(Annal::Stormed {
                stronghold: stronghold.id.clone(),
                planet: name,
            });
            if is_over(turn.content, turn.campaign()) {
                return turn.twist(Twist::Ended(Fate::Victory));
            }
            pursuit::pursue(turn, -SETBACK);
        }
        None => turn.chronicle(Annal::Conquered(name)),
    }
    learn(turn, CLUES_PER_CONQUEST);
}

/// Whether a stronghold has fallen, and none is left to find or to take.
pub fn is_over(content: &Content, campaign: &Campaign) -> bool {
    let mut found = campaign.saga().strongholds.iter();
    found.any(|(_, chunk)| campaign.is_conquered(&chunk.planet_id()))
        && sought(content, campaign).is_none()
        && standing(content, campaign).is_none()
}

/// The next one to find.
pub fn sought<'a>(content: &'a Content, campaign: &Campaign) -> Option<&'a StrongholdDef> {
    content.saga.strongholds.iter().find(|it| {
        campaign
            .saga()
            .strongholds
            .iter()
            .all(|(id, _)| *id != it.id)
    })
}

/// The one found and not yet taken.
pub fn standing<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Option<(&'a StrongholdDef, Planet<'a>)> {
    let mut untaken = campaign
        .saga()
        .strongholds
        .iter()
        .filter(|(_, it)| !campaign.is_conquered(&it.planet_id()));
    untaken.find_map(|&(_, chunk)| {
        campaign
            .saga()
            .stronghold_at(content, chunk)
            .zip(campaign.sky(content).planet(chunk))
    })
}

/// Each is found only once the last has fallen, on the nearest unvisited world of its danger.
fn next_revealed<'a>(
    content: &'a Content,
    campaign: &Campaign,
) -> Option<(&'a StrongholdDef, Planet<'a>)> {
    let stronghold = sought(content, campaign).filter(|it| {
        campaign.company().clues >= it.clues.into() && standing(content, campaign).is_none()
    })?;
    let is_free = |chunk: &Chunk| {
        let mut found = campaign.saga().strongholds.iter();
        campaign.holding(&chunk.planet_id()).is_none() && found.all(|(_, taken)| taken != chunk)
    };
    let nearest_at = |danger| {
        let mut chunks = Chunk::with_danger(danger);
        let fleet = campaign.fleet().position;
        // Far out there are many thousands, and making a planet is slow.
        if chunks.len() > MOST_WORLDS_WEIGHED {
            chunks.sort_by_cached_key(|chunk| chunk.corner().distance(fleet));
            chunks.truncate(MOST_WORLDS_WEIGHED);
        }
        let planets = chunks
            .into_iter()
            .filter(is_free)
            .filter_map(|chunk| campaign.sky(content).planet(chunk));
        planets.min_by_key(|planet| planet.position.distance(fleet))
    };
    let mut dangers = u32::from(stronghold.danger)..=HIGHEST_DANGER as u32;
    // With no kind of planet that may stand anywhere, there is nothing to find.
    campaign.sky(content).planet(Chunk::START)?;
    Some((stronghold, dangers.find_map(nearest_at)?))
}
