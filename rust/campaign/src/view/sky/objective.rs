//! Tells the player what to do next, and how close the pursuit is.

use kernel::text;
use kernel::text::Text;

use crate::content::{Content, Definition};
use crate::state::Campaign;
use crate::strategy::pursuit::CAUGHT_PURSUIT;
use crate::strategy::strongholds::{CLUES_PER_CONQUEST, PURSUIT_SETBACK};
use crate::strategy::{pursuit, strongholds};
use crate::surface::sites::PURSUIT_PER_CONQUEST;
use crate::worldgen::{Chunk, Planet};

/// The player's current goal, and the pursuit meter.
pub struct ObjectiveView<'a> {
    pub text: Text,
    pub hint: Text,
    /// The planet to go to, or `None` if the goal is not in one place.
    pub planet: Option<Planet<'a>>,
    pub pursuit: (i64, i64),
    pub pursuit_hint: Text,
}

impl<'a> ObjectiveView<'a> {
    /// Works out the current goal.
    pub fn new(content: &'a Content, campaign: &Campaign) -> Self {
        let first = campaign
            .sky(content)
            .planet(Chunk::START)
            .filter(|_| campaign.worlds_held() == 0);
        let fleet = campaign.fleet().position;
        let nearest = strongholds::targets(content, campaign)
            .into_iter()
            .min_by_key(|(_, planet)| planet.position.distance(fleet));
        let next = strongholds::next_to_find(content, campaign);
        let (text, planet) = match (first, nearest, next) {
            (Some(planet), ..) if campaign.landing().is_some() => (
                text!("Take the keep of {planet}.", planet = planet.title()),
                Some(planet),
            ),
            (Some(planet), ..) => (
                text!(
                    "Take {planet}: land there, and take its keep.",
                    planet = planet.title()
                ),
                Some(planet),
            ),
            (_, Some((stronghold, planet)), _) => {
                let text = text!(
                    "Take {planet} (danger {danger}) from {holder}.",
                    planet = planet.title(),
                    danger = campaign.danger_in(planet.chunk),
                    holder = stronghold.name()
                );
                (text, Some(planet))
            }
            _ if !campaign.saga().leads.is_empty() => (
                text!("Follow a lead to one of his lieutenants, before it goes cold."),
                None,
            ),
            (_, _, Some((stronghold, needed))) => (
                text!(
                    "Take worlds to find {holder}: {clues} of {needed} clues.",
                    holder = stronghold.name(),
                    clues = campaign.company().clues,
                    needed = needed
                ),
                None,
            ),
            _ if campaign.saga().fate.is_none() && strongholds::is_over(content, campaign) => (
                text!("His last stronghold has fallen. The sky is yours at dawn."),
                None,
            ),
            _ => (text!("The sky is yours."), None),
        };
        let by_clues = next.map(|(_, needed)| {
            text!(
                "{needed} clues would find one without a lead, and you have {clues}. Each world gives {each}; so do rumours and Missions.",
                needed = needed,
                clues = campaign.company().clues,
                each = CLUES_PER_CONQUEST
            )
        });
        let difficulty = campaign.saga().difficulty(content);
        let end = if difficulty.is_some_and(|difficulty| difficulty.can_be_caught) {
            text!("At {most} he has you.", most = CAUGHT_PURSUIT)
        } else {
            text!("He will never quite catch you.")
        };
        Self {
            hint: Text::join(
                " ",
                [text!("His lieutenants lead to the Margrave, in any order.")]
                    .into_iter()
                    .chain(by_clues),
            ),
            pursuit: (campaign.saga().pursuit.into(), CAUGHT_PURSUIT.into()),
            pursuit_hint: text!(
                "It rises {daily} each dawn, {world} with a world, {defeat} with a defeat, and whenever you are noticed. It falls {setback} with each lieutenant. From {raid}, a hunter that loses you raids. {end}",
                daily = pursuit::daily_rise(
                    content,
                    campaign,
                    campaign.company_stats(content).clue_work
                ),
                defeat =
                    difficulty.map_or(0, |difficulty| u32::from(difficulty.pursuit_per_defeat)),
                world = PURSUIT_PER_CONQUEST,
                setback = PURSUIT_SETBACK,
                raid = pursuit::next_raid(campaign),
                end = end
            ),
            text,
            planet,
        }
    }
}
