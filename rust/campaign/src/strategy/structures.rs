//! What the structures that stand add up to. Nothing here is stored.

use crate::common::clock::HOURS_PER_DAY;
use crate::common::motion::{LEAGUE, Point};
use crate::content::{Capability, Content, StructureId};
use crate::state::{Campaign, CompanyStats};
use crate::worldgen::{Chunk, Planet};

#[derive(Clone, Copy)]
pub struct StructureEffects<'a> {
    content: &'a Content,
    campaign: &'a Campaign,
}

/// One producing structure, with each step to what it yields.
pub struct Production<'a> {
    pub structure: &'a StructureId,
    /// Nothing for one on the ship.
    pub planet: Option<Planet<'a>>,
    pub per_day: u64,
    pub(crate) base: u16,
    pub(crate) hauled_percent: u32,
    /// From its overseer and the diggers.
    pub(crate) worked_percent: u64,
}

struct ActiveCapability<'a> {
    structure: &'a StructureId,
    site: Option<Chunk>,
    capability: Capability,
}

impl<'a> StructureEffects<'a> {
    pub fn of(content: &'a Content, campaign: &'a Campaign) -> Self {
        Self { content, campaign }
    }

    /// Those on one planet, or for `None` on the ship.
    pub fn capabilities_at(self, site: Option<Chunk>) -> Vec<Capability> {
        self.active_capabilities()
            .filter(|active| active.site == site)
            .map(|active| active.capability)
            .collect()
    }

    pub fn production(self) -> Vec<Production<'a>> {
        self.production_with(&self.campaign.company_stats(self.content))
    }

    pub(crate) fn production_with(self, company_stats: &CompanyStats) -> Vec<Production<'a>> {
        let produce = |active: ActiveCapability<'a>| {
            let Capability::Produce { ore_per_day } = active.capability else {
                return None;
            };
            let planet = self.planet(active.site);
            let hauled_percent =
                self.best(self.position(active.site), |capability| match capability {
                    Capability::Haul { percent, .. } => Some(percent),
                    _ => None,
                });
            let richness = planet.as_ref().map_or(100, Planet::yield_percent);
            let overseen = active.site.and_then(|site| company_stats.sites.get(&site));
            let worked_percent = (company_stats.digging + overseen.unwrap_or(&0)).unsigned_abs();
            let percents = [
                richness,
                u64::from(100 + hauled_percent),
                100 + worked_percent,
            ];
            Some(Production {
                structure: active.structure,
                per_day: percents
                    .into_iter()
                    .fold(u64::from(ore_per_day), |ore, percent| ore * percent / 100),
                worked_percent,
                base: ore_per_day,
                hauled_percent,
                planet,
            })
        };
        self.active_capabilities().filter_map(produce).collect()
    }

    pub(crate) fn sailing_percent(self, position: Point) -> u32 {
        self.best(position, |capability| match capability {
            Capability::Guide { percent, .. } => Some(percent),
            _ => None,
        })
    }

    pub(crate) fn capture_percent(self, position: Point) -> u32 {
        self.best(position, |capability| match capability {
            Capability::Overawe { percent, .. } => Some(percent),
            _ => None,
        })
    }

    /// Tools on the ship go everywhere; those on a planet serve only it.
    pub(crate) fn ore_per_strike(self, position: Point) -> u32 {
        self.best(position, |capability| match capability {
            Capability::Tools { ore_per_strike } => Some(ore_per_strike),
            _ => None,
        })
    }

    pub(crate) fn workshop_quality(self) -> u32 {
        self.best(
            self.campaign.fleet().position,
            |capability| match capability {
                Capability::Workshop { quality } => Some(quality),
                _ => None,
            },
        )
    }

    fn best(self, position: Point, strength: impl Fn(Capability) -> Option<u16>) -> u32 {
        let reaches = |active: &ActiveCapability| match active.capability.range() {
            Some(range) => {
                self.position(active.site).distance(position) <= i64::from(range) * LEAGUE
            }
            None => active
                .site
                .is_none_or(|site| site == Chunk::containing(position)),
        };
        let strengths = self
            .active_capabilities()
            .filter_map(|active| strength(active.capability).filter(|_| reaches(&active)));
        strengths.max().unwrap_or_default().into()
    }

    fn active_capabilities(self) -> impl Iterator<Item = ActiveCapability<'a>> {
        self.campaign.structures().iter().flat_map(move |built| {
            let definition = self.content.structure(&built.structure);
            definition
                .into_iter()
                .flat_map(|structure| &structure.capabilities)
                .map(|&capability| ActiveCapability {
                    structure: &built.structure,
                    site: built.site,
                    capability,
                })
        })
    }

    fn planet(self, site: Option<Chunk>) -> Option<Planet<'a>> {
        self.campaign.sky(self.content).planet(site?)
    }

    /// Where a planet is, or for `None` the ship.
    pub fn position(self, site: Option<Chunk>) -> Point {
        self.planet(site)
            .map_or(self.campaign.fleet().position, |planet| planet.position)
    }
}

pub(crate) fn total_per_day(production_list: &[Production]) -> u64 {
    production_list
        .iter()
        .map(|production| production.per_day)
        .sum()
}

impl Production<'_> {
    /// The share that comes in one hour. A day's shares add up to exactly `per_day`.
    pub(crate) fn in_hour(&self, hour_of_day: u64) -> u64 {
        let by = |hour| self.per_day * hour / u64::from(HOURS_PER_DAY);
        by(hour_of_day + 1) - by(hour_of_day)
    }
}
