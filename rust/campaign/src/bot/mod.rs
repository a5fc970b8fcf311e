//! An automatic player, for tests and balancing. It sends the same commands as a human, and knows
//! only what the screens show: never the dice, nor the outcomes of a story event's choices.

mod camp;
mod fight;
mod gear;
mod scenario;
mod surface;
pub mod trial;

use std::collections::VecDeque;

pub use self::scenario::Scenario;
use crate::battle::tactics::Attention;
use crate::battle::{BattleCommand, Battlefield};
use crate::common::motion::{Course, LEAGUE, Point};
use crate::common::tables::MAX_CHOICES;
use crate::company::SUPPLY_PRICE;
use crate::content::{ChoiceRequirement, Content};
use crate::pipeline::Command;
use crate::sky::encounter;
use crate::state::Campaign;
use crate::strategy::strongholds;
use crate::surface::Ground;
use crate::view::sky::PlanetView;
use crate::worldgen::{Chunk, Planet};

/// The command with which a bot lets time pass while it travels or works.
pub const ADVANCE: Command = Command::Advance { ticks: 20 };

/// Plays a campaign by fixed rules. Use a new one for each campaign.
#[derive(Default)]
pub struct Bot {
    /// Orders already decided on.
    queue: VecDeque<Command>,
    /// How many items of the hold have been considered for wearing.
    examined: usize,
    attention: Attention,
    /// The move that follows the step which it has just taken.
    after_step: Option<BattleCommand>,
}

impl Bot {
    /// Returns a bot that takes only some things into account in battle.
    pub fn with_attention(attention: Attention) -> Self {
        Self {
            attention,
            ..Self::default()
        }
    }

    /// Returns the next command to send, or `None` once the campaign has ended.
    pub fn next(&mut self, content: &Content, campaign: &Campaign) -> Option<Command> {
        if let Some(field) = Battlefield::of(content, campaign) {
            let decided = self
                .after_step
                .take()
                .filter(|_| field.battle.stepped_from.is_some());
            let mut turn = decided
                .map_or_else(
                    || fight::turn(field, self.attention),
                    |command| vec![command],
                )
                .into_iter();
            let command = turn.next();
            self.after_step = turn.next();
            return command.map(Command::Battle);
        }
        if campaign.saga().encounter.is_some() {
            return Some(answer(content, campaign));
        }
        if campaign.saga().fate.is_some() {
            return None;
        }
        if let Some(ground) = Ground::current(content, campaign) {
            return Some(surface::next(content, campaign, &ground));
        }
        if campaign.fleet().course != Course::Hold {
            return Some(ADVANCE);
        }
        if self.queue.is_empty() {
            self.queue = gear::next(content, campaign, &mut self.examined)
                .into_iter()
                .map(Command::Order)
                .collect();
        }
        let chore = self
            .queue
            .pop_front()
            .or_else(|| camp::next(content, campaign));
        Some(chore.unwrap_or_else(|| {
            match destination(content, campaign) {
                Some(planet)
                    if campaign
                        .planet_under_fleet(content)
                        .is_some_and(|below| below.chunk == planet.chunk) =>
                {
                    Command::Land
                }
                Some(planet) => Command::Steer(Course::Toward(planet.position)),
                None => Command::Steer(Course::Toward(
                    campaign.fleet().position + Point { x: LEAGUE, y: 0 },
                )),
            }
        }))
    }
}

/// Picks the choice that is likeliest to succeed, preferring those that a trait unlocks and
/// avoiding those with a price.
fn answer(content: &Content, campaign: &Campaign) -> Command {
    let choices = (0..MAX_CHOICES).filter_map(|index| {
        Some((
            index,
            encounter::available_choice(content, campaign, index).ok()?,
        ))
    });
    let preference = |available: &encounter::AvailableChoice| match (
        &available.choice.needs,
        available.choice.test,
    ) {
        (Some(ChoiceRequirement::Trait(_)), _) => available.chance + 30,
        (None, Some(_)) => available.chance + 10,
        (None, None) => 55,
        (Some(_), _) => available.chance * 3 / 5,
    };
    choices
        .max_by_key(|(_, available)| preference(available))
        .map_or(Command::MoveOn, |(index, _)| Command::Answer(index))
}

/// Picks the next planet: a market if supplies are short, a known stronghold, or else a near one
/// that the party is ready for.
fn destination<'a>(content: &'a Content, campaign: &Campaign) -> Option<Planet<'a>> {
    let (company, company_stats) = (campaign.company(), campaign.company_stats(content));
    let is_short = (company.supplies as i64) < company_stats.supplies_eaten
        && campaign.ore() >= company_stats.wages + u64::from(SUPPLY_PRICE);
    if let Some(market) = PlanetView::nearest_held(content, campaign).filter(|_| is_short) {
        return Some(market.planet);
    }
    let party = company.party().len() as u32;
    if let Some((_, planet)) = strongholds::current_target(content, campaign).filter(|_| party > 2)
    {
        return Some(planet);
    }
    let ready_for = strongholds::next_to_find(content, campaign)
        .map_or(1, |stronghold| u32::from(stronghold.danger) - 1)
        .min(party.max(2) - 1)
        .max(1);
    let here = campaign.fleet().position;
    let charted = Chunk::containing(here)
        .around(3)
        .filter(|chunk| !campaign.is_conquered(&chunk.planet_id()));
    let cost = |planet: &Planet| {
        let (over, under) = (
            planet.danger.saturating_sub(ready_for),
            ready_for.saturating_sub(planet.danger),
        );
        let left = campaign
            .planet_progress(&planet.id())
            .map_or(planet.capture_points as usize, |progress| {
                progress.captured.len() - progress.captured_count()
            });
        planet.position.distance(here)
            + LEAGUE * (i64::from(5 * over + under + planet.garrison() / 2) + left as i64)
    };
    charted
        .filter_map(|chunk| campaign.sky(content).planet(chunk))
        .min_by_key(cost)
}
