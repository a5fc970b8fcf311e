//! The bot's work at the bench: repairing, making and improving gear.

use super::gear::{combat_rating, gain};
use super::{Player, System};
use crate::common::tables::{Channel, MAX_PARTY_SIZE};
use crate::company::{self, IMPROVEMENT, Order};
use crate::pipeline::Command;
use crate::state::{Assignment, Item, Person, PersonId};

const WORN_ENOUGH_TO_MEND: u32 = 60;
/// What it takes an hour to be worth, in ore.
const ORE_PER_HOUR: i64 = 30;
/// The least that it wants for its ore: ten-thousandths of a person's strength for each.
const LEAST_RETURN: i64 = 7;
/// It keeps this much back for the next port, until it goes against a stronghold.
const RESERVE: u64 = 60;

impl Player<'_> {
    /// Returns the best work that fits into `hours`. With `is_last_chance`, it keeps no ore back.
    pub(super) fn work(self, hours: u64, is_last_chance: bool) -> Option<Command> {
        let company = self.campaign.company();
        let is_manned = company.party().len() >= MAX_PARTY_SIZE;
        let budget = self
            .spare_ore()
            .saturating_sub(if is_last_chance { 0 } else { RESERVE });
        let improvement = (self.uses(System::Crafting) && is_manned && hours > 0)
            .then(|| self.best_work(budget, hours))
            .flatten();
        let worn_out = company
            .roster()
            .filter(|_| self.spare_ore() > 10 && hours > 0)
            .flat_map(|(person, owner)| {
                let items = owner.gear.iter().enumerate();
                items
                    .filter(|(_, gear)| gear.is_worn && gear.wear >= WORN_ENOUGH_TO_MEND)
                    .map(move |(item, _)| Command::Order(Order::Repair { person, item }))
            });
        improvement.or_else(|| self.first_allowed(worn_out))
    }

    /// Returns the order that puts something just made into the hold, where it is handed out.
    pub(super) fn stow_what_is_made(self) -> Option<Command> {
        let company = self.campaign.company();
        let unworn = company.roster().flat_map(|(person, owner)| {
            let items = owner
                .gear
                .iter()
                .enumerate()
                .filter(|(_, item)| !item.is_worn);
            items.map(move |(item, _)| Command::Order(Order::Stow { person, item }))
        });
        self.first_allowed(unworn)
    }

    fn best_work(self, budget: u64, hours: u64) -> Option<Command> {
        let (content, campaign, company) = (self.content, self.campaign, self.campaign.company());
        if budget < 20 {
            return None;
        }
        let skill = |&id: &PersonId| {
            campaign
                .stats(content, id)
                .map(|stats| stats.get(Channel::CraftQuality))
        };
        let smith = company
            .people_where(Assignment::is_aboard)
            .into_iter()
            .max_by_key(skill)?;
        let (own, workshop) =
            company::craft_quality(content, campaign, &*campaign.stats(content, smith)?);
        let mut options = Vec::new();
        for (id, person) in company
            .party()
            .into_iter()
            .filter_map(|id| Some((id, company.person(id)?)))
        {
            let rating = combat_rating(content, person).max(1);
            let mut offer = |order, gain: i64, ore: u32, time: u8| {
                if u64::from(ore) <= budget && u64::from(time) <= hours {
                    options.push((
                        10_000 * gain / rating / (i64::from(ore) + ORE_PER_HOUR * i64::from(time)),
                        order,
                    ));
                }
            };
            for (item, gear) in person
                .gear
                .iter()
                .enumerate()
                .filter(|(_, gear)| gear.is_worn)
            {
                // Effects go up in whole steps, so it looks two improvements ahead.
                let gains = [1, 2].map(|count| {
                    (combat_rating(content, &improved(person, item, count)) - rating)
                        / i64::from(count)
                });
                offer(
                    Order::Improve {
                        smith,
                        person: id,
                        item,
                    },
                    gains[0].max(gains[1]),
                    company::improvement_price(gear),
                    1,
                );
            }
            for (kind, recipe) in content
                .people
                .items
                .iter()
                .filter_map(|kind| Some((kind, kind.recipe.as_ref()?)))
            {
                if u64::from(recipe.ore) <= budget && u64::from(recipe.hours) <= hours {
                    let made = Item::new(&kind.id, own as u32 + workshop);
                    let gain = gain(content, person, &made).map_or(0, |(gain, _)| gain);
                    offer(
                        Order::Craft {
                            person: smith,
                            recipe: kind.id.clone(),
                        },
                        gain,
                        recipe.ore.into(),
                        recipe.hours,
                    );
                }
            }
        }
        options.retain(|&(worth, _)| worth >= LEAST_RETURN);
        options.sort_by_key(|&(worth, _)| -worth);
        self.first_allowed(options.into_iter().map(|(_, order)| Command::Order(order)))
    }
}

fn improved(person: &Person, index: usize, times: u32) -> Person {
    let mut person = person.clone();
    let item = &mut person.gear[index];
    (item.quality, item.wear) = (item.quality + times * IMPROVEMENT, 0);
    person
}
