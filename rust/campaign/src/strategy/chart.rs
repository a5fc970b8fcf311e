//! Which parts of the sky the company knows.

use crate::content::Content;
use crate::state::{Campaign, CommandContext, VoyageEvent};
use crate::worldgen::Chunk;

/// How many chunks the lookout can see.
pub const LOOKOUT_REACH: i64 = 2;
/// The chart is a sheet of this many chunks on each side of the start. Beyond it the company knows
/// only what is in sight, so that a long voyage adds nothing to a save.
pub const CHART_REACH: i64 = 16;

/// Whether the weather and the world in `chunk` are known.
pub fn is_known(campaign: &Campaign, chunk: Chunk) -> bool {
    let here = Chunk::containing(campaign.fleet().position);
    is_in_reach(here, chunk, LOOKOUT_REACH) || campaign.voyage().explored.contains(&chunk)
}

/// Lists the chunks whose worlds are known, each once. A world that has been visited or heard of
/// is known even where the sky about it is not, and everyone has heard of the hand-laid ones.
pub fn known_worlds(content: &Content, campaign: &Campaign) -> Vec<Chunk> {
    let (saga, here) = (
        campaign.saga(),
        Chunk::containing(campaign.fleet().position),
    );
    let in_sight = here
        .around(LOOKOUT_REACH)
        .filter(|&chunk| is_known(campaign, chunk));
    let mut chunks = Vec::from_iter(in_sight);
    chunks.extend(&campaign.voyage().explored);
    chunks.extend(
        campaign
            .visited_planets()
            .keys()
            .filter_map(|id| id.chunk()),
    );
    chunks.extend(saga.strongholds.iter().map(|&(_, chunk)| chunk));
    chunks.extend(saga.leads.iter().map(|lead| lead.planet));
    let laid = campaign.sky(content).laid_worlds();
    chunks.extend(laid.into_iter().map(|(chunk, _)| chunk));
    chunks.sort();
    chunks.dedup();
    chunks
}

/// Adds what lies within `reach` chunks of the fleet to the chart.
pub(crate) fn explore(context: &mut CommandContext, reach: i64) {
    let campaign = context.campaign();
    let here = Chunk::containing(campaign.fleet().position);
    let is_new = |&chunk: &Chunk| {
        is_in_reach(here, chunk, reach)
            && chunk.x.abs().max(chunk.y.abs()) <= CHART_REACH
            && !campaign.voyage().explored.contains(&chunk)
    };
    let new = Vec::from_iter(here.around(reach).filter(is_new));
    if !new.is_empty() {
        context.emit_voyage(VoyageEvent::Explored(new));
    }
}

fn is_in_reach(from: Chunk, to: Chunk, reach: i64) -> bool {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    across.max(down) <= reach as u64
        && across.pow(2) + down.pow(2) <= (reach * reach + reach) as u64
}
