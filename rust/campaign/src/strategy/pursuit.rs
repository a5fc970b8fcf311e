//! The Margrave's pursuit and his raids. No dice are rolled here, so a rest's preview can show them.

use super::structures::StructureEffects;
use crate::common::tables::CampaignEnding;
use crate::common::unbounded::Unbounded;
use crate::state::{
    Assignment, BuiltStructure, Campaign, ChronicleEntry, CommandContext, Event, SagaEvent,
};

/// The pursuit at which the company is caught and the campaign ends.
pub(crate) const CAUGHT_PURSUIT: u32 = 100;
const FIRST_RAID: u32 = 25;
const PURSUIT_BETWEEN_RAIDS: u32 = 20;
/// A raid that finds nothing to destroy takes the company's ore divided by this.
const RAID_ORE_DIVISOR: u64 = 4;

/// Returns the pursuit at which the next raid comes.
pub(crate) fn next_raid(campaign: &Campaign) -> u32 {
    FIRST_RAID + PURSUIT_BETWEEN_RAIDS * campaign.saga().raids
}

/// Brings the pursuit a day nearer, and sends a raid if one is due.
pub(crate) fn advance_day(context: &mut CommandContext) {
    let difficulty = context.campaign().saga().difficulty(context.content);
    add_pursuit(
        context,
        difficulty
            .map_or(0, |difficulty| difficulty.pursuit_per_day)
            .into(),
    );
    let saga = context.campaign().saga();
    if saga.pursuit >= next_raid(context.campaign()) && saga.fate.is_none() {
        raid(context);
    }
}

pub(crate) fn defeated(context: &mut CommandContext) {
    context.add_to_chronicle(ChronicleEntry::Beaten);
    match context.campaign().saga().difficulty(context.content) {
        Some(difficulty) if difficulty.is_defeat_final => {
            context.emit_saga(SagaEvent::Ended(CampaignEnding::Slain))
        }
        Some(difficulty) => add_pursuit(context, difficulty.pursuit_per_defeat.into()),
        None => {}
    }
}

pub(crate) fn add_pursuit(context: &mut CommandContext, amount: i64) {
    let saga = context.campaign().saga();
    let most = CAUGHT_PURSUIT
        - u32::from(
            !saga
                .difficulty(context.content)
                .is_some_and(|difficulty| difficulty.can_be_caught),
        );
    let pursuit = (i64::from(saga.pursuit) + amount).clamp(0, most.into()) as u32;
    context.emit_saga(SagaEvent::PursuitSet(pursuit));
    if pursuit == CAUGHT_PURSUIT {
        context.emit_saga(SagaEvent::Ended(CampaignEnding::Caught));
    }
}

/// Destroys the most expensive unprotected structure on a planet, or steals ore if no planet has a
/// structure.
fn raid(context: &mut CommandContext) {
    let (content, campaign) = (context.content, context.campaign());
    let on_worlds = || {
        campaign
            .structures()
            .iter()
            .filter_map(|built| Some((built, campaign.sky(content).planet(built.site?)?)))
    };
    let unguarded = on_worlds().filter(|(_, planet)| {
        let is_governed = !campaign
            .company()
            .people_where(|assignment| assignment == Assignment::Governance(planet.chunk))
            .is_empty();
        !is_governed
            && StructureEffects::of(content, campaign).capture_percent(planet.position) == 0
    });
    let cost = |built: &BuiltStructure| {
        content
            .structure(&built.structure)
            .map_or(0, |structure| structure.cost)
    };
    let entry = match unguarded.max_by_key(|(built, _)| cost(built)) {
        Some((built, planet)) => {
            let structure = built.structure.clone();
            context.emit(Event::StructureWrecked(built.clone()));
            ChronicleEntry::Wrecked {
                structure,
                planet: planet.name,
            }
        }
        None if on_worlds().next().is_some() => ChronicleEntry::RaidBeaten,
        None => {
            let taken = campaign.ore() / RAID_ORE_DIVISOR;
            context.spend_ore(taken);
            ChronicleEntry::Robbed(Unbounded(taken))
        }
    };
    context.emit_saga(SagaEvent::Raided);
    context.add_to_chronicle(entry);
}
