//! What a hunter that has lost the trail does to the company's worlds.

use super::pursuit::next_raid;
use super::structures::StructureEffects;
use crate::common::motion::Point;
use crate::content::Content;
use crate::state::{
    Assignment, BuiltStructure, Campaign, ChronicleEntry, CommandContext, Event, HunterTask,
    SagaEvent,
};
use crate::worldgen::{Chunk, Planet};

/// Returns the world that a hunter at `from` raids: the nearest with a structure, if a raid is due
/// and no other hunter is making it.
pub(super) fn target<'a>(
    content: &'a Content,
    campaign: &Campaign,
    from: Point,
) -> Option<Planet<'a>> {
    let mut hunters = campaign.hunt().hunters.iter();
    if campaign.saga().pursuit < next_raid(campaign)
        || hunters.any(|hunter| matches!(hunter.task, HunterTask::Raiding(_)))
    {
        return None;
    }
    let sites = campaign.structures().iter().filter_map(|built| built.site);
    sites
        .filter_map(|site| campaign.sky(content).planet(site))
        .min_by_key(|planet| planet.position.distance(from))
}

/// Burns the most expensive structure on a world, unless a governor or a bastion guards it.
pub(super) fn strike(context: &mut CommandContext, world: Chunk) {
    let (content, campaign) = (context.content, context.campaign());
    let cost = |built: &&BuiltStructure| {
        content
            .structure(&built.structure)
            .map(|structure| structure.cost)
    };
    let here = campaign
        .structures()
        .iter()
        .filter(|built| built.site == Some(world));
    let Some((built, planet)) = here
        .max_by_key(cost)
        .cloned()
        .zip(campaign.sky(content).planet(world))
    else {
        return;
    };
    let mut people = campaign.company().people.iter();
    let is_guarded = people.any(|person| person.assignment == Assignment::Governance(world))
        || StructureEffects::of(content, campaign).capture_percent(planet.position) > 0;
    context.emit_saga(SagaEvent::Raided);
    if is_guarded {
        return context.add_to_chronicle(ChronicleEntry::RaidBeaten);
    }
    context.add_to_chronicle(ChronicleEntry::Wrecked {
        structure: built.structure.clone(),
        planet: planet.name,
    });
    context.emit(Event::StructureWrecked(built));
}
