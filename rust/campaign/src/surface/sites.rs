//! Takes a site by one of its ways.

use super::garrison::Garrison;
use super::{Ground, conquest, patrols};
use crate::battle::setup;
use crate::common::clock::TICKS_PER_HOUR;
use crate::common::refusal::{OrderRefusal, Refusal, VoyageRefusal, require};
use crate::common::streams::Stream;
use crate::common::tables::{Pool, Skill};
use crate::content::{Approach, BattleEdge, Consequence, Content, Way};
use crate::person::{health, skills};
use crate::state::{BattleCause, Campaign, CommandContext, Event, PersonId};
use crate::story::consequence::apply_consequence;
use crate::story::encounter::test_chance;
use crate::strategy::{StructureEffects, day, pursuit};
use crate::worldgen::Chunk;

/// How much pursuit rises when a world falls.
pub const PURSUIT_PER_CONQUEST: i64 = 4;
const PURSUIT_PER_ASSAULT: i64 = 3;
const SKILL_POINTS_PER_CAPTURE: u64 = 10;
const SKILL_POINTS_PER_TEST: u64 = 30;

/// One way to take a site, with its price and its odds as they are now.
pub struct Attempt<'a> {
    pub point: usize,
    pub way: &'a Way,
    pub ticks: u32,
    pub ore: u32,
    /// Who makes its test, if it has one, and otherwise the leader.
    pub by: PersonId,
    /// The percent chance that it works. For force, it is 100, and the battle decides.
    pub chance: u32,
}

impl<'a> Attempt<'a> {
    /// Works out one way of taking the site at `point`.
    pub fn new(
        content: &Content,
        campaign: &Campaign,
        ground: &Ground,
        point: usize,
        way: &'a Way,
    ) -> Self {
        let (company, danger) = (campaign.company(), campaign.danger_in(ground.planet.chunk));
        let rank = |id| {
            let tested = company.person(id).zip(way.test);
            tested.map_or(0, |(person, test)| person.skill_progress(test.skill).rank())
        };
        let by = company
            .party()
            .into_iter()
            .rev()
            .max_by_key(|&id| rank(id))
            .unwrap_or(PersonId::LEADER);
        let haste = StructureEffects::of(content, campaign).capture_percent(ground.planet.position)
            + campaign.company_stats(content).capture as u32;
        Self {
            point,
            way,
            ticks: u32::from(way.hours) * TICKS_PER_HOUR * 100 / (100 + haste),
            ore: u32::from(way.ore) * (1 + danger) / 2,
            by,
            chance: way.test.map_or(100, |test| test_chance(test, rank(by))),
        }
    }

    /// Checks all but that the party is there.
    ///
    /// # Errors
    ///
    /// Fails if the way is closed, or the company can't pay for it.
    pub fn check(
        &self,
        content: &Content,
        campaign: &Campaign,
        ground: &Ground,
    ) -> Result<(), Refusal> {
        let (way, planet) = (self.way, &ground.planet);
        let progress = campaign
            .planet_progress(&planet.id())
            .ok_or(VoyageRefusal::NotAtSite)?;
        require(
            progress.point(self.point as i64) == Some(false),
            Refusal::AlreadyCaptured,
        )?;
        let is_a_lair = self.point == ground.keep()
            && campaign
                .saga()
                .stronghold_at(content, planet.chunk)
                .is_some();
        require(
            way.approach == Approach::Force || !is_a_lair,
            VoyageRefusal::WillNotYield,
        )?;
        require(
            !progress.botched.contains(&(self.point, way.approach)),
            VoyageRefusal::AlreadyTried,
        )?;
        let is_watched =
            way.approach == Approach::Stealth && progress.alerted.contains(&self.point);
        require(!is_watched, VoyageRefusal::Alerted)?;
        let is_last = progress.captured_count() + 1 == progress.captured.len();
        require(is_last || !way.needs_the_rest, VoyageRefusal::SitesLeft)?;
        let can_stand_it = |id| {
            let person = campaign
                .company()
                .person(id)
                .zip(campaign.stats(content, id));
            person.is_none_or(|(person, stats)| {
                stats.current(person, Pool::Health) > self.blood(stats.maximum(Pool::Health))
            })
        };
        require(
            way.blood == 0 || campaign.company().party().into_iter().all(can_stand_it),
            VoyageRefusal::TooHurt,
        )?;
        let needed = way.supplies.into();
        require(
            campaign.company().supplies >= needed,
            Refusal::Company(OrderRefusal::SuppliesShort { needed }),
        )?;
        campaign.require_ore(self.ore)
    }

    fn blood(&self, full_health: i64) -> i64 {
        full_health * i64::from(self.way.blood) / 100
    }
}

/// Returns the point of the site whose ring the leader stands in, if it is not taken yet.
pub fn site_here(campaign: &Campaign, ground: &Ground) -> Option<usize> {
    let point = ground
        .terrain
        .site_at(campaign.landing()?.leader.position)?;
    let progress = campaign.planet_progress(&ground.planet.id())?;
    (progress.point(point as i64) == Some(false)).then_some(point)
}

pub(crate) fn plan<'a>(
    content: &Content,
    campaign: &Campaign,
    ground: &Ground<'a>,
    approach: Approach,
) -> Result<Attempt<'a>, Refusal> {
    let point = site_here(campaign, ground).ok_or(VoyageRefusal::NotAtSite)?;
    let mut ways = ground
        .sites
        .get(point)
        .into_iter()
        .flat_map(|site| &site.ways);
    let way = ways
        .find(|way| way.approach == approach)
        .ok_or(VoyageRefusal::NoSuchWay)?;
    let attempt = Attempt::new(content, campaign, ground, point, way);
    attempt.check(content, campaign, ground).map(|()| attempt)
}

