//! Finding the Margrave: conquest and clue work reveal his strongholds, one after another.

use super::pressure;
use crate::content::{Content, StrongholdDef};
use crate::sky::{Chunk, Planet, PlanetId};
use crate::state::saga::{Annal, Twist};
use crate::state::{Campaign, Event};
use crate::tables::Fate;
use crate::turn::Turn;

pub const CLUES_PER_CONQUEST: u64 = 20;
/// What losing a lieutenant sets his pursuit back by.
pub const SETBACK: i64 = 8;

pub fn learn(turn: &mut Turn, clues: u64) {
    turn.emit(Event::CluesFound(clues));
    while let Some((stronghold, planet)) = next_revealed(turn.content, turn.campaign()) {
        turn.twist(Twist::Revealed(stronghold.id.clone(), planet.chunk));
        turn.chronicle(Annal::Found {
            stronghold: stronghold.id.clone(),
            planet: planet.name,
        });
    }
}

pub fn conquered(turn: &mut Turn, planet: &PlanetId, name: String) {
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
            if turn
                .content
                .saga
                .strongholds
                .last()
                .is_some_and(|seat| seat.id == stronghold.id)
            {
                return turn.twist(Twist::Ended(Fate::Victory));
            }
            pressure::pursue(turn, -SETBACK);
        }
        None => turn.chronicle(Annal::Conquered(name)),
    }
    learn(turn, CLUES_PER_CONQUEST);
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
    let danger = u32::from(stronghold.danger);
    let chunks = Chunk::START
        .around(2 * i64::from(danger.min(30)) + 4)
        .filter(|it| it.danger() >= danger && campaign.holding(&it.planet_id()).is_none());
    let planets = chunks.filter_map(|it| campaign.sky(content).planet(it));
    Some((
        stronghold,
        planets.min_by_key(|it| (it.danger, it.position.distance(campaign.fleet().position)))?,
    ))
}
