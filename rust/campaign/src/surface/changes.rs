//! Fits a campaign to ground that has changed under it, as when a mod is edited or switched off.

use super::Ground;
use crate::common::motion::{MotionState, Point};
use crate::state::{CommandContext, Event};
use crate::worldgen::terrain::LANDING_SPOT;

/// Does nothing to a campaign whose ground is as it was.
pub(crate) fn adapt(context: &mut CommandContext) {
    recount_sites(context);
    rescue_the_party(context);
}

fn recount_sites(context: &mut CommandContext) {
    for (chunk, world) in context.campaign().sky(context.content).laid_worlds() {
        let (planet, total) = (chunk.planet_id(), world.sites.len());
        let progress = context.campaign().planet_progress(&planet);
        if total > 0 && progress.is_some_and(|progress| progress.captured.len() != total) {
            context.emit(Event::PointsRecounted { planet, total });
        }
    }
}

/// Puts the party back by the ship if it has no way there, and stops it if its path is gone.
fn rescue_the_party(context: &mut CommandContext) {
    let campaign = context.campaign();
    let Some(ground) = Ground::current(context.content, campaign) else {
        return;
    };
    let (grid, reached) = (&ground.terrain.grid, ground.terrain.reachable_tiles());
    let here = campaign.player_motion().position;
    // A path may clip the corner of a blocked tile, so one beside a good tile counts.
    let is_sound = |position: Point| {
        let (column, row) = grid.tile_at(position);
        (-1..=1).any(|down| (-1..=1).any(|across| reached.contains(&(column + across, row + down))))
    };
    let mut stops = campaign.route().into_iter().flat_map(|route| route.stops());
    let is_path_sound = stops.all(|stop| is_sound(stop.position));
    drop(stops);
    if !is_sound(here) {
        context.emit(Event::Moved(MotionState::at(LANDING_SPOT)));
    } else if !is_path_sound {
        context.halt();
    }
}
