//! What a tithe convoy is worth, and what taking one brings on.

use super::{contracts, pursuit};
use crate::state::{ChronicleEntry, CommandContext, Deed, Job, VoyageEvent};
use crate::worldgen::Chunk;

/// How much pursuit rises when a convoy is taken.
pub const PURSUIT_PER_CONVOY: i64 = 3;

/// Returns the ore that a convoy carries.
pub fn cargo(danger: u32) -> u32 {
    60 + 25 * danger
}

/// Records that the convoy from `home` is taken. Its ore is the caller's to give.
pub(crate) fn mark_taken(context: &mut CommandContext, home: Chunk) {
    context.emit_voyage(VoyageEvent::Did(home, Deed::Plundered));
    context.add_to_chronicle(ChronicleEntry::Plundered(cargo(
        context.campaign().danger(),
    )));
    contracts::fulfil(context, Job::Prize);
    pursuit::raise_alarm(context, PURSUIT_PER_CONVOY);
}
