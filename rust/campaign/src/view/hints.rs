//! Decides when a new player is given each hint.

use crate::battle::Battlefield;
use crate::common::board::Side;
use crate::common::tables::{HintTrigger, MAX_PARTY_SIZE, Pool};
use crate::company;
use crate::content::Content;
use crate::state::{Campaign, Landing};
use crate::strategy::pursuit::CAUGHT_PURSUIT;
use crate::worldgen::Chunk;

impl HintTrigger {
    /// Whether the campaign is in the situation that this hint explains.
    pub fn is_due(self, content: &Content, campaign: &Campaign) -> bool {
        let company = campaign.company();
        let field =
            Battlefield::of(content, campaign).filter(|field| field.battle.ending.is_none());
        let is_free = campaign.battle().is_none() && campaign.saga().check_can_act().is_ok();
        let is_in_sky = is_free && campaign.landing().is_none();
        let is_home = is_in_sky && campaign.held_planet_under_fleet(content).is_some();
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
            Self::Windup => field.is_some_and(|field| {
                field
                    .standing(Side::Foes)
                    .any(|foe| field.is_winding_up(foe))
            }),
            Self::Landing => is_free && !is_in_sky,
            Self::Hurt => is_free && company.party().into_iter().any(is_hurt),
            Self::Conquest => is_home,
            Self::Recruiting => {
                is_home
                    && company.party().len() < MAX_PARTY_SIZE
                    && campaign.ore() >= company::recruit_price(campaign).into()
            }
            Self::Loot => is_in_sky && !company.hold.is_empty(),
            Self::Leads => is_in_sky && !campaign.saga().leads.is_empty(),
            Self::Patrols => {
                let is_away = |landing: Landing| {
                    landing.chunk != Chunk::START
                        && !campaign.is_conquered(&landing.chunk.planet_id())
                };
                is_free && campaign.landing().is_some_and(is_away)
            }
            Self::Hunter => is_free && campaign.hunt().hunting().next().is_some(),
            Self::Refit => is_home && campaign.worlds_held() >= company::WORLDS_BEFORE_MODULES,
            Self::Contracts => {
                is_home && campaign.worlds_held() >= company::WORLDS_BEFORE_CONTRACTS
            }
            Self::Pursuit => is_in_sky && campaign.saga().pursuit >= CAUGHT_PURSUIT / 3,
            Self::Mission => is_in_sky && company.size() > MAX_PARTY_SIZE,
            Self::Ties => {
                field.is_some_and(|field| field.ties(field.battle.actor).next().is_some())
            }
        }
    }
}
