//! One world's surface as it is now: its terrain, its sites, and how its hazard stands.

use std::sync::Arc;

use crate::common::clock::TICKS_PER_HOUR;
use crate::common::motion::{Point, UNIT};
use crate::common::streams::Stream;
use crate::common::tables::Channel;
use crate::content::{Catalogue, Content, FoeId, HazardQuirk, SiteDef, WorldDef};
use crate::state::{Campaign, PersonId};
use crate::worldgen::terrain::{Footing, TILE, Terrain};
use crate::worldgen::{Chunk, Planet};

/// The ticks of the clock that one step of walking or mining takes.
pub const TICKS_PER_STEP: u32 = 2;
/// How far the leader walks in a step, at ordinary speed.
const SPEED: i64 = 8 * UNIT;
const WOOD_PACE_PERCENT: i64 = 75;

/// A world's surface.
pub struct Ground<'a> {
    pub planet: Planet<'a>,
    pub terrain: Arc<Terrain>,
    /// The kind of each site. It is empty if the content has no sites.
    pub sites: Vec<&'a SiteDef>,
}

impl<'a> Ground<'a> {
    /// Returns the surface that the party is on, or `None` if it has not landed.
    pub fn current(content: &'a Content, campaign: &Campaign) -> Option<Self> {
        Self::of(content, campaign, campaign.landing()?.chunk)
    }

    /// Generates the surface of the planet in `chunk`, or returns `None` if there is no planet.
    pub fn of(content: &'a Content, campaign: &Campaign, chunk: Chunk) -> Option<Self> {
        let planet = campaign.sky(content).planet(chunk)?;
        Some(Self {
            terrain: campaign.terrain(&planet),
            sites: site_kinds(content, campaign, &planet),
            planet,
        })
    }

    /// Returns the number of the keep's point.
    pub fn keep(&self) -> usize {
        self.terrain.sites.len().saturating_sub(1)
    }

    /// Returns what it was built from, if it is laid out by hand.
    pub fn layout(&self) -> Option<&'a WorldDef> {
        self.planet.layout_with(self.sites.len())
    }

    /// Lists the foes who are named to walk a beat. Most beats have none.
    pub fn walkers(&self, beat: usize) -> &'a [FoeId] {
        let patrol = self
            .layout()
            .and_then(|world| world.walking_patrols().nth(beat));
        patrol.map_or(&[], |patrol| &patrol.foes)
    }

    /// Whether the world's hazard is there at `tick`. Some come and go.
    pub fn is_hazard_active(&self, tick: u64) -> bool {
        self.hazard_cycle()
            .is_none_or(|cycle| tick % cycle < cycle / 2)
    }

    /// Returns the ticks in which the hazard comes and goes once, if it does.
    pub fn hazard_cycle(&self) -> Option<u64> {
        match self.planet.kind.hazard.quirk? {
            HazardQuirk::Cycle(hours) => Some(u64::from(hours.max(1)) * u64::from(TICKS_PER_HOUR)),
            HazardQuirk::Noisy | HazardQuirk::Hiding | HazardQuirk::Portal => None,
        }
    }

    /// Returns what the ground at `position` is like at `tick`.
    pub fn footing(&self, position: Point, tick: u64) -> Footing {
        match self.terrain.grid.footing_at(position) {
            Footing::Hazard if !self.is_hazard_active(tick) => Footing::Open,
            footing => footing,
        }
    }

    /// Returns the percentage of their speed that the party makes on this footing.
    pub(super) fn pace_percent(&self, footing: Footing) -> i64 {
        match footing {
            Footing::Wood => WOOD_PACE_PERCENT,
            Footing::Hazard => self.planet.kind.hazard.pace_percent.max(1).into(),
            Footing::Open | Footing::Blocked => 100,
        }
    }

    /// Returns how far the party walks in a step on this footing. It is never as far as a tile, so
    /// that no step passes over one.
    pub(super) fn speed(&self, content: &Content, campaign: &Campaign, footing: Footing) -> i64 {
        let own = leader_stat(content, campaign, Channel::MoveSpeed);
        (SPEED * self.pace_percent(footing) * own / 10_000).clamp(UNIT, TILE - UNIT)
    }
}

/// Lists the kind of each site on a planet, with the keep last. No kind comes twice until all have.
pub(crate) fn site_kinds<'a>(
    content: &'a Content,
    campaign: &Campaign,
    planet: &Planet,
) -> Vec<&'a SiteDef> {
    let (keeps, mut others): (Vec<_>, Vec<_>) = content.sites.iter().partition(|site| site.is_keep);
    let mut dice = Stream::Sites.dice_at(campaign.world_seed(), &[planet.chunk.x, planet.chunk.y]);
    let Some(&keep) = dice.pick(&keeps) else {
        return Vec::new();
    };
    if let Some(world) = planet.layout_with(campaign.points_on(planet)) {
        let sites = world.sites.iter();
        return Vec::from_iter(sites.map(|site| content.sites.by_id(&site.site).unwrap_or(keep)));
    }
    others.sort_by_cached_key(|site| {
        (
            planet.chunk == Chunk::START && !site.suits_beginners,
            dice.roll(1000),
        )
    });
    let others = others.into_iter().cycle().chain(std::iter::repeat(keep));
    others
        .take(campaign.points_on(planet) - 1)
        .chain([keep])
        .collect()
}

/// Returns the leader's value of a channel, or 100 in a campaign with no leader.
pub(super) fn leader_stat(content: &Content, campaign: &Campaign, channel: Channel) -> i64 {
    let stats = campaign.stats(content, PersonId::LEADER);
    stats.map_or(100, |stats| stats.get(channel).max(1))
}
