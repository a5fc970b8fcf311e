//! The start of a campaign: what its origin gives it, and the choice of difficulty.

use crate::common::refusal::{Balk, require};
use crate::content::{Catalogue, Content, Origin};
use crate::sky::consequence;
use crate::state::{Campaign, Character, PersonId, Turn};

impl Campaign {
    /// A new campaign, with what its origin begins with.
    pub fn begin(content: &Content, origin: &Origin, leader: Character) -> Self {
        let mut campaign = Self::led_by(content, &origin.id, leader);
        let gifts = content
            .origin(&origin.id)
            .into_iter()
            .flat_map(|it| &it.begins_with);
        let mut turn = Turn::new(content, &mut campaign);
        gifts.for_each(|gift| consequence::befall(&mut turn, PersonId::LEADER, gift));
        campaign
    }
}

pub(crate) fn check_difficulty(
    content: &Content,
    campaign: &Campaign,
    id: &str,
) -> Result<(), Balk> {
    content
        .saga
        .difficulties
        .by_id(id)
        .ok_or_else(|| Balk::UnknownDifficulty(id.to_owned()))?;
    let is_fresh = campaign.clock().ticks() == 0 && campaign.battles() == 0;
    require(is_fresh, Balk::AlreadyUnderWay)
}
