//! What the bot takes the stakes of an event or a reward to be worth to it now, in ore.

use super::Player;
use super::gear::{combat_rating, gain};
use crate::common::streams::Stream;
use crate::common::tables::{MAX_PARTY_SIZE, Pool};
use crate::content::{Catalogue, Consequence, MoveEffect};
use crate::state::{Ailment, Item, Person, PersonId};
use crate::strategy::strongholds;

/// The ore that one percent of a fighter's strength is worth for the rest of a campaign.
const ORE_PER_PERCENT: i64 = 7;
const ORE_PER_HOUR: i64 = 16;
const PERK: i64 = 130;

impl Player<'_> {
    /// Returns the worth of a consequence that befalls `id`.
    pub(super) fn stake(self, id: PersonId, consequence: &Consequence) -> i64 {
        let (content, campaign, company) = (self.content, self.campaign, self.campaign.company());
        let saga = campaign.saga();
        let fights = |worth: i64| {
            if company.is_in_party(id) {
                worth
            } else {
                worth / 4
            }
        };
        match consequence {
            Consequence::Ore(ore) => i64::from(*ore).max(-(campaign.ore() as i64)),
            Consequence::Supplies(more) => {
                i64::from(*more) * if company.supplies < 15 { 5 } else { 2 }
            }
            Consequence::Clues(clues) => {
                let is_needed = strongholds::next_to_find(content, campaign).is_some();
                i64::from(*clues) * if is_needed { 4 } else { 0 }
            }
            Consequence::Pursuit(more) if i64::from(saga.pursuit) + i64::from(*more) >= 95 => {
                -400 * i64::from(*more)
            }
            Consequence::Pursuit(more) => -i64::from(*more) * (32 + i64::from(saga.pursuit) / 3),
            Consequence::Hands(more) => 14 * i64::from(*more),
            Consequence::Unrest(more) => -i64::from(*more) * (10 + 35 * i64::from(saga.unrest)),
            Consequence::Hours(hours) => {
                let is_caught = u64::from(*hours) >= self.hours_in_hand();
                -ORE_PER_HOUR * i64::from(*hours) - 140 * i64::from(is_caught)
            }
            Consequence::Sighted => -20 - 40 * campaign.hunt().hunting().count() as i64,
            Consequence::Good(good) => {
                let effects = content
                    .battle
                    .goods
                    .by_id(good)
                    .into_iter()
                    .flat_map(|good| &good.action.does);
                let heals = effects
                    .into_iter()
                    .any(|effect| matches!(effect, MoveEffect::Heal(_)));
                if heals && company.stock(good) < 2 {
                    36
                } else {
                    20
                }
            }
            Consequence::Item(kind) => content.people.items.by_id(kind).map_or(0, |kind| {
                // The dice of the quality are not the real ones.
                let mut dice = Stream::Consequence.dice(0);
                self.gear_worth(&Item::found(kind, campaign.danger(), &mut dice))
            }),
            Consequence::Trait(gained) => {
                fights(self.change_worth(id, |person| _ = person.traits.insert(gained.clone())))
            }
            Consequence::Loses(lost) => {
                fights(self.change_worth(id, |person| _ = person.traits.remove(lost)))
            }
            Consequence::Ailment(ailment) => {
                let hours = content
                    .people
                    .ailments
                    .by_id(ailment)
                    .map_or(0, |kind| kind.hours);
                let fresh = Ailment {
                    left: 1,
                    is_tended: false,
                };
                let worth = self.change_worth(id, |person| {
                    _ = person.ailments.insert(ailment.clone(), fresh)
                });
                fights(worth * i64::from(hours.min(60)) / 120 - 8)
            }
            Consequence::Harm(harm) => fights(-3 * i64::from(*harm)),
            Consequence::Heal(percent) => {
                fights(self.missing_health(id).min((*percent).into()) / 2)
            }
            Consequence::Rest(percent) => {
                let missing = |pool| (100 - self.pool_percent(pool)).min((*percent).into());
                missing(Pool::Health) * 5 / 2 + missing(Pool::Mana) / 2
            }
            Consequence::Train(_, points) => fights(i64::from(*points) / 2),
            Consequence::Perk => fights(PERK),
            Consequence::Tie(kind, _) => {
                let is_grudge = content
                    .people
                    .ties
                    .by_id(kind)
                    .is_some_and(|kind| kind.is_grudge);
                fights(if is_grudge { 0 } else { 80 })
            }
            Consequence::Fight(foes) => {
                let foes = foes.iter().filter_map(|foe| content.battle.foes.by_id(foe));
                let threat: i64 = foes.map(|foe| i64::from(foe.threat)).sum();
                let strength = company.party().len() as i64 * self.pool_percent(Pool::Health);
                70 - 4200 * threat / strength.max(1)
            }
            Consequence::Recruit if company.size() <= MAX_PARTY_SIZE => 130,
            Consequence::Recruit => 25,
            Consequence::Sequel(_) | Consequence::Waits(_) => 25,
            Consequence::Captured(_) => -90 + fights(-250),
            Consequence::Leaves | Consequence::Dies => -140 + fights(-420),
            Consequence::Freed => 500,
            Consequence::Untie(_) | Consequence::Flag(_) | Consequence::Unflag(_) => 0,
        }
    }

    /// Returns what an item would be worth to whoever gains most by it, or else its price in port.
    pub(super) fn gear_worth(self, item: &Item) -> i64 {
        let company = self.campaign.company();
        let party = company
            .party()
            .into_iter()
            .filter_map(|id| company.person(id));
        let percents = party.filter_map(|person| {
            Some(
                100 * gain(self.content, person, item)?.0
                    / combat_rating(self.content, person).max(1),
            )
        });
        (ORE_PER_PERCENT * percents.max().unwrap_or_default()).max(20)
    }

    /// Returns the worth of a lasting change to a person.
    pub(super) fn change_worth(self, id: PersonId, change: impl FnOnce(&mut Person)) -> i64 {
        let Some(before) = self.campaign.company().person(id) else {
            return 0;
        };
        let mut after = before.clone();
        change(&mut after);
        let [before, after] = [before, &after].map(|person| combat_rating(self.content, person));
        ORE_PER_PERCENT * 100 * (after - before) / before.max(1)
    }

    fn missing_health(self, id: PersonId) -> i64 {
        let person = self.campaign.company().person(id);
        let person = person.zip(self.campaign.stats(self.content, id));
        person.map_or(0, |(person, stats)| {
            100 * stats.strain(person, Pool::Health) / stats.maximum(Pool::Health).max(1)
        })
    }
}
