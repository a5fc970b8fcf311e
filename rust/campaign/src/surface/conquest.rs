//! Registers and captures a planet's points, for the leader and for scripts alike.

use crate::content::Milestone;
use crate::person::milestones;
use crate::state::{CommandContext, Event, HistoryEntry};
use crate::strategy::strongholds;
use crate::worldgen::PlanetId;

/// Fixes a planet's number of points on the first visit. Later visits keep their progress.
pub(crate) fn register(context: &mut CommandContext, planet: &PlanetId, total: usize) {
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

/// Captures a point, which must not be taken yet. The last one conquers the planet.
pub(crate) fn capture(context: &mut CommandContext, planet: &PlanetId, index: usize) {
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
