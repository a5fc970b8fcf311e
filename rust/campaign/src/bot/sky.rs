//! The bot in the sky: what it does before it goes on, where it goes, and by which route.

use super::{Player, Style, System, fight};
use crate::common::clock::TICKS_PER_HOUR;
use crate::common::motion::{LEAGUE, Point};
use crate::common::tables::{MAX_PARTY_SIZE, MAX_ROUTE_LEAGUES, Pool};
use crate::company::Order;
use crate::content::Ability;
use crate::pipeline::Command;
use crate::sky::passage::{Passage, Pilotage, meeting_point};
use crate::state::Job;
use crate::story::sequels;
use crate::strategy::weather::Forecast;
use crate::strategy::{chart, strongholds, traffic};
use crate::worldgen::{Chunk, Planet, ShipKind};

/// The health that it wants before it goes against an ordinary world, and against a stronghold.
pub(super) const FIT_TO_FIGHT: i64 = 62;
pub(super) const FIT_FOR_A_STRONGHOLD: i64 = 82;
/// It lands only with this many hours in hand.
const HOURS_TO_LAND: u64 = 4;
const HOUR: u64 = TICKS_PER_HOUR as u64;

impl<'a> Player<'a> {
    pub(super) fn in_the_sky(self) -> Command {
        let (content, campaign) = (self.content, self.campaign);
        let goal = self.destination();
        let chores = self
            .stow_what_is_made()
            .or_else(|| self.build())
            .or_else(|| self.staff())
            .or_else(|| {
                self.first_allowed(
                    fight::loadout_orders(content, campaign)
                        .into_iter()
                        .map(Command::Order),
                )
            })
            .or_else(|| self.trade(goal.as_ref().map(|planet| planet.chunk)))
            .or_else(|| self.first_aid())
            .or_else(|| {
                self.operate(|ability| match ability {
                    Ability::Survey(_) => true,
                    Ability::Grapple => self.policy.style != Style::Builder,
                    Ability::Dredge => self.uses(System::Mining) && self.hours_in_hand() > 1,
                    _ => false,
                })
            });
        let Some(goal) = goal.filter(|_| chores.is_none()) else {
            return chores.unwrap_or_else(|| {
                self.sail_to(
                    campaign.fleet().position
                        + Point {
                            x: 2 * LEAGUE,
                            y: 0,
                        },
                )
            });
        };
        let is_there = campaign
            .planet_under_fleet(content)
            .is_some_and(|below| below.chunk == goal.chunk);
        let is_a_stronghold = campaign.saga().stronghold_at(content, goal.chunk).is_some();
        let can_stop = !Forecast::of(content, campaign).is_harmful(campaign.fleet().position);
        let fit = if is_a_stronghold {
            FIT_FOR_A_STRONGHOLD
        } else {
            FIT_TO_FIGHT
        };
        let rest = self.rest_needed(fit).filter(|_| can_stop);
        let hours = self.hours_in_hand();
        if let Some(work) = self
            .work(hours.saturating_sub(2), is_a_stronghold)
            .filter(|_| can_stop)
        {
            return work;
        }
        match rest {
            Some(kind) if hours >= kind.hours().into() => return Command::Order(Order::Rest(kind)),
            Some(kind) if is_there => {
                let ruse = self
                    .hide()
                    .or_else(|| self.draw_off())
                    .or_else(|| self.give_up_a_world());
                return ruse.unwrap_or(Command::Order(Order::Rest(kind)));
            }
            // It rests at the far end instead, where nobody is looking for it.
            Some(_) | None => {}
        }
        if !is_there {
            let errand = self
                .raid()
                .or_else(|| self.rendezvous(&goal))
                .or_else(|| self.delivery(&goal));
            return errand.unwrap_or_else(|| self.sail_to(goal.position));
        }
        let ruse = (hours < HOURS_TO_LAND)
            .then(|| self.draw_off().or_else(|| self.hide()))
            .flatten();
        let boat = || {
            self.operate(|ability| *ability == Ability::SecondLanding && self.uses(System::Sites))
        };
        // With a hunter alongside and no ruse left, it stands to meet the boarders.
        let stand = (hours == 0).then_some(Command::Wait { hours: 1 });
        ruse.or(stand).or_else(boat).unwrap_or(Command::Land)
    }

    /// Returns the command that sets out for `to` by the route that it likes best.
    pub(super) fn sail_to(self, to: Point) -> Command {
        let (content, campaign) = (self.content, self.campaign);
        let from = campaign.fleet().position;
        let to =
            from + (to - from).with_length(from.distance(to).min((MAX_ROUTE_LEAGUES - 1) * LEAGUE));
        let is_far = !from.is_within(3 * LEAGUE / 2, to);
        let is_running = campaign.clock().ticks() < campaign.voyage().dashing_until;
        if let Some(dash) =
            self.operate(|ability| is_far && !is_running && matches!(ability, Ability::Dash(_)))
        {
            return dash;
        }
        let cost = |&by: &Pilotage| {
            Passage::plot(content, campaign, to, by).map_or(u64::MAX, |passage| {
                let hunted = passage.meets_a_hunter && self.uses(System::Evasion);
                passage.route.ticks()
                    + 3 * passage.storm_ticks
                    + 8 * HOUR * (u64::from(passage.meets_a_patrol) + u64::from(hunted))
            })
        };
        let plotted = || {
            [Pilotage::Quick, Pilotage::Quiet]
                .into_iter()
                .min_by_key(cost)
        };
        let by = self
            .uses(System::Route)
            .then(plotted)
            .flatten()
            .unwrap_or(Pilotage::Direct);
        Command::Sail { to, by }
    }

