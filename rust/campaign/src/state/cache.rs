//! Caches computed stats, the terrain underfoot and the ships nearby until an event could change them. The cache is never saved or compared.

use std::sync::{Arc, OnceLock};

use super::battle::{FighterId, MAX_FIGHTERS};
use super::company_stats::CompanyStats;
use super::person::{PersonId, Stats};
use super::{Campaign, Event};
use crate::common::tables::MAX_PEOPLE;
use crate::content::Content;
use crate::worldgen::terrain::Terrain;
use crate::worldgen::{Chunk, Lane, Placements, Planet};

/// A ship whose world is farther off than this many chunks can't be in sight.
const LANE_REACH: i64 = 4;

type Cached<T> = OnceLock<Arc<T>>;

#[derive(Clone, Default)]
pub(super) struct StatsCache {
    people: [Cached<Stats>; MAX_PEOPLE],
    fighters: [Cached<Stats>; MAX_FIGHTERS],
    company: Cached<CompanyStats>,
    terrain: Cached<Terrain>,
    lanes: Cached<Vec<Lane>>,
    pub(super) placements: Placements,
}

impl Campaign {
    /// Returns a person's stats, or `None` if there is no such person.
    pub fn stats(&self, content: &Content, id: PersonId) -> Option<Arc<Stats>> {
        let person = self.company.person(id)?;
        Some(cached(self.cache.people.get(id.0), || {
            Stats::of(content, person)
        }))
    }

    /// Returns what the company's assignments and crew add up to.
    pub fn company_stats(&self, content: &Content) -> Arc<CompanyStats> {
        cached(Some(&self.cache.company), || {
            let stats = self
                .company
                .roster()
                .filter_map(|(id, _)| self.stats(content, id));
            CompanyStats::from_stats(&self.company, &Vec::from_iter(stats))
        })
    }

    /// Returns the surface of a planet.
    pub fn terrain(&self, planet: &Planet) -> Arc<Terrain> {
        let is_below = Chunk::containing(self.fleet.position) == planet.chunk;
        cached(is_below.then_some(&self.cache.terrain), || {
            Terrain::generate(self.world_seed(), planet, self.points_on(planet))
        })
    }

    /// Returns the runs of the ships that could come near the fleet.
    pub(crate) fn lanes(&self, content: &Content) -> Arc<Vec<Lane>> {
        cached(Some(&self.cache.lanes), || {
            let near = Chunk::containing(self.fleet.position).around(LANE_REACH);
            near.filter_map(|chunk| self.sky(content).lane(chunk))
                .collect()
        })
    }

    pub(crate) fn fighter_stats(
        &self,
        id: FighterId,
        compute: impl FnOnce() -> Stats,
    ) -> Arc<Stats> {
        cached(self.cache.fighters.get(id.0), compute)
    }

    /// Drops everything that is cached. Call it when the content changes.
    pub(crate) fn clear_cache(&mut self) {
        self.cache = StatsCache::default();
    }

    /// Drops whatever `event` could make stale. It is called before the event is applied.
    #[deny(
        clippy::wildcard_enum_match_arm,
        reason = "a new event must say what it makes stale"
    )]
    pub(super) fn invalidate_for(&mut self, event: &Event) {
        let cache = &mut self.cache;
        match event {
            Event::Person(id, event) => {
                if self
                    .company
                    .person(*id)
                    .is_some_and(|person| event.changes_stats(person))
                {
                    cache.people.get_mut(id.0).map(OnceLock::take);
                    cache.company.take();
                    cache.fighters = Default::default();
                }
            }
            Event::Battle(id, event) => {
                if event.changes_stats() {
                    cache.fighters.get_mut(id.0).map(OnceLock::take);
                }
            }
            Event::Recruited(_) | Event::HandsSet(..) => _ = cache.company.take(),
            Event::BattleBegan(_) => cache.fighters = Default::default(),
            Event::Moved(motion) => {
                let chunks = [motion.position, self.fleet.position].map(Chunk::containing);
                if self.landing.is_none() && chunks[0] != chunks[1] {
                    cache.terrain.take();
                    cache.lanes.take();
                }
            }
            Event::PointsRegistered { .. } | Event::PointsRecounted { .. } => {
                _ = cache.terrain.take()
            }
            Event::Charted(..) => _ = cache.placements.take(),
            Event::Routed(_)
            | Event::Hunt(_)
            | Event::Voyage(_)
            | Event::SiteAlerted { .. }
            | Event::WayTried { .. }
            | Event::AllyFreed { .. }
            | Event::TimePassed { .. }
            | Event::Landed(_)
            | Event::TookOff
            | Event::Worked(_)
            | Event::RockStruck { .. }
            | Event::SeamFound { .. }
            | Event::PointCaptured { .. }
            | Event::PlanetConquered(_)
            | Event::StructureBuilt { .. }
            | Event::StructureWrecked(_)
            | Event::OreProduced { .. }
            | Event::OreGained(_)
            | Event::OreSet(_)
            | Event::GuardsGone { .. }
            | Event::Board(_)
            | Event::BattleEnded(_)
            | Event::BattleLeft
            | Event::Saga(_)
            | Event::GoodsSet(..)
            | Event::Withstood(_)
            | Event::SuppliesSet(_)
            | Event::TakingsSet(_)
            | Event::CluesFound(_)
            | Event::TieSet(..)
            | Event::RewardsSet(_)
            | Event::Stowed(_)
            | Event::Unstowed(_) => {}
        }
    }
}

fn cached<T>(slot: Option<&Cached<T>>, compute: impl FnOnce() -> T) -> Arc<T> {
    match slot {
        Some(slot) => Arc::clone(slot.get_or_init(|| compute().into())),
        None => compute().into(),
    }
}

impl PartialEq for StatsCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for StatsCache {}

impl std::fmt::Debug for StatsCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}
