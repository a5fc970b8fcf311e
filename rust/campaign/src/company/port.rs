//! What a port sells, at what prices, and the work that it offers. Every world that the company holds
//! is a port, and so is a trader's ship.

use kernel::dice::Dice;

use crate::common::motion::LEAGUE;
use crate::common::streams::Stream;
use crate::content::{Catalogue, Content, GoodDef, ModuleDef};
use crate::state::{Campaign, Contract, Deed, Item, Job};
use crate::strategy::{chart, strongholds, traffic};
use crate::worldgen::{Chunk, Planet, ShipKind};

/// How many supplies one purchase gives.
pub(crate) const SUPPLY_LOT: u32 = 5;
/// The usual price of one lot of supplies.
pub(crate) const SUPPLY_PRICE: u32 = 12;
/// The usual price of a rumour.
const RUMOUR_PRICE: u32 = 25;
/// The clues that a rumour gives.
pub(crate) const RUMOUR_CLUES: u64 = 20;
/// Ports sell modules once the company holds this many worlds.
pub(crate) const WORLDS_BEFORE_MODULES: usize = 2;
/// Ports offer rumours and contracts once it holds this many.
pub(crate) const WORLDS_BEFORE_CONTRACTS: usize = 3;
const MODULES_ON_SALE: usize = 3;
/// Prices lie in this range, as percentages of the usual.
const PRICES: (u64, u64) = (60, 150);
/// A port pays this percentage of what an item is worth, before its own prices.
const RESALE_PERCENT: u32 = 45;

/// A place where the company can trade.
#[derive(Clone, Copy)]
pub struct Port<'a, 'state> {
    content: &'a Content,
    campaign: &'state Campaign,
    /// Its world, or for a trader the world that it sails from.
    pub chunk: Chunk,
    pub is_trader: bool,
}

impl<'a, 'state> Port<'a, 'state> {
    /// Returns the port that the fleet is at, if any.
    pub fn here(content: &'a Content, campaign: &'state Campaign) -> Option<Self> {
        let world = campaign.held_planet_under_fleet(content);
        let trader = || {
            traffic::alongside(content, campaign, ShipKind::Trader).map(|lane| Self {
                content,
                campaign,
                chunk: lane.home,
                is_trader: true,
            })
        };
        world
            .and_then(|planet| Self::on(content, campaign, planet.chunk))
            .or_else(trader)
    }

    /// Returns the port of a world, as it is or would be once the world is held. It is `None` if the
    /// world has been given up.
    pub fn on(content: &'a Content, campaign: &'state Campaign, chunk: Chunk) -> Option<Self> {
        (!campaign.voyage().has_done(chunk, Deed::GivenUp)).then_some(Self {
            content,
            campaign,
            chunk,
            is_trader: false,
        })
    }

    /// Returns the price of one lot of supplies.
    pub fn supply_price(self) -> u32 {
        self.price("supplies", SUPPLY_PRICE)
    }

    /// Returns the price of a rumour.
    pub fn rumour_price(self) -> u32 {
        self.price("rumour", RUMOUR_PRICE)
    }

    /// Returns the price of a good, or `None` if it is never sold.
    pub fn good_price(self, good: &GoodDef) -> Option<u32> {
        Some(self.price(good.id.as_str(), good.price?.into()))
    }

    /// Returns what it pays for an item.
    pub fn resale_price(self, item: &Item) -> u32 {
        let worth = self
            .content
            .people
            .items
            .by_id(&item.kind)
            .map_or(0, |kind| {
                let found = 25 + 15 * u32::from(kind.found.unwrap_or_default());
                kind.recipe
                    .as_ref()
                    .map_or(found, |recipe| recipe.ore.into())
            });
        // Quality counts only up to 100, so that nothing can be made to be sold at a profit.
        let condition = item.worn_quality().clamp(0, 100) as u32;
        self.price("gear", worth * condition * RESALE_PERCENT / 10_000)
    }

