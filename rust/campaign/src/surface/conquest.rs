//! Capture points, whether the leader takes them or a script marks them.

use crate::content::Milestone;
use crate::person::milestones;
use crate::state::{CommandContext, Event, HistoryEntry};
use crate::strategy::strongholds;
use crate::worldgen::PlanetId;

/// Only the first time: later visits keep the progress made.
pub fn register(context: &mut CommandContext, planet: &PlanetId, total: usize) {
    if context.campaign().planet_progress(planet).is_none() {
        let sky = context.campaign().sky(context.content);
        if let Some(known) = planet.chunk().and_then(|chunk| sky.planet(chunk)) {
            context.chart(&known);
        }
        context.emit(Event::PointsRegistered {
            planet: planet.clone(),
            total,
        });
    }
}

/// Takes a point that is not yet taken, so the last one conquers exactly once.
pub fn capture(context: &mut CommandContext, planet: &PlanetId, index: usize) {
    context.emit(Event::PointCaptured {
        planet: planet.clone(),
        index,
    });
    if context.campaign().is_conquered(planet) {
        context.emit(Event::PlanetConquered(planet.clone()));
        let known = planet
            .chunk()
            .and_then(|chunk| context.campaign().sky(context.content).planet(chunk));
        let name = known.map_or_else(|| planet.to_string(), |planet| planet.name);
        for id in context.campaign().company().party() {
            context.add_to_history(id, HistoryEntry::Conquered(name.clone()));
            milestones::reach(context, id, Milestone::Conquest);
        }
        strongholds::conquered(context, planet, name);
    }
}
