//! The patrols, convoys and traders near the fleet, and what a patrol does on sighting it.

use super::pursuit;
use super::weather::{Forecast, Weather};
use crate::common::motion::{LEAGUE, Point, UNIT};
use crate::content::Content;
use crate::state::{Campaign, CommandContext, Deed, VoyageEvent};
use crate::worldgen::{Lane, ShipKind};

/// How far off these ships can be seen.
const LOOKOUT_RANGE: i64 = 5 * LEAGUE / 2;
/// How far a patrol sees.
pub const PATROL_SIGHT: i64 = 340 * UNIT;
/// How near a trader or a convoy must be to be hailed or boarded.
pub const ALONGSIDE: i64 = 170 * UNIT;
/// How much pursuit rises when a patrol sees the ship.
pub const PURSUIT_PER_REPORT: i64 = 3;
const HOURS_BETWEEN_REPORTS: u32 = 3;

/// Lists the runs of the ships that are under way near the fleet. They appear as the company takes
/// its first worlds, and a world that it holds sends out none of his.
pub fn lanes(content: &Content, campaign: &Campaign) -> Vec<Lane> {
    let held = campaign.worlds_held();
    let is_his = |lane: &Lane| !campaign.is_conquered(&lane.home.planet_id());
    let sails = |lane: &Lane| match lane.kind {
        ShipKind::Trader => held >= 1,
        ShipKind::Patrol => held >= 2 && is_his(lane),
        ShipKind::Convoy => {
            held >= 3 && is_his(lane) && !campaign.voyage().has_done(lane.home, Deed::Plundered)
        }
        ShipKind::Hunter => false,
    };
    campaign
        .lanes(content)
        .iter()
        .copied()
        .filter(sails)
        .collect()
}

/// Lists the ships that the lookout can see.
pub fn in_sight(content: &Content, campaign: &Campaign) -> Vec<Lane> {
    let mut lanes = lanes(content, campaign);
    lanes.retain(|lane| is_near(campaign, lane, LOOKOUT_RANGE));
    lanes
}

/// Returns a ship of this kind that the fleet is alongside.
pub fn alongside(content: &Content, campaign: &Campaign, kind: ShipKind) -> Option<Lane> {
    let is_there = |lane: &Lane| lane.kind == kind && is_near(campaign, lane, ALONGSIDE);
    // This is the quick test, and nearly always fails.
    campaign.lanes(content).iter().find(|lane| is_there(lane))?;
    let is_aloft = campaign.landing().is_none();
    lanes(content, campaign)
        .into_iter()
        .find(is_there)
        .filter(|_| is_aloft)
}

/// Whether a ship at `position` would be passed over by a patrol at `tick`: it is disguised, in
/// cloud, or among the shipping of a world.
pub fn is_overlooked(content: &Content, campaign: &Campaign, position: Point, tick: u64) -> bool {
    tick < campaign.voyage().disguised_until
        || Forecast::of(content, campaign).at(position) == Weather::Cloud
        || campaign.sky(content).planet_under(position).is_some()
}

/// Has a patrol report the ship, if one sees it.
pub(super) fn look_out(context: &mut CommandContext) {
    let (content, campaign) = (context.content, context.campaign());
    let clock = campaign.clock();
    let sees = |lane: &Lane| lane.kind == ShipKind::Patrol && is_near(campaign, lane, PATROL_SIGHT);
    if clock.ticks() >= campaign.voyage().reported_until
        && campaign.lanes(content).iter().any(sees)
        && !is_overlooked(content, campaign, campaign.fleet().position, clock.ticks())
        && lanes(content, campaign).iter().any(sees)
    {
        let until = clock.tick_in(HOURS_BETWEEN_REPORTS);
        context.emit_voyage(VoyageEvent::Reported { until });
        pursuit::raise_alarm(context, PURSUIT_PER_REPORT);
    }
}

fn is_near(campaign: &Campaign, lane: &Lane, range: i64) -> bool {
    lane.position_at(campaign.clock().ticks())
        .is_within(range, campaign.fleet().position)
}