    /// Lists the modules that it sells, each with its price.
    pub fn modules(self) -> Vec<(&'a ModuleDef, u32)> {
        let mut all = Vec::from_iter(&self.content.modules);
        all.sort_by_cached_key(|module| self.number_for(module.id.as_str()) >> 8);
        let is_open = self.campaign.worlds_held() >= WORLDS_BEFORE_MODULES;
        all.truncate(if is_open { MODULES_ON_SALE } else { 0 });
        let priced =
            |module: &'a ModuleDef| (module, self.price(module.id.as_str(), module.price.into()));
        all.into_iter().map(priced).collect()
    }

    /// Whether it has a rumour to sell and contracts to offer, if they are not taken yet.
    pub fn has_news(self) -> bool {
        self.campaign.worlds_held() >= WORLDS_BEFORE_CONTRACTS
    }

    /// Lists the contracts on offer. Once one is taken here, there are no more.
    pub fn contracts(self) -> Vec<Contract> {
        let (content, campaign) = (self.content, self.campaign);
        if !self.has_news() || campaign.voyage().has_done(self.chunk, Deed::TookContract) {
            return Vec::new();
        }
        let mut dice = Stream::Port.dice_at(campaign.world_seed(), &[self.chunk.x, self.chunk.y]);
        let is_open =
            |&chunk: &Chunk| chunk != self.chunk && !campaign.is_conquered(&chunk.planet_id());
        let near = self
            .chunk
            .around(2)
            .filter(is_open)
            .filter(|&chunk| chart::is_known(campaign, chunk));
        let near = Vec::from_iter(near.filter_map(|chunk| campaign.sky(content).planet(chunk)));
        let leads = campaign
            .saga()
            .leads
            .iter()
            .filter_map(|lead| campaign.sky(content).planet(lead.planet));
        let mut wanted = Vec::from_iter(
            strongholds::targets(content, campaign)
                .into_iter()
                .map(|(_, planet)| planet),
        );
        wanted.extend(leads);
        let liberate = dice
            .pick(&wanted)
            .map(|planet| self.contract(&mut dice, Job::Liberate(planet.chunk), Some(planet)));
        let deliver = dice
            .pick(&near)
            .map(|planet| self.contract(&mut dice, Job::Deliver(planet.chunk), Some(planet)));
        let prize = self.contract(&mut dice, Job::Prize, None);
        let mut offers = Vec::from_iter(liberate.into_iter().chain(deliver).chain([prize]));
        offers.retain(|offer| {
            campaign
                .voyage()
                .contracts
                .iter()
                .all(|held| held.job != offer.job)
        });
        offers
    }

    fn contract(self, dice: &mut Dice, job: Job, planet: Option<&Planet>) -> Contract {
        let fleet = self.campaign.fleet().position;
        let leagues = planet.map_or(2, |planet| {
            (planet.position.distance(fleet) / LEAGUE).min(20) + 1
        }) as u32;
        let (ore, hours) = match job {
            Job::Deliver(_) => (40 + 20 * leagues, 10),
            Job::Liberate(_) => (170, 36),
            Job::Prize => (100, 24),
        };
        let reward = ore * dice.between(80, 130) as u32 / 100;
        Contract {
            job,
            bond: reward / 4,
            reward,
            due: self
                .campaign
                .clock()
                .tick_in(hours + 3 * leagues + dice.roll(8)),
        }
    }

    fn price(self, what: &str, usual: u32) -> u32 {
        let percent = PRICES.0 + self.number_for(what) % (PRICES.1 - PRICES.0 + 1);
        (u64::from(usual) * percent).div_ceil(100) as u32
    }

    fn number_for(self, what: &str) -> u64 {
        let name: u32 = yafnv::fnv1a(what.as_bytes());
        let port = Stream::Port.number_at(self.campaign.world_seed(), [self.chunk.x, self.chunk.y]);
        Stream::Port.number_at(port as i64, [name.into(), self.is_trader.into()])
    }
}
