//! The guards who walk round each site, and what they can see. Where they are depends only on the
//! clock, so a path can be timed to miss them.

use super::Ground;
use crate::common::motion::{Point, UNIT};
use crate::content::HazardQuirk;
use crate::state::{Campaign, CommandContext, Event};
use crate::strategy::pursuit;
use crate::worldgen::Chunk;
use crate::worldgen::terrain::{Footing, TICKS_PER_SIDE};

/// How far a patrol sees. It sees a third of a circle, in front of it.
pub const SIGHT: i64 = 175 * UNIT;
/// It notices anyone this near, whichever way it faces.
pub const TOUCH: i64 = 38 * UNIT;
/// It hears anyone this near who is on noisy ground.
pub const HEARING: i64 = 240 * UNIT;
/// How much pursuit rises with each site that is alerted.
pub const PURSUIT_PER_ALARM: i64 = 2;
/// The ticks of a whole round on a generated world.
pub const ROUND_TICKS: u64 = 12 * TICKS_PER_SIDE;

/// One patrol at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patrol {
    /// The number of the beat that it walks.
    pub beat: usize,
    pub position: Point,
    /// A vector the way that it faces.
    pub facing: Point,
}

/// Lists the beats that have a patrol out. The first world has none.
pub fn walked_beats(campaign: &Campaign, ground: &Ground) -> Vec<usize> {
    let progress = campaign.planet_progress(&ground.planet.id());
    let has_one = |&beat: &usize| {
        let site = ground.terrain.beats[beat].site;
        ground.planet.chunk != Chunk::START
            && site < ground.sites.len()
            && progress.is_none_or(|progress| !progress.is_unguarded(site))
    };
    (0..ground.terrain.beats.len()).filter(has_one).collect()
}

/// Lists the beats whose sites have yet to learn of the party.
pub(super) fn unwary_beats(campaign: &Campaign, ground: &Ground) -> Vec<usize> {
    let mut beats = walked_beats(campaign, ground);
    if let Some(progress) = campaign.planet_progress(&ground.planet.id()) {
        beats.retain(|&beat| !progress.alerted.contains(&ground.terrain.beats[beat].site));
    }
    beats
}

impl Patrol {
    /// Returns the patrol of a beat as it is at `tick`.
    pub fn of(ground: &Ground, beat: usize, tick: u64) -> Self {
        let round = &ground.terrain.beats[beat];
        let position = round.position_at(tick);
        Self {
            beat,
            position,
            facing: round.position_at(tick + TICKS_PER_SIDE) - position,
        }
    }

    /// Whether it notices someone at `position` at `tick`.
    pub fn notices(self, ground: &Ground, position: Point, tick: u64) -> bool {
        let is_near = |range| self.position.is_within(range, position);
        if !is_near(HEARING) {
            return false;
        }
        match (
            ground.footing(position, tick),
            ground.planet.kind.hazard.quirk,
        ) {
            (Footing::Hazard, Some(HazardQuirk::Noisy)) => true,
            (Footing::Wood, _) | (Footing::Hazard, Some(HazardQuirk::Hiding)) => false,
            _ => {
                let toward = position - self.position;
                let ahead = toward.dot(self.facing);
                let is_in_front = ahead > 0
                    && 4 * ahead * ahead >= toward.dot(toward) * self.facing.dot(self.facing);
                is_near(TOUCH)
                    || is_near(SIGHT)
                        && is_in_front
                        && !ground.terrain.blocks_sight(self.position, position)
            }
        }
    }
}

/// Whether a patrol that has yet to see the party would notice them staying at `position`.
pub fn is_watched(campaign: &Campaign, ground: &Ground, position: Point) -> bool {
    let (beats, now) = (unwary_beats(campaign, ground), campaign.clock().ticks());
    beats.into_iter().any(|beat| {
        let round = now..now + ground.terrain.beats[beat].ticks();
        let mut ticks = round.step_by(TICKS_PER_SIDE as usize / 2);
        ticks.any(|tick| noticing(ground, &[beat], position, tick).next().is_some())
    })
}

/// Lists the site of each of `beats` whose patrol notices someone at `position` at `tick`.
pub(super) fn noticing(
    ground: &Ground,
    beats: &[usize],
    position: Point,
    tick: u64,
) -> impl Iterator<Item = usize> {
    beats.iter().filter_map(move |&beat| {
        let round = &ground.terrain.beats[beat];
        let notices = round.passes_within(2 * HEARING, position)
            && Patrol::of(ground, beat, tick).notices(ground, position, tick);
        notices.then_some(round.site)
    })
}

/// Alerts each site whose patrol sees the leader now.
pub(super) fn look_out(context: &mut CommandContext, ground: &Ground) {
    let campaign = context.campaign();
    let (position, tick) = (campaign.player_motion().position, campaign.clock().ticks());
    for site in Vec::from_iter(noticing(
        ground,
        &unwary_beats(campaign, ground),
        position,
        tick,
    )) {
        alert(context, ground, site);
    }
}

pub(super) fn alert(context: &mut CommandContext, ground: &Ground, point: usize) {
    let planet = ground.planet.id();
    let progress = context.campaign().planet_progress(&planet);
    if progress.is_some_and(|progress| !progress.alerted.contains(&point)) {
        context.emit(Event::SiteAlerted { planet, point });
        pursuit::raise_alarm(context, PURSUIT_PER_ALARM);
    }
}
