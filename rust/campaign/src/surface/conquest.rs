//! Capture points, whether the leader takes them or a script marks them.

use crate::content::Milestone;
use crate::person::milestones;
use crate::state::{Deed, Event, Turn};
use crate::strategy::strongholds;
use crate::worldgen::PlanetId;

/// Only the first time: later visits keep the progress made.
pub fn register(turn: &mut Turn, planet: &PlanetId, total: usize) {
    if turn.campaign().holding(planet).is_none() {
        let sky = turn.campaign().sky(turn.content);
        if let Some(known) = planet.chunk().and_then(|chunk| sky.planet(chunk)) {
            turn.chart(&known);
        }
        turn.emit(Event::PointsRegistered {
            planet: planet.clone(),
            total,
        });
    }
}

/// Takes a point that is not yet taken, so the last one conquers exactly once.
pub fn capture(turn: &mut Turn, planet: &PlanetId, index: usize) {
    turn.emit(Event::PointCaptured {
        planet: planet.clone(),
        index,
    });
    if turn.campaign().is_conquered(planet) {
        turn.emit(Event::PlanetConquered(planet.clone()));
        let known = planet
            .chunk()
            .and_then(|chunk| turn.campaign().sky(turn.content).planet(chunk));
        let name = known.map_or_else(|| planet.to_string(), |planet| planet.name);
        for id in turn.campaign().company().party() {
            turn.record(id, Deed::Conquered(name.clone()));
            milestones::pass(turn, id, Milestone::Conquest);
        }
        strongholds::conquered(turn, planet, name);
    }
}
