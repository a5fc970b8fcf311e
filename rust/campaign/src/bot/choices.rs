//! The bot's answers to story events, and its picks among rewards and perks.

use kernel::dice::Dice;

use super::{Player, System};
use crate::common::streams::Stream;
use crate::common::tables::MAX_CHOICES;
use crate::company::Order;
use crate::content::{Catalogue, ChoiceOutcome, ChoiceRequirement, Consequence};
use crate::person::perks;
use crate::pipeline::Command;
use crate::state::{PersonId, Reward};
use crate::story::encounter::{self, AvailableChoice};
use crate::story::rewards;

/// It is this unsure of its own estimates, in ore, so that choices of like worth all get made.
const DOUBT: u32 = 20;

impl Player<'_> {
    /// Returns the choice, and the person for it, whose stakes look best.
    pub(super) fn answer(self) -> Command {
        let (content, campaign, mut dice) = (self.content, self.campaign, self.whim());
        let people = Vec::from_iter(campaign.company().everyone().map(|(id, _)| id));
        let for_choice = |choice| {
            let available = |by| encounter::available_choice(content, campaign, choice, by).ok();
            let usual = available(None)?;
            let is_tried =
                |&&id: &&PersonId| id == usual.by || encounter::needs_a_volunteer(usual.choice);
            let able = people
                .iter()
                .filter(is_tried)
                .filter_map(|&id| available(Some(id)));
            let options =
                Vec::from_iter(able.map(|option| (self.choice_worth(&option), option.by)));
            let (worth, person) =
                self.pick(System::Events, options, &mut dice, |&(worth, _)| worth)?;
            Some((
                worth + i64::from(dice.roll(DOUBT)),
                Command::AnswerBy { choice, person },
            ))
        };
        let options = Vec::from_iter((0..MAX_CHOICES).filter_map(for_choice));
        let best = self.pick(System::Events, options, &mut dice, |&(worth, _)| worth);
        best.map_or(Command::MoveOn, |(_, command)| command)
    }

    /// Returns the pick of the last victory's rewards, if any are on offer.
    pub(super) fn reward(self) -> Option<Command> {
        let offer = Vec::from_iter(self.campaign.company().rewards.iter().enumerate());
        let worth = |&(_, reward): &(usize, &Reward)| match reward {
            Reward::Gear(item) => self.gear_worth(item),
            Reward::Prize(id) => {
                let prize = self.content.battle.rewards.by_id(id).into_iter();
                let recipient = rewards::recipient(self.campaign);
                let brought = prize.flat_map(|prize| &prize.brings);
                brought
                    .map(|consequence| self.stake(recipient, consequence))
                    .sum()
            }
        };
        offer.first()?;
        let (index, _) = self.pick(System::Rewards, offer, &mut self.whim(), worth)?;
        Some(Command::TakeReward(index))
    }

    /// Returns the pick of a perk, if anyone has one to choose.
    pub(super) fn perk(self) -> Option<Command> {
        let person = perks::next_to_choose(self.content, self.campaign)?;
        let offer = perks::offer(self.content, self.campaign, person);
        let perk = self.pick(System::Perks, offer, &mut self.whim(), |perk| {
            self.change_worth(person, |person| person.perks.push(perk.id.clone()))
        })?;
        Some(Command::Order(Order::TakePerk {
            person,
            perk: perk.id.clone(),
        }))
    }

    /// Returns the option of most worth, or any if it ignores `system`.
    fn pick<T>(
        self,
        system: System,
        options: Vec<T>,
        dice: &mut Dice,
        worth: impl Fn(&T) -> i64,
    ) -> Option<T> {
        if self.uses(system) {
            options.into_iter().max_by_key(worth)
        } else {
            dice.deal(options, 1).pop()
        }
    }

    /// Returns dice of its own, which no rule rolls.
    fn whim(self) -> Dice {
        let (campaign, people) = (self.campaign, &self.campaign.company().people);
        let perks: usize = people.iter().map(|person| person.perks.len()).sum();
        let key = [
            campaign.clock().ticks() as i64,
            (campaign.saga().annals.len() + perks) as i64,
        ];
        Stream::Bot.dice_at(campaign.world_seed(), &key)
    }

    fn choice_worth(self, option: &AvailableChoice) -> i64 {
        let (choice, chance) = (option.choice, i64::from(option.chance));
        let price = match &choice.needs {
            Some(ChoiceRequirement::Ore(ore)) => i64::from(*ore),
            Some(ChoiceRequirement::Supplies(supplies)) => {
                i64::from(*supplies) * self.stake(option.by, &Consequence::Supplies(1))
            }
            Some(ChoiceRequirement::Good(good)) => {
                self.stake(option.by, &Consequence::Good(good.clone()))
            }
            Some(ChoiceRequirement::Trait(_)) | None => 0,
        };
        let worth = |is_success| self.outcome_worth(choice.outcome_for(is_success), option.by);
        (chance * worth(true) + (100 - chance) * worth(false)) / 100 - price
    }

    fn outcome_worth(self, outcome: &ChoiceOutcome, by: PersonId) -> i64 {
        let cast = self
            .campaign
            .saga()
            .encounter
            .as_ref()
            .map(|encounter| &encounter.cast);
        let stakes = outcome.consequences().filter_map(|(role, consequence)| {
            let id = role.map_or(Some(by), |role| cast?.get(role).copied())?;
            Some(self.stake(id, consequence))
        });
        stakes.sum()
    }
}
