//! What the music is about: where the campaign stands, and how near the hunters are.

use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::motion::LEAGUE;
use crate::common::tables::CampaignEnding;
use crate::content::{Content, Mood, MusicDef};
use crate::state::Campaign;
use crate::strategy::hunters::{self, BOARDING_RANGE};

/// A hunter is heard from well beyond its sight, while there is still time to get away.
const EARSHOT: i64 = 3 * LEAGUE;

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

/// Returns the mod's music that takes the place of the game's, if any. There is no campaign at the
/// title.
pub fn mod_music<'a>(
    content: &'a Content,
    campaign: Option<&Campaign>,
    mood: Mood,
) -> Option<&'a MusicDef> {
    let field = campaign.and_then(|campaign| Battlefield::of(content, campaign));
    let foes = field
        .iter()
        .flat_map(|&field| field.side(Side::Foes).filter_map(move |id| field.foe(id)));
    let foes = Vec::from_iter(foes.map(|foe| &foe.id));
    let planet =
        campaign.and_then(|campaign| campaign.sky(content).planet(campaign.landing()?.chunk));
    let world = planet.as_ref().and_then(|planet| planet.layout);
    let event = campaign.and_then(|campaign| campaign.saga().encounter.as_ref());
    // For each list that is given, whether it has a match.
    let conditions = |music: &MusicDef| {
        [
            (music.during.len(), music.during.contains(&mood)),
            (
                music.planets.len(),
                planet
                    .as_ref()
                    .is_some_and(|planet| music.planets.contains(&planet.kind.id)),
            ),
            (
                music.worlds.len(),
                world.is_some_and(|world| music.worlds.contains(&world.id)),
            ),
            (
                music.foes.len(),
                foes.iter().any(|foe| music.foes.contains(foe)),
            ),
            (
                music.events.len(),
                event.is_some_and(|open| music.events.contains(&open.event)),
            ),
        ]
        .into_iter()
        .filter_map(|(length, is_met)| (length > 0).then_some(is_met))
    };
    let fitting = content
        .music
        .iter()
        .filter(|music| conditions(music).all(|is_met| is_met));
    fitting.max_by_key(|music| conditions(music).count())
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
