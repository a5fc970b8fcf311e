//! Computes what the built structures produce and the bonuses that they give.

use crate::common::clock::HOURS_PER_DAY;
use crate::common::motion::{LEAGUE, Point};
use crate::content::{Capability, Content, StructureId};
use crate::state::{Campaign, CompanyStats};
use crate::worldgen::{Chunk, Planet};

/// Answers questions about the combined effect of all built structures.
#[derive(Clone, Copy)]
pub struct StructureEffects<'a> {
    content: &'a Content,
    campaign: &'a Campaign,
}

/// The daily ore of one structure, with the factors behind it.
pub struct Production<'a> {
    pub structure: &'a StructureId,
    /// The planet that it stands on, or `None` if it is on the ship.
    pub planet: Option<Planet<'a>>,
    pub per_day: u64,
    pub(crate) base: u16,
    pub(crate) hauled_percent: u32,
    /// The percentage that its overseer and the diggers add.
    pub(crate) worked_percent: u64,
}

struct ActiveCapability<'a> {
    structure: &'a StructureId,
    site: Option<Chunk>,
    capability: Capability,
}

impl<'a> StructureEffects<'a> {
    /// Reads the structures of a campaign.
    pub fn of(content: &'a Content, campaign: &'a Campaign) -> Self {
        Self { content, campaign }
    }

    /// Lists the capabilities of the structures on one planet, or for `None` on the ship.
    pub fn capabilities_at(self, site: Option<Chunk>) -> Vec<Capability> {
        self.active_capabilities()
            .filter(|active| active.site == site)
            .map(|active| active.capability)
            .collect()
    }

    /// Lists what each producing structure yields in a day.
    pub fn production(self) -> Vec<Production<'a>> {
        self.production_with(&self.campaign.company_stats(self.content))
    }

    /// Lists what each producing structure would yield with these company stats.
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

    /// Returns the percentage added to the fleet's speed at `position`.
    pub(crate) fn sailing_percent(self, position: Point) -> u32 {
        self.best(position, |capability| match capability {
            Capability::Guide { percent, .. } => Some(percent),
            _ => None,
        })
    }

    /// Returns the percentage added to capture speed at `position`.
    pub(crate) fn capture_percent(self, position: Point) -> u32 {
        self.best(position, |capability| match capability {
            Capability::Overawe { percent, .. } => Some(percent),
            _ => None,
        })
    }

    /// Returns the extra ore for each strike at `position`. Tools on the ship work everywhere, and
    /// those on a planet only there.
    pub(crate) fn ore_per_strike(self, position: Point) -> u32 {
        self.best(position, |capability| match capability {
            Capability::Tools { ore_per_strike } => Some(ore_per_strike),
            _ => None,
        })
    }

    /// Returns the crafting quality that a workshop adds where the fleet is.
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

    /// Returns the position of a planet, or for `None` of the ship.
    pub fn position(self, site: Option<Chunk>) -> Point {
        self.planet(site)
            .map_or(self.campaign.fleet().position, |planet| planet.position)
    }
}

/// Returns the daily ore of all these structures together.
pub(crate) fn total_per_day(production_list: &[Production]) -> u64 {
    production_list
        .iter()
        .map(|production| production.per_day)
        .sum()
}

impl Production<'_> {
    /// Returns the ore that comes in one hour. A day's hours add up to exactly `per_day`.
    pub(crate) fn in_hour(&self, hour_of_day: u64) -> u64 {
        let by = |hour| self.per_day * hour / u64::from(HOURS_PER_DAY);
        by(hour_of_day + 1) - by(hour_of_day)
    }
}
