//! Pursuit, which measures how near the Margrave's own fleet is, and sets how many hunters are out.

use super::{hunters, strongholds};
use crate::common::tables::CampaignEnding;
use crate::content::{Content, HuntPower};
use crate::state::{Campaign, ChronicleEntry, CommandContext, SagaEvent};

/// The pursuit at which the company is caught and the campaign ends.
pub(crate) const CAUGHT_PURSUIT: u32 = 100;
const CLUE_WORK_PER_FALSE_TRAIL: i64 = 4;
const FIRST_RAID: u32 = 25;
const PURSUIT_BETWEEN_RAIDS: u32 = 20;

/// Returns the pursuit from which a hunter that has lost the trail raids.
pub(crate) fn next_raid(campaign: &Campaign) -> u32 {
    FIRST_RAID + PURSUIT_BETWEEN_RAIDS * campaign.saga().raids
}

/// Returns how much pursuit rises at a dawn. Those on a mission lay false trails as they ask about,
/// so `clue_work` takes off up to a third of it.
pub(crate) fn daily_rise(content: &Content, campaign: &Campaign, clue_work: i64) -> i64 {
    let difficulty = campaign.saga().difficulty(content);
    let whole = difficulty.map_or(0, |difficulty| i64::from(difficulty.pursuit_per_day));
    whole - (clue_work / CLUE_WORK_PER_FALSE_TRAIL).clamp(0, whole / 3)
}

/// Brings the pursuit a day nearer. `clue_work` is the mean of that day.
pub(crate) fn advance_day(context: &mut CommandContext, clue_work: i64) {
    let rise = daily_rise(context.content, context.campaign(), clue_work);
    add_pursuit(context, rise);
    if strongholds::has_power(context.content, context.campaign(), HuntPower::Scrying) {
        hunters::report_sighting(context);
    }
}

/// Draws the consequences of a lost battle. A hunter that wins takes the ship.
pub(crate) fn defeated(context: &mut CommandContext, is_by_a_hunter: bool) {
    context.add_to_chronicle(ChronicleEntry::Beaten);
    match context.campaign().saga().difficulty(context.content) {
        Some(difficulty) if is_by_a_hunter && difficulty.can_be_caught => {
            context.emit_saga(SagaEvent::Ended(CampaignEnding::Taken))
        }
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

/// Tells the hunters where the company is, and raises the pursuit.
pub(crate) fn raise_alarm(context: &mut CommandContext, pursuit: i64) {
    hunters::report_sighting(context);
    add_pursuit(context, pursuit);
}
