//! Pays for the contracts that are met, and takes the bonds of those that run out.

use super::pursuit;
use crate::state::{ChronicleEntry, CommandContext, Contract, Event, Job, VoyageEvent};
use crate::worldgen::Chunk;

const PURSUIT_HUSHED_UP: i64 = 4;

/// Returns how much pursuit falls when a job is done: the port that asked for a blow at the Margrave
/// lies about who struck it. A delivery earns no such help, or a company could sail for ever.
pub(crate) fn pursuit_relief(job: Job) -> i64 {
    match job {
        Job::Liberate(_) | Job::Prize => PURSUIT_HUSHED_UP,
        Job::Deliver(_) => 0,
    }
}

/// Pays for a contract for `job`, if the company holds one.
pub(crate) fn fulfil(context: &mut CommandContext, job: Job) {
    while let Some(contract) = take(context, |contract| contract.job == job) {
        context.emit(Event::OreGained((contract.bond + contract.reward).into()));
        context.add_to_chronicle(ChronicleEntry::Earned(contract.reward));
        pursuit::add_pursuit(context, -pursuit_relief(job));
    }
}

pub(super) fn review(context: &mut CommandContext) {
    let campaign = context.campaign();
    let (now, here) = (
        campaign.clock().ticks(),
        Job::Deliver(Chunk::containing(campaign.fleet().position)),
    );
    if campaign
        .voyage()
        .contracts
        .iter()
        .any(|contract| contract.job == here)
        && campaign.planet_under_fleet(context.content).is_some()
    {
        fulfil(context, here);
    }
    while let Some(contract) = take(context, |contract| contract.due < now) {
        context.add_to_chronicle(ChronicleEntry::Forfeited(contract.bond));
    }
}

fn take(context: &mut CommandContext, is_over: impl Fn(&Contract) -> bool) -> Option<Contract> {
    let contracts = &context.campaign().voyage().contracts;
    let index = contracts.iter().position(is_over)?;
    let contract = contracts[index];
    context.emit_voyage(VoyageEvent::ContractEnded(index));
    Some(contract)
}
