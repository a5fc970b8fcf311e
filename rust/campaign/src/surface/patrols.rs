//! The guards who walk round each site, and what they can see. Where they are depends only on the
//! clock, so a path can be timed to miss them.

use super::Ground;
use crate::common::motion::{Point, UNIT};
use crate::content::HazardQuirk;
use crate::state::{Campaign, CommandContext, Event};
use crate::strategy::pursuit;
use crate::worldgen::Chunk;
use crate::worldgen::terrain::Footing;

/// How far a patrol sees. It sees a third of a circle, in front of it.
pub const SIGHT: i64 = 175 * UNIT;
/// It notices anyone this near, whichever way it faces.
pub const TOUCH: i64 = 38 * UNIT;
/// It hears anyone this near who is on noisy ground.
pub const HEARING: i64 = 240 * UNIT;
/// How much pursuit rises with each site that is alerted.
pub const PURSUIT_PER_ALARM: i64 = 2;
/// The ticks that it takes from one corner of its round to the next.
const TICKS_PER_SIDE: u64 = 26;
/// The ticks of a whole round.
pub const ROUND_TICKS: u64 = 12 * TICKS_PER_SIDE;

/// One patrol at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patrol {
    /// The point of the site that it guards.
    pub site: usize,
    pub position: Point,
    /// A vector the way that it faces.
    pub facing: Point,
}

/// Lists the sites that have a patrol out. The first world has none.
pub fn patrolled_sites(campaign: &Campaign, ground: &Ground) -> Vec<usize> {
    let progress = campaign.planet_progress(&ground.planet.id());
    let has_one = |&site: &usize| {
        ground.planet.chunk != Chunk::START
            && progress.is_none_or(|progress| !progress.is_unguarded(site))
    };
    (0..ground.sites.len()).filter(has_one).collect()
}

/// Lists the sites whose patrols have yet to see the party.
pub(super) fn unwary_sites(campaign: &Campaign, ground: &Ground) -> Vec<usize> {
    let (mut sites, progress) = (
        patrolled_sites(campaign, ground),
        campaign.planet_progress(&ground.planet.id()),
    );
    sites.retain(|site| progress.is_none_or(|progress| !progress.alerted.contains(site)));
    sites
}

impl Patrol {
    /// Returns a site's patrol as it is at `tick`.
    pub fn of(ground: &Ground, site: usize, tick: u64) -> Self {
        let place = &ground.terrain.sites[site];
        let position_at = |tick: u64| {
            let walked = tick + place.phase;
            let [from, to] = [0, 1].map(|next| {
                place.beat[(walked / TICKS_PER_SIDE + next) as usize % place.beat.len()]
            });
            from + (to - from).scaled((walked % TICKS_PER_SIDE) as i64, TICKS_PER_SIDE as i64)
        };
        let position = position_at(tick);
        Self {
            site,
            position,
            facing: position_at(tick + TICKS_PER_SIDE) - position,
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
    let (sites, now) = (unwary_sites(campaign, ground), campaign.clock().ticks());
    let mut round = (now..now + ROUND_TICKS).step_by(TICKS_PER_SIDE as usize / 2);
    round.any(|tick| noticing(ground, &sites, position, tick).next().is_some())
}

/// Lists those of `sites` whose patrols notice someone at `position` at `tick`.
pub(super) fn noticing(
    ground: &Ground,
    sites: &[usize],
    position: Point,
    tick: u64,
) -> impl Iterator<Item = usize> {
    sites.iter().copied().filter(move |&site| {
        // This is the quick test. No round goes farther from its building than this.
        ground.terrain.sites[site]
            .building
            .centre
            .is_within(2 * HEARING, position)
            && Patrol::of(ground, site, tick).notices(ground, position, tick)
    })
}

/// Alerts each site whose patrol sees the leader now.
pub(super) fn look_out(context: &mut CommandContext, ground: &Ground) {
    let campaign = context.campaign();
    let (position, tick) = (campaign.player_motion().position, campaign.clock().ticks());
    for site in Vec::from_iter(noticing(
        ground,
        &unwary_sites(campaign, ground),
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
