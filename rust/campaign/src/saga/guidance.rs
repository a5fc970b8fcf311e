//! What to do next, and the occasions on which a new player is given a hint.

use kernel::text;
use kernel::text::Text;

use super::hunt::{self, CLUES_PER_CONQUEST, SETBACK};
use super::pressure::{self, CAUGHT};
use crate::battle::Field;
use crate::company;
use crate::content::{Content, Definition};
use crate::sky::{Chunk, Planet};
use crate::state::Campaign;
use crate::tables::{MOST_IN_PARTY, Occasion, Pool};

pub struct Objective<'a> {
    pub text: Text,
    pub hint: Text,
    /// Where it is to be done, if in one place.
    pub planet: Option<Planet<'a>>,
    pub pursuit: (i64, i64),
    pub pursuit_hint: Text,
}

impl<'a> Objective<'a> {
    pub fn new(content: &'a Content, campaign: &Campaign) -> Self {
        let first = campaign
            .sky(content)
            .planet(Chunk::START)
            .filter(|_| campaign.worlds_held() == 0);
        let (text, planet) = match (
            first,
            hunt::standing(content, campaign),
            hunt::sought(content, campaign),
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
            _ => (text!("The sky is yours."), None),
        };
        let difficulty = campaign.saga().difficulty(content);
        let end = if difficulty.is_some_and(|it| it.can_be_caught) {
            text!("At {most} he has you.", most = CAUGHT)
        } else {
            text!("He will never quite catch you.")
        };
        Self {
            hint: text!(
                "Each world taken gives {clues} clues, and someone on a Mission finds more each day. His three lieutenants lead to the Margrave.",
                clues = CLUES_PER_CONQUEST
            ),
            pursuit: (campaign.saga().pursuit.into(), CAUGHT.into()),
            pursuit_hint: text!(
                "It rises {daily} each dawn and {defeat} with a defeat, and falls {setback} with each lieutenant. He next raids at {raid}. {end}",
                daily = difficulty.map_or(0, |it| u32::from(it.pursuit_per_day)),
                defeat = difficulty.map_or(0, |it| u32::from(it.pursuit_per_defeat)),
                setback = SETBACK,
                raid = pressure::next_raid(campaign),
                end = end
            ),
            text,
            planet,
        }
    }
}

impl Occasion {
    pub fn is_due(self, content: &Content, campaign: &Campaign) -> bool {
        let company = campaign.company();
        let field = Field::of(content, campaign).filter(|it| it.battle.ending.is_none());
        let is_free = campaign.battle().is_none() && campaign.saga().check_free().is_ok();
        let is_aloft = is_free && campaign.landing().is_none();
        let is_home = is_aloft && campaign.held_planet_under_fleet(content).is_some();
        let is_hurt = |id| {
            company
                .person(id)
                .zip(campaign.stats(content, id))
                .is_some_and(|(person, stats)| {
                    2 * stats.strain(person, Pool::Health) > stats.maximum(Pool::Health)
                })
        };
        match self {
            Self::FirstBattle => field.is_some(),
            Self::Windup => {
                field.is_some_and(|field| field.standing(true).any(|it| field.is_winding_up(it)))
            }
            Self::Landing => is_free && !is_aloft,
            Self::Hurt => is_free && company.party().into_iter().any(is_hurt),
            Self::Conquest => is_home,
            Self::Recruiting => {
                is_home
                    && company.party().len() < MOST_IN_PARTY
                    && campaign.ore() >= company::recruit_price(campaign).into()
            }
            Self::Loot => is_aloft && !company.hold.is_empty(),
            Self::Pursuit => is_aloft && campaign.saga().pursuit > 0 && campaign.worlds_held() > 1,
            Self::Mission => is_aloft && company.people.len() > MOST_IN_PARTY,
        }
    }
}
