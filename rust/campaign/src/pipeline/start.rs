//! The start of a campaign: what its origin gives it, and the choice of difficulty.

use crate::common::refusal::{SagaRefusal, require};
use crate::content::{Catalogue, Content, DifficultyId, Origin};
use crate::sky::consequence;
use crate::state::{Campaign, Character, CommandContext, PersonId};

impl Campaign {
    /// Starts a campaign with this leader, and gives it what its origin begins with.
    pub fn begin(content: &Content, origin: &Origin, leader: Character) -> Self {
        let mut campaign = Self::with_leader(content, &origin.id, leader);
        let consequences = content
            .origin(&origin.id)
            .into_iter()
            .flat_map(|origin| &origin.begins_with);
        let mut context = CommandContext::new(content, &mut campaign);
        consequences.for_each(|consequence| {
            consequence::apply_consequence(&mut context, PersonId::LEADER, consequence)
        });
        campaign
    }
}

pub(crate) fn check_difficulty(
    content: &Content,
    campaign: &Campaign,
    id: &DifficultyId,
) -> Result<(), SagaRefusal> {
    content
        .saga
        .difficulties
        .by_id(id)
        .ok_or_else(|| SagaRefusal::UnknownDifficulty(id.to_string()))?;
    let is_fresh = campaign.clock().ticks() == 0 && campaign.battles() == 0;
    require(is_fresh, SagaRefusal::AlreadyUnderWay)
}
