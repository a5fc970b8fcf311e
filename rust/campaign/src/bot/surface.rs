//! The bot on the ground: which sites it takes and how, and when it mines or leaves.

use super::sky::{FIT_FOR_A_STRONGHOLD, FIT_TO_FIGHT};
use super::{ADVANCE, Player, Style, System};
use crate::common::clock::TICKS_PER_HOUR;
use crate::common::motion::{Point, UNIT};
use crate::common::tables::Pool;
use crate::content::{Approach, BattleEdge, Consequence, SiteDef};
use crate::pipeline::Command;
use crate::surface::Ground;
use crate::surface::mining::{self, PICK_REACH};
use crate::surface::paths::{Caution, Path};
use crate::surface::patrols::{self, PURSUIT_PER_ALARM};
use crate::surface::sites::{Attempt, pursuit_for_force, site_here};

/// What it takes an hour to be worth, in ore. Everything on the ground is weighed in ore.
const ORE_PER_HOUR: i64 = 14;
/// What it takes a point of pursuit to be worth.
const ORE_PER_PURSUIT: i64 = 30;
/// About how far the party walks in an hour, bends and pauses included.
const WALK_PER_HOUR: i64 = 480 * UNIT;
const HOUR: i64 = TICKS_PER_HOUR as i64;

