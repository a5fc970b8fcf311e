//! An automatic player, for tests and balancing. It sends the same commands as a human, and knows
//! only what the screens show: never the dice, nor more of a story event's choices than their stakes.

mod camp;
mod choices;
mod evasion;
mod fight;
mod gear;
mod habit_trial;
mod policy;
mod port;
mod reactions;
mod scenario;
mod sky;
mod stakes;
mod surface;
pub mod trial;
mod workshop;

use std::collections::VecDeque;

pub use self::habit_trial::HabitTrial;
pub use self::policy::{Policy, Style, System};
pub use self::scenario::Scenario;
use crate::battle::{BattleCommand, Battlefield};
use crate::common::motion::Course;
use crate::common::tables::Pool;
use crate::company::Order;
use crate::content::{Ability, Content};
use crate::pipeline::{Command, check};
use crate::state::Campaign;
use crate::surface::Ground;

/// The command with which a bot lets time pass while it travels or works.
pub const ADVANCE: Command = Command::Advance { ticks: 20 };

/// Plays a campaign by fixed rules. Use a new one for each campaign.
#[derive(Default)]
pub struct Bot {
    policy: Policy,
    /// Orders already decided on.
    queue: VecDeque<Command>,
    /// How many items of the hold have been considered for wearing.
    examined: usize,
    /// The move that follows the step which it has just taken.
    after_step: Option<BattleCommand>,
}

/// All that the bot's decisions read.
#[derive(Clone, Copy)]
struct Player<'a> {
    content: &'a Content,
    campaign: &'a Campaign,
    policy: &'a Policy,
}

impl Bot {
    /// Returns a bot that plays by `policy`.
    pub fn new(policy: Policy) -> Self {
        Self {
            policy,
            ..Self::default()
        }
    }

    /// Returns the next command to send, or `None` once the campaign has ended.
    pub fn next(&mut self, content: &Content, campaign: &Campaign) -> Option<Command> {
        if let Some(field) = Battlefield::of(content, campaign) {
            return self.battle_command(field).map(Command::Battle);
        }
        let player = Player {
            content,
            campaign,
            policy: &self.policy,
        };
        if campaign.saga().encounter.is_some() {
            return Some(player.answer());
        }
        if campaign.saga().fate.is_some() {
            return None;
        }
        if let Some(choice) = player.reward().or_else(|| player.perk()) {
            return Some(choice);
        }
        if campaign.player_motion().course != Course::Hold {
            return Some(ADVANCE);
        }
        if let Some(ground) = Ground::current(content, campaign) {
            return Some(player.on_the_ground(&ground));
        }
        if self.queue.is_empty() {
            let orders = gear::next(content, campaign, &mut self.examined);
            self.queue = orders.into_iter().map(Command::Order).collect();
        }
        let command = self
            .queue
            .pop_front()
            .unwrap_or_else(|| player.in_the_sky());
        if matches!(command, Command::Order(Order::Sell { .. })) {
            self.examined = self.examined.saturating_sub(1);
        }
        Some(command)
    }

    fn battle_command(&mut self, field: Battlefield) -> Option<BattleCommand> {
        let decided = self
            .after_step
            .take()
            .filter(|_| field.battle.stepped_from.is_some());
        let mut turn = decided
            .map_or_else(
                || fight::turn(field, self.policy.attention()),
                |command| vec![command],
            )
            .into_iter();
        let command = turn.next();
        self.after_step = turn.next();
        command
    }
}

impl Player<'_> {
    fn uses(self, system: System) -> bool {
        self.policy.uses(system)
    }

    /// Returns the first of `commands` that would not be refused.
    fn first_allowed(self, commands: impl IntoIterator<Item = Command>) -> Option<Command> {
        let mut commands = commands.into_iter();
        commands.find(|command| check(self.content, self.campaign, command).is_ok())
    }

    /// Returns the command that uses a module with such an ability, if one can be used now.
    fn operate(self, is_wanted: impl Fn(&Ability) -> bool) -> Option<Command> {
        let modules = self.campaign.working_modules(self.content);
        let wanted = modules.filter(|module| is_wanted(&module.ability));
        self.first_allowed(wanted.map(|module| Command::Operate(module.id.clone())))
    }

    /// The ore that can be spent without risking the next wages.
    fn spare_ore(self) -> u64 {
        let wages = self.campaign.company_stats(self.content).wages;
        self.campaign.ore().saturating_sub(wages)
    }

    /// Returns how full the party's pool is, as a percentage midway between the mean and the lowest.
    fn pool_percent(self, pool: Pool) -> i64 {
        let company = self.campaign.company();
        let share = |id| {
            let (person, stats) = (company.person(id)?, self.campaign.stats(self.content, id)?);
            let counts =
                pool != Pool::Mana || person.character.calling_in(self.content).is_caster();
            counts.then(|| 100 - 100 * stats.strain(person, pool) / stats.maximum(pool).max(1))
        };
        let shares = Vec::from_iter(company.party().into_iter().filter_map(share));
        shares.iter().min().map_or(100, |worst| {
            (worst + shares.iter().sum::<i64>() / shares.len() as i64) / 2
        })
    }
}
