//! The leads to the lieutenants. Each one that is hidden has a lead on some world nearby, for a time.

use super::strongholds;
use crate::common::motion::{LEAGUE, Point};
use crate::common::streams::Stream;
use crate::content::Content;
use crate::state::{Campaign, ChronicleEntry, CommandContext, Lead, SagaEvent};
use crate::worldgen::{Chunk, Planet};

const SEARCH_REACH: i64 = 3;
/// A lead stays warm for so many hours for each league to it, and a roll of hours besides.
const HOURS_PER_LEAGUE: i64 = 3;
const SPARE_HOURS: (i32, i32) = (20, 44);

/// Gives each hidden lieutenant who has no lead a new one.
pub(super) fn renew(context: &mut CommandContext) {
    let (content, campaign) = (context.content, context.campaign());
    let mut leads = campaign.saga().leads.clone();
    leads.retain(|lead| {
        strongholds::hidden(content, campaign).any(|hidden| hidden.id == lead.stronghold)
    });
    let lieutenants =
        strongholds::hidden(content, campaign).filter(|stronghold| stronghold.is_lieutenant);
    for stronghold in lieutenants.filter(|_| campaign.worlds_held() > 0) {
        if leads.iter().any(|lead| lead.stronghold == stronghold.id) {
            continue;
        }
        let toward = strongholds::anchor(content, campaign, stronghold);
        let Some(planet) = world_for_a_lead(content, campaign, &leads, toward) else {
            continue;
        };
        let key = [
            campaign.clock().ticks() as i64,
            planet.chunk.x,
            planet.chunk.y,
        ];
        let spare = Stream::Leads
            .dice_at(campaign.world_seed(), &key)
            .between(SPARE_HOURS.0, SPARE_HOURS.1);
        let hours =
            spare + HOURS_PER_LEAGUE * planet.position.distance(campaign.fleet().position) / LEAGUE;
        leads.push(Lead {
            stronghold: stronghold.id.clone(),
            planet: planet.chunk,
            cold_at: campaign.clock().tick_in(hours as u32),
        });
    }
    if leads != campaign.saga().leads {
        context.emit_saga(SagaEvent::LeadsSet(leads));
    }
}

/// Drops the leads whose time is up. One on the world where the party stands stays warm.
pub(super) fn let_cool(context: &mut CommandContext) {
    let campaign = context.campaign();
    let is_cold = |lead: &Lead| {
        lead.cold_at <= campaign.clock().ticks()
            && campaign
                .landing()
                .is_none_or(|landing| landing.chunk != lead.planet)
    };
    if !campaign.saga().leads.iter().any(is_cold) {
        return;
    }
    let (cold, warm): (Vec<_>, _) = campaign.saga().leads.iter().cloned().partition(is_cold);
    context.emit_saga(SagaEvent::LeadsSet(warm));
    for lead in cold {
        if let Some(planet) = context.campaign().sky(context.content).planet(lead.planet) {
            context.add_to_chronicle(ChronicleEntry::WentCold(planet.name));
        }
    }
}

/// Picks an unconquered world that is near the fleet, on the way to `toward`, and no more dangerous
/// than it need be.
fn world_for_a_lead<'a>(
    content: &'a Content,
    campaign: &Campaign,
    leads: &[Lead],
    toward: Point,
) -> Option<Planet<'a>> {
    let (fleet, danger) = (campaign.fleet().position, 1 + campaign.strongholds_fallen());
    let is_free = |&chunk: &Chunk| {
        !campaign.is_conquered(&chunk.planet_id())
            && leads.iter().all(|lead| lead.planet != chunk)
            && campaign.saga().stronghold_at(content, chunk).is_none()
    };
    let cost = |planet: &Planet| {
        planet.position.distance(fleet)
            + planet.position.distance(toward) * 2 / 3
            + 2 * LEAGUE * i64::from(planet.danger.saturating_sub(danger))
    };
    let near = Chunk::containing(fleet)
        .around(SEARCH_REACH)
        .filter(is_free);
    near.filter_map(|chunk| campaign.sky(content).planet(chunk))
        .min_by_key(cost)
}
