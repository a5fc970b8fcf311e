//! The bot's decisions about its people: who joins, who does what, and when they rest.

use super::gear::combat_rating;
use super::{Player, System};
use crate::common::tables::{Channel, CrewJob, MAX_PARTY_SIZE, Pool, RestKind};
use crate::company::{self, Order, Port};
use crate::content::{Ability, RiteEffect};
use crate::pipeline::Command;
use crate::state::{Assignment, PersonId};

/// It hires this many more than the party, to give posts to.
const SPARE_PEOPLE: usize = 1;

impl Player<'_> {
    /// Returns the next order that fills the party or a post.
    pub(super) fn staff(self) -> Option<Command> {
        let (content, campaign, company) = (self.content, self.campaign, self.campaign.company());
        let wanted = MAX_PARTY_SIZE
            + if self.uses(System::Assignments) {
                SPARE_PEOPLE
            } else {
                0
            };
        let can_hire = company.size() < wanted
            && self.spare_ore() >= u64::from(company::recruit_price(campaign)) + 5;
        let port = can_hire.then(|| Port::here(content, campaign)).flatten();
        let best = port
            .into_iter()
            .flat_map(|port| company::candidates(content, campaign, port.chunk))
            .max_by_key(|(_, person)| combat_rating(content, person));
        let assignments = self
            .posts()
            .into_iter()
            .map(|(person, to)| Order::Assign { person, to });
        let recruit = best.map(|(candidate, _)| Order::Recruit { candidate });
        let forage = Order::MoveHand {
            from: CrewJob::Deckhands,
            to: CrewJob::Foragers,
        };
        self.first_allowed(
            assignments
                .chain(recruit)
                .chain([forage])
                .map(Command::Order),
        )
    }

    /// Lists the post that each person should have, apart from those in the party.
    fn posts(self) -> Vec<(PersonId, Assignment)> {
        let (content, campaign, company) = (self.content, self.campaign, self.campaign.company());
        let mut spare = Vec::from_iter(
            company
                .roster()
                .map(|(id, _)| id)
                .filter(|&id| !company.is_in_party(id)),
        );
        if company.party().len() < MAX_PARTY_SIZE {
            return Vec::from_iter(spare.first().map(|&id| (id, Assignment::Party)));
        }
        if !self.uses(System::Assignments) {
            return Vec::new();
        }
        // The leader fights whatever their post, and so can keep the camp as well.
        let mut posts = vec![(PersonId::LEADER, Assignment::Camp)];
        spare.retain(|&id| {
            campaign
                .voyage()
                .modules
                .iter()
                .all(|module| module.operator != id)
        });
        let built_on = campaign.structures().iter().filter_map(|built| built.site);
        let mut worlds = Vec::from_iter(built_on.chain(campaign.held_chunks()));
        worlds.dedup();
        let mut seats = [Assignment::Mission]
            .into_iter()
            .chain(worlds.into_iter().map(Assignment::Governance));
        spare.sort_by_key(|&id| {
            campaign
                .stats(content, id)
                .map(|stats| -stats.get(Channel::ClueWork))
        });
        posts.extend(spare.into_iter().filter_map(|id| Some((id, seats.next()?))));
        posts
    }

    /// Returns a way to heal that takes no time, if the party needs one.
    pub(super) fn first_aid(self) -> Option<Command> {
        let (health, company) = (self.pool_percent(Pool::Health), self.campaign.company());
        let heals = |effect: &RiteEffect| {
            matches!(
                effect,
                RiteEffect::Restore {
                    pool: Pool::Health,
                    ..
                }
            )
        };
        let healing = self
            .content
            .people
            .rites
            .iter()
            .filter(|rite| health < 70 && heals(&rite.outcome));
        let mut healers = company.people_where(Assignment::is_aboard);
        // Those who cast in battle keep their mana for it.
        healers.retain(|&id| {
            !company.is_in_party(id)
                || company
                    .person(id)
                    .is_some_and(|person| !person.character.calling_in(self.content).is_caster())
        });
        let rites = healing.flat_map(|rite| {
            healers.iter().map(|&person| {
                Command::Order(Order::Rite {
                    person,
                    rite: rite.id.clone(),
                })
            })
        });
        self.first_allowed(rites)
            .or_else(|| self.operate(|ability| health < 65 && matches!(ability, Ability::Heal(_))))
    }

    /// Returns the rest that the party needs before it goes on, if any. `fit` is the health that it
    /// wants, as a percentage.
    pub(super) fn rest_needed(self, fit: i64) -> Option<RestKind> {
        let [health, mana, fatigue] =
            [Pool::Health, Pool::Mana, Pool::Fatigue].map(|pool| self.pool_percent(pool));
        let can_sleep = self
            .first_allowed([Command::Order(Order::Rest(RestKind::Long))])
            .is_some();
        if can_sleep && (health < fit || fatigue < 12 || mana < 20) {
            Some(RestKind::Long)
        } else {
            (mana < 45 || health < 45).then_some(RestKind::Short)
        }
    }
}
