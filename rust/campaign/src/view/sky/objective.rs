//! Tells the player what to do next, and how close the pursuit is.

use kernel::text;
use kernel::text::Text;

use crate::content::{Content, Definition};
use crate::state::Campaign;
use crate::strategy::pursuit::CAUGHT_PURSUIT;
use crate::strategy::strongholds::{CLUES_PER_CONQUEST, PURSUIT_SETBACK};
use crate::strategy::{pursuit, strongholds};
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
        let (text, planet) = match (
            first,
            strongholds::current_target(content, campaign),
            strongholds::next_to_find(content, campaign),
        ) {
            (Some(planet), ..) => (
                text!(
                    "Take {planet}: land there, and win every point.",
                    planet = planet.title()
                ),
                Some(planet),
            ),
            (_, Some((stronghold, planet)), _) => {
                let text = text!(
                    "Take {planet} (danger {danger}) from {holder}.",
                    planet = planet.title(),
                    danger = planet.danger,
                    holder = stronghold.name()
                );
                (text, Some(planet))
            }
            (_, _, Some(stronghold)) => (
                text!(
                    "Take worlds to find {holder}: {clues} of {needed} clues.",
                    holder = stronghold.name(),
                    clues = campaign.company().clues,
                    needed = stronghold.clues
                ),
                None,
            ),
            _ if campaign.saga().fate.is_none() && strongholds::is_over(content, campaign) => (
                text!("His last stronghold has fallen. The sky is yours at dawn."),
                None,
            ),
            _ => (text!("The sky is yours."), None),
        };
        let difficulty = campaign.saga().difficulty(content);
        let end = if difficulty.is_some_and(|difficulty| difficulty.can_be_caught) {
            text!("At {most} he has you.", most = CAUGHT_PURSUIT)
        } else {
            text!("He will never quite catch you.")
        };
        Self {
            hint: text!(
                "Each world taken gives {clues} clues, and someone on a Mission finds more each day. His three lieutenants lead to the Margrave.",
                clues = CLUES_PER_CONQUEST
            ),
            pursuit: (campaign.saga().pursuit.into(), CAUGHT_PURSUIT.into()),
            pursuit_hint: text!(
                "It rises {daily} each dawn and {defeat} with a defeat, and falls {setback} with each lieutenant. He next raids at {raid}. {end}",
                daily = difficulty.map_or(0, |difficulty| u32::from(difficulty.pursuit_per_day)),
                defeat =
                    difficulty.map_or(0, |difficulty| u32::from(difficulty.pursuit_per_defeat)),
                setback = PURSUIT_SETBACK,
                raid = pursuit::next_raid(campaign),
                end = end
            ),
            text,
            planet,
        }
    }
}
