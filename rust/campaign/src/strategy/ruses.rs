//! The two ways to buy time from the hunters: a decoy, and giving up a world.

use serde::{Deserialize, Serialize};

use super::hunters;
use crate::common::motion::{LEAGUE, Point};
use crate::common::refusal::{Refusal, VoyageRefusal, require};
use crate::content::Content;
use crate::state::{
    Assignment, Campaign, ChronicleEntry, CommandContext, Deed, Event, HuntEvent, HunterTask,
    PersonEvent, VoyageEvent,
};
use crate::worldgen::{Chunk, Planet};

/// How long the hunters follow a decoy.
pub const DECOY_HOURS: u32 = 10;
const DECOY_DISTANCE: i64 = 5 * LEAGUE / 2;
const FIRST_DECOY_PRICE: u32 = 25;
/// They learn, so each decoy must be better than the last.
const DECOY_PRICE_RISE: u32 = 10;
const LOOTING_HOURS: u32 = 10;
const LOOTING_HOURS_PER_STRUCTURE: u32 = 12;
/// How much pursuit rises when a world is given up, since its people talk.
pub const PURSUIT_PER_WORLD_GIVEN_UP: i64 = 6;

/// Something that draws the hunters off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruse {
    /// Sends a boat off under the company's flag. Every hunter follows it.
    Decoy,
    /// Leaves a world to the nearest hunter. Its structures burn, and its port closes.
    GiveUp(Chunk),
}

/// Returns the ore that the next decoy costs.
pub fn decoy_price(campaign: &Campaign) -> u32 {
    FIRST_DECOY_PRICE + DECOY_PRICE_RISE * campaign.hunt().decoys
}

/// Returns how long a hunter would stay to loot a world.
pub fn looting_hours(campaign: &Campaign, world: Chunk) -> u32 {
    let structures = campaign
        .structures()
        .iter()
        .filter(|built| built.site == Some(world));
    LOOTING_HOURS + LOOTING_HOURS_PER_STRUCTURE * structures.count() as u32
}

pub(crate) fn check(content: &Content, campaign: &Campaign, ruse: Ruse) -> Result<(), Refusal> {
    hunters::nearest(campaign).ok_or(VoyageRefusal::NoHunter)?;
    match ruse {
        Ruse::Decoy => {
            let is_ready = campaign.clock().ticks() >= campaign.hunt().fooled_until;
            require(is_ready, VoyageRefusal::AlreadyFooled)?;
            campaign.require_ore(decoy_price(campaign))
        }
        Ruse::GiveUp(world) => Ok(world_to_give_up(content, campaign, world).map(drop)?),
    }
}

pub(crate) fn execute(context: &mut CommandContext, ruse: Ruse) {
    let (content, campaign) = (context.content, context.campaign());
    let Some(hunter) = hunters::nearest(campaign).cloned() else {
        return;
    };
    match ruse {
        Ruse::Decoy => {
            let from = hunters::position(campaign, &hunter);
            let away = Some(from - campaign.fleet().position).filter(|&away| away != Point::ZERO);
            let away = away.unwrap_or(Point { x: 1, y: 0 });
            let goal = from + (away + away.perpendicular()).with_length(DECOY_DISTANCE);
            let until = campaign.clock().tick_in(DECOY_HOURS);
            context.spend_ore(decoy_price(campaign).into());
            hunters::send_all_to(context, goal.in_bounds());
            context.emit_hunt(HuntEvent::Fooled(until));
        }
        Ruse::GiveUp(world) => {
            if let Ok(planet) = world_to_give_up(content, campaign, world) {
                let hours = looting_hours(campaign, world);
                hunters::give_task(
                    context,
                    &hunter,
                    HunterTask::Looting(world),
                    Some(planet.position),
                    hours,
                );
                abandon(context, planet);
            }
        }
    }
}

fn world_to_give_up<'a>(
    content: &'a Content,
    campaign: &Campaign,
    world: Chunk,
) -> Result<Planet<'a>, VoyageRefusal> {
    let is_ours = campaign.is_conquered(&world.planet_id())
        && !campaign.voyage().has_done(world, Deed::GivenUp);
    let planet = campaign.sky(content).planet(world);
    planet
        .filter(|_| is_ours)
        .ok_or(VoyageRefusal::NotYoursToGiveUp)
}

fn abandon(context: &mut CommandContext, planet: Planet) {
    let (campaign, world) = (context.campaign(), Some(planet.chunk));
    let structures = Vec::from_iter(
        campaign
            .structures()
            .iter()
            .filter(|built| built.site == world)
            .cloned(),
    );
    for id in campaign
        .company()
        .people_where(|assignment| assignment.planet() == world)
    {
        context.emit_person(id, PersonEvent::Assigned(Assignment::Core));
    }
    for built in structures {
        context.emit(Event::StructureWrecked(built));
    }
    context.emit_voyage(VoyageEvent::Did(planet.chunk, Deed::GivenUp));
    context.add_to_chronicle(ChronicleEntry::GaveUp(planet.name));
    super::pursuit::add_pursuit(context, PURSUIT_PER_WORLD_GIVEN_UP);
}