    /// Returns the command that boards a convoy, or makes for one that is near.
    fn raid(self) -> Option<Command> {
        let (content, campaign) = (self.content, self.campaign);
        let reach = match self.policy.style {
            Style::Raider => 3 * LEAGUE / 2,
            Style::Balanced => LEAGUE / 2,
            Style::Builder | Style::Ghost => return None,
        };
        let is_fit = self.pool_percent(Pool::Health) >= FIT_FOR_A_STRONGHOLD
            && campaign.company().party().len() >= MAX_PARTY_SIZE;
        if !is_fit || self.hours_in_hand() < HOURS_TO_LAND || campaign.strongholds_fallen() >= 3 {
            return None;
        }
        let fleet = campaign.fleet().position;
        let convoys = traffic::in_sight(content, campaign)
            .into_iter()
            .filter(|lane| lane.kind == ShipKind::Convoy);
        let near = convoys
            .map(|convoy| meeting_point(content, campaign, &convoy))
            .find(|place| place.is_within(reach, fleet));
        self.first_allowed([Command::Board])
            .or(near.map(|to| Command::Sail {
                to,
                by: Pilotage::Direct,
            }))
    }

    /// Returns the way to a story or a captive that waits on the map, if that is worth the detour.
    fn rendezvous(self, goal: &Planet) -> Option<Command> {
        let (sky, here) = (
            self.campaign.sky(self.content),
            self.campaign.fleet().position,
        );
        let worth_it = sequels::waiting(self.content, self.campaign).filter_map(|(_, place)| {
            let via = sky
                .planet(place.planet)
                .filter(|planet| planet.chunk != goal.chunk)?;
            let there = here.distance(via.position);
            let detour =
                there + via.position.distance(goal.position) - here.distance(goal.position);
            let most = if place.captive.is_some() {
                6 * LEAGUE
            } else {
                3 * LEAGUE / 2
            };
            let is_in_time =
                self.campaign.clock().until(place.until) > 3 * HOUR * (there / LEAGUE) as u64;
            (detour <= most && is_in_time && there > via.orbit()).then_some((there, via.position))
        });
        worth_it
            .min_by_key(|&(there, _)| there)
            .map(|(_, to)| self.sail_to(to))
    }

    /// Returns the way to a world that it has a delivery for, unless that is `goal`.
    fn delivery(self, goal: &Planet) -> Option<Command> {
        let mut contracts = self.campaign.voyage().contracts.iter();
        let world = contracts.find_map(|contract| match contract.job {
            Job::Deliver(world) if world != goal.chunk => {
                self.campaign.sky(self.content).planet(world)
            }
            _ => None,
        })?;
        Some(self.sail_to(world.position))
    }

    /// Picks the next world: a port if it is out of supplies, one that it has begun, a stronghold
    /// that it is ready for, a lead, or else whatever is near and weak.
    fn destination(self) -> Option<Planet<'a>> {
        let (content, campaign) = (self.content, self.campaign);
        let (company, sky, here) = (
            campaign.company(),
            campaign.sky(content),
            campaign.fleet().position,
        );
        if campaign.worlds_held() == 0 && here.is_within(2 * LEAGUE, Point::ZERO) {
            return sky.planet(Chunk::START);
        }
        let party = company.party().len() as u32;
        let cost = |planet: &Planet| {
            let danger = campaign.danger_in(planet.chunk);
            let is_begun = campaign
                .planet_progress(&planet.id())
                .is_some_and(|progress| progress.captured_count() > 0);
            let is_promised = campaign
                .voyage()
                .contracts
                .iter()
                .any(|contract| contract.job == Job::Liberate(planet.chunk));
            let leagues = 4 * planet.party_needed(danger).saturating_sub(party)
                + planet.garrison_at(danger) / 2;
            planet.position.distance(here)
                + LEAGUE * (i64::from(leagues) - 3 * i64::from(is_begun || is_promised))
        };
        let strongholds = strongholds::targets(content, campaign)
            .into_iter()
            .map(|(_, planet)| planet);
        let is_warm = |planet: &Planet, cold_at| {
            let hours = 3 * planet.position.distance(here) as u64 / LEAGUE as u64;
            campaign.clock().until(cold_at) > hours * HOUR
        };
        let leads = campaign.saga().leads.iter().filter_map(|lead| {
            sky.planet(lead.planet)
                .filter(|planet| is_warm(planet, lead.cold_at))
        });
        let others = || {
            let near = Chunk::containing(here).around(3).filter(|&chunk| {
                chart::is_known(campaign, chunk)
                    && !campaign.is_conquered(&chunk.planet_id())
                    && campaign.saga().stronghold_at(content, chunk).is_none()
            });
            near.filter_map(|chunk| sky.planet(chunk)).min_by_key(cost)
        };
        let is_ready =
            party >= MAX_PARTY_SIZE as u32 - u32::from(campaign.strongholds_fallen() == 0);
        strongholds
            .filter(|_| is_ready)
            .min_by_key(cost)
            .or_else(|| leads.min_by_key(cost))
            .or_else(others)
    }
}