/// Spends the hours, and then the rest. A hunter that comes meanwhile leaves the site as it was.
pub(crate) fn attempt(context: &mut CommandContext, ground: &Ground, attempt: &Attempt) {
    let (way, point) = (attempt.way, attempt.point);
    context.halt();
    day::pass_ticks(context, attempt.ticks);
    if context.campaign().is_time_stopped() || context.campaign().landing().is_none() {
        return;
    }
    pay(context, attempt);
    let campaign = context.campaign();
    if way.approach == Approach::Force {
        if let Some(garrison) = Garrison::of(context.content, campaign, ground, point) {
            let cause = BattleCause::Guards {
                planet: ground.planet.chunk,
                point,
            };
            return setup::begin(context, cause, &garrison.setup, &garrison.edges);
        }
        return take(context, ground, point);
    }
    let key = [
        ground.planet.chunk.x,
        ground.planet.chunk.y,
        point as i64,
        way.approach as i64,
    ];
    let is_success = Stream::SiteTest
        .dice_at(campaign.world_seed(), &key)
        .chance(attempt.chance);
    context.emit(Event::WayTried {
        planet: ground.planet.id(),
        point,
        approach: way.approach,
        is_success,
    });
    for id in context.campaign().company().party() {
        way.test
            .into_iter()
            .for_each(|test| skills::train(context, id, test.skill, SKILL_POINTS_PER_TEST));
    }
    if is_success {
        take(context, ground, point);
    } else {
        patrols::alert(context, ground, point);
    }
}

/// Takes the site that the leader stands at, if its guards have been beaten or bribed.
pub(crate) fn claim_if_cleared(context: &mut CommandContext, ground: &Ground) {
    let campaign = context.campaign();
    let progress = campaign.planet_progress(&ground.planet.id());
    let is_cleared = |&point: &usize| progress.is_some_and(|progress| progress.is_unguarded(point));
    if let Some(point) = site_here(campaign, ground).filter(is_cleared) {
        take(context, ground, point);
        if let pursuit @ 1.. = pursuit_for_force(ground, point) {
            pursuit::raise_alarm(context, pursuit);
        }
    }
}

/// Returns how much pursuit rises when a site is taken by force. A fight is heard far off, but
/// nobody is listening on the first world, and the keep's fall is news however it comes.
pub fn pursuit_for_force(ground: &Ground, point: usize) -> i64 {
    let is_heard = point != ground.keep() && ground.planet.chunk != Chunk::START;
    PURSUIT_PER_ASSAULT * i64::from(is_heard)
}

fn pay(context: &mut CommandContext, attempt: &Attempt) {
    if attempt.ore > 0 {
        context.spend_ore(attempt.ore.into());
    }
    let supplies = context.campaign().company().supplies;
    if attempt.way.supplies > 0 {
        context.emit(Event::SuppliesSet(
            supplies.saturating_sub(attempt.way.supplies.into()),
        ));
    }
    for id in context.campaign().company().party() {
        let lost = context.person(id).map_or(0, |(person, stats)| {
            attempt
                .blood(stats.maximum(Pool::Health))
                .min(stats.current(person, Pool::Health) - 1)
        });
        health::strain(context, id, Pool::Health, lost.max(0));
    }
}

fn take(context: &mut CommandContext, ground: &Ground, point: usize) {
    let planet = ground.planet.id();
    for id in context.campaign().company().party() {
        skills::train(context, id, Skill::Intimidation, SKILL_POINTS_PER_CAPTURE);
    }
    if let Some(site) = ground.sites.get(point) {
        site.brings
            .iter()
            .for_each(|reward| apply_consequence(context, PersonId::LEADER, reward));
        if site
            .if_taken
            .iter()
            .any(|edge| matches!(edge, BattleEdge::Ally))
        {
            free_an_ally(context, ground);
        }
    }
    // When the keep falls the rest yield, so that nobody mops up.
    let yields = |other| other == point || point == ground.keep();
    for other in (0..=ground.keep()).rev().filter(|&other| yields(other)) {
        let progress = context.campaign().planet_progress(&planet);
        if progress.is_some_and(|progress| progress.point(other as i64) == Some(false)) {
            conquest::capture(context, &planet, other);
        }
    }
    let campaign = context.campaign();
    if campaign.is_conquered(&planet) && campaign.saga().fate.is_none() {
        let pursuit = pursuit_for_conquest(context.content, campaign, ground);
        pursuit::raise_alarm(context, pursuit);
    }
}

/// Returns how much pursuit rises when a world falls. A stronghold's fall sets it back instead.
pub fn pursuit_for_conquest(content: &Content, campaign: &Campaign, ground: &Ground) -> i64 {
    let stronghold = campaign.saga().stronghold_at(content, ground.planet.chunk);
    PURSUIT_PER_CONQUEST * i64::from(stronghold.is_none())
}

fn free_an_ally(context: &mut CommandContext, ground: &Ground) {
    let person = PersonId(context.campaign().company().people.len());
    apply_consequence(context, PersonId::LEADER, &Consequence::Recruit);
    if context.campaign().company().person(person).is_some() {
        context.emit(Event::AllyFreed {
            planet: ground.planet.id(),
            person,
        });
    }
}