impl Player<'_> {
    pub(super) fn on_the_ground(self, ground: &Ground) -> Command {
        let (content, campaign) = (self.content, self.campaign);
        let here = campaign.player_motion().position;
        if self.ticks_in_hand() < HOUR as u64 {
            return Command::TakeOff;
        }
        let deposits = mining::deposits(content, campaign, ground);
        if deposits
            .iter()
            .any(|deposit| deposit.rock.position.is_within(PICK_REACH, here))
        {
            return ADVANCE;
        }
        let site = self.next_site(ground);
        let onward = site.map(|point| ground.terrain.sites[point].gate);
        let profit = |deposit: &mining::Deposit| {
            let rock = deposit.rock.position;
            let detour = here.distance(rock)
                + onward.map_or(0, |gate| rock.distance(gate) - here.distance(gate));
            let ticks = deposit.ticks as i64 + detour * HOUR / WALK_PER_HOUR;
            let has_time = (ticks + HOUR) as u64 <= self.ticks_in_hand();
            let profit = deposit.ore as i64 - ticks * ORE_PER_HOUR / HOUR;
            if !has_time || profit <= 0 {
                return 0;
            }
            let is_watched =
                self.uses(System::Stealth) && patrols::is_watched(campaign, ground, rock);
            profit - i64::from(is_watched) * PURSUIT_PER_ALARM * ORE_PER_PURSUIT
        };
        let wants_ore = self.uses(System::Mining)
            && campaign.saga().fate.is_none()
            && campaign.strongholds_fallen() < 3;
        let richest = deposits
            .iter()
            .filter(|_| wants_ore)
            .map(|deposit| (profit(deposit), deposit))
            .filter(|&(profit, _)| profit > 0)
            .max_by_key(|&(profit, _)| profit)
            .map(|(_, deposit)| deposit);
        let is_here = site.is_some() && site == site_here(campaign, ground);
        if let Some(deposit) = richest.filter(|_| !is_here || site == Some(ground.keep())) {
            return self.walk_to(ground, deposit.rock.position);
        }
        let Some((point, way)) =
            site.and_then(|point| Some((point, self.best_way(ground, point)?.1)))
        else {
            return Command::TakeOff;
        };
        let is_a_stronghold = point == ground.keep()
            && campaign
                .saga()
                .stronghold_at(content, ground.planet.chunk)
                .is_some();
        let fit = if is_a_stronghold {
            FIT_FOR_A_STRONGHOLD
        } else {
            FIT_TO_FIGHT
        } - 10;
        let is_unfit = way.way.approach == Approach::Force && self.pool_percent(Pool::Health) < fit;
        let can_sleep = campaign.company().supplies >= campaign.company().size() as u64;
        if is_unfit && can_sleep {
            Command::TakeOff
        } else if !is_here {
            self.walk_to(ground, ground.terrain.sites[point].gate)
        } else if self.ticks_in_hand() <= way.ticks.into() {
            self.draw_off()
                .unwrap_or(Command::TakeSite(way.way.approach))
        } else {
            Command::TakeSite(way.way.approach)
        }
    }

    fn walk_to(self, ground: &Ground, to: Point) -> Command {
        let careful = Caution {
            hazards: self.uses(System::Hazards),
            patrols: self.uses(System::Stealth),
        };
        let cost = |&avoid: &Caution| {
            let path = Path::find(self.content, self.campaign, ground, to, avoid);
            let alarms = 5 * HOUR * path.seen_by.len() as i64 * i64::from(careful.patrols);
            path.route.ticks() as i64
                + alarms
                + 12 * i64::from(path.exposure) * i64::from(careful.hazards)
        };
        let bold = Caution {
            hazards: false,
            ..careful
        };
        let choices = [careful]
            .into_iter()
            .chain((careful.hazards && ground.terrain.portal.is_some()).then_some(bold));
        let avoid = if choices.clone().count() > 1 {
            choices.min_by_key(cost)
        } else {
            None
        };
        Command::Walk {
            to,
            avoid: avoid.unwrap_or(careful),
        }
    }

    /// Picks the site to take next. It is the keep, once no other is worth its price.
    fn next_site(self, ground: &Ground) -> Option<usize> {
        let campaign = self.campaign;
        let (progress, here) = (
            campaign.planet_progress(&ground.planet.id())?,
            campaign.player_motion().position,
        );
        let open =
            (0..ground.sites.len()).filter(|&point| progress.point(point as i64) == Some(false));
        let gate = |point: usize| ground.terrain.sites[point].gate;
        if !self.uses(System::Sites) {
            return open.min_by_key(|&point| gate(point).distance(here));
        }
        let keep = gate(ground.keep());
        let profit = |point: usize| {
            let detour =
                here.distance(gate(point)) + gate(point).distance(keep) - here.distance(keep);
            let price = self.best_way(ground, point)?.0 + detour * ORE_PER_HOUR / WALK_PER_HOUR;
            Some(self.worth_of_site(ground, ground.sites[point]) - price)
        };
        let worthwhile = open
            .clone()
            .filter(|&point| point != ground.keep() && profit(point) > Some(0));
        worthwhile
            .min_by_key(|&point| gate(point).distance(here))
            .or(open.clone().next_back())
    }

    fn worth_of_site(self, ground: &Ground, site: &SiteDef) -> i64 {
        let (content, campaign) = (self.content, self.campaign);
        let reward = |consequence: &Consequence| match *consequence {
            Consequence::Ore(ore) => ore.into(),
            Consequence::Supplies(supplies) => 2 * i64::from(supplies),
            Consequence::Clues(clues) => clues.into(),
            _ => 15,
        };
        let edge = |edge: &BattleEdge| match edge {
            BattleEdge::Ally if campaign.company().size() < 6 => 90,
            BattleEdge::Foe(_) | BattleEdge::Ally => 40,
            _ => 25,
        };
        let is_a_stronghold = campaign
            .saga()
            .stronghold_at(content, ground.planet.chunk)
            .is_some();
        let stakes =
            if is_a_stronghold { 4 } else { 1 } + i64::from(self.policy.style == Style::Ghost);
        site.brings.iter().map(reward).sum::<i64>()
            + stakes
                * site
                    .if_left
                    .iter()
                    .chain(&site.if_taken)
                    .map(edge)
                    .sum::<i64>()
    }

    /// Returns the cheapest way to take a site, with what it reckons that costs in ore.
    fn best_way<'a>(self, ground: &Ground<'a>, point: usize) -> Option<(i64, Attempt<'a>)> {
        let (content, campaign, style) = (self.content, self.campaign, self.policy.style);
        let fight = match style {
            Style::Raider => 5,
            Style::Balanced | Style::Builder => 35,
            Style::Ghost => 90,
        } + (100 - self.pool_percent(Pool::Health)) / 2;
        let cost = |attempt: &Attempt| {
            let way = attempt.way;
            let ore = i64::from(attempt.ore) / if style == Style::Builder { 2 } else { 1 };
            let risk = if way.approach == Approach::Force {
                fight + pursuit_for_force(ground, point) * ORE_PER_PURSUIT
            } else {
                (fight + PURSUIT_PER_ALARM * ORE_PER_PURSUIT) * i64::from(100 - attempt.chance)
                    / 100
            };
            i64::from(attempt.ticks) * ORE_PER_HOUR / HOUR
                + ore
                + 3 * i64::from(way.supplies)
                + i64::from(way.blood)
                + risk
        };
        let is_considered = |attempt: &Attempt| {
            let is_its_way = match attempt.way.approach {
                Approach::Force => true,
                Approach::Stealth => self.uses(System::Sites) && self.uses(System::Stealth),
                Approach::Talk | Approach::Payment | Approach::Favour => self.uses(System::Sites),
            };
            is_its_way
                && self.spare_ore() >= attempt.ore.into()
                && attempt.check(content, campaign, ground).is_ok()
        };
        let attempts = ground
            .sites
            .get(point)?
            .ways
            .iter()
            .map(|way| Attempt::new(content, campaign, ground, point, way));
        attempts
            .filter(is_considered)
            .map(|attempt| (cost(&attempt), attempt))
            .min_by_key(|&(cost, _)| cost)
    }
}
