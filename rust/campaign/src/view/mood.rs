//! What the music is about: where the campaign stands, and how near the hunters are.

use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::motion::LEAGUE;
use crate::common::tables::CampaignEnding;
use crate::content::Content;
use crate::state::Campaign;
use crate::strategy::hunters::{self, BOARDING_RANGE};

/// A hunter is heard from well beyond its sight, while there is still time to get away.
const EARSHOT: i64 = 3 * LEAGUE;

/// Where a campaign stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Sky,
    Ground,
    Battle,
    Boss,
    Victory,
    Defeat,
}

impl Mood {
    /// Returns the campaign's mood.
    pub fn of(content: &Content, campaign: &Campaign) -> Self {
        match (Battlefield::of(content, campaign), campaign.saga().fate) {
            (Some(field), _) if field.side(Side::Foes).any(|id| field.is_boss(id)) => Self::Boss,
            (Some(_), _) => Self::Battle,
            (None, Some(CampaignEnding::Victory)) => Self::Victory,
            (None, Some(_)) => Self::Defeat,
            (None, None) if campaign.landing().is_some() => Self::Ground,
            (None, None) => Self::Sky,
        }
    }
}

/// Returns how near the nearest hunter that is looking for the company is, from 0 for out of
/// earshot to 100 for alongside. It gives nothing away, since the chart shows every such hunter.
pub fn hunter_nearness(campaign: &Campaign) -> u32 {
    hunters::nearest(campaign).map_or(0, |hunter| {
        let distance = hunters::position(campaign, hunter).distance(campaign.fleet().position);
        let closed = EARSHOT - distance.clamp(BOARDING_RANGE, EARSHOT);
        (100 * closed / (EARSHOT - BOARDING_RANGE)) as u32
    })
}
