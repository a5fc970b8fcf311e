//! The bot's spending: supplies, goods, modules, structures, rumours and contracts.

use super::{Player, Style, System};
use crate::common::motion::LEAGUE;
use crate::common::tables::MAX_PARTY_SIZE;
use crate::company::{Order, Port, RUMOUR_CLUES, SUPPLY_PRICE};
use crate::content::{Ability, Capability, ModuleDef, MoveEffect, Placement};
use crate::pipeline::Command;
use crate::state::{Contract, Job};
use crate::strategy::{StructureEffects, strongholds};
use crate::worldgen::Chunk;

impl Player<'_> {
    /// Returns the next thing to buy, sell or sign here. `goal` is the world that it will go to next.
    pub(super) fn trade(self, goal: Option<Chunk>) -> Option<Command> {
        let port = Port::here(self.content, self.campaign)?;
        let mut orders = self.provisions(port);
        if self.uses(System::Trade) {
            orders.extend(self.dealings(port, goal));
        }
        let is_manned = self.campaign.company().party().len() >= MAX_PARTY_SIZE - 1;
        if self.uses(System::Refit) && is_manned {
            orders.extend(self.refit(port));
        }
        self.first_allowed(orders.into_iter().map(Command::Order))
    }

    fn provisions(self, port: Port) -> Vec<Order> {
        let (company, spare) = (self.campaign.company(), self.spare_ore());
        let is_a_bargain =
            |price: u32, usual: u32| self.uses(System::Trade) && 10 * price < 9 * usual;
        let days = if is_a_bargain(port.supply_price(), SUPPLY_PRICE) {
            4
        } else {
            3
        };
        let supplies =
            (company.supplies < days * company.size() as u64 + 2).then_some(Order::BuySupplies);
        let goods = self.content.battle.goods.iter().filter(|good| {
            let heals = good
                .action
                .does
                .iter()
                .any(|effect| matches!(effect, MoveEffect::Heal(_)));
            let Some((price, usual)) = port.good_price(good).zip(good.price) else {
                return false;
            };
            let is_dear = self.uses(System::Trade) && 10 * price > 11 * u32::from(usual);
            let (wanted, margin) = if heals {
                (2 - u32::from(is_dear), 40)
            } else {
                (u32::from(!is_dear), 200)
            };
            company.stock(&good.id) < wanted && spare >= u64::from(price) + margin
        });
        supplies
            .into_iter()
            .chain(goods.map(|good| Order::Buy(good.id.clone())))
            .collect()
    }

    fn dealings(self, port: Port, goal: Option<Chunk>) -> Vec<Order> {
        let (content, campaign) = (self.content, self.campaign);
        let mut orders = Vec::from_iter(
            (!campaign.company().hold.is_empty()).then_some(Order::Sell { item: 0 }),
        );
        let is_on_the_way = |&(_, contract): &(usize, Contract)| match contract.job {
            Job::Liberate(world) => Some(world) == goal,
            Job::Deliver(world) => goal.is_some_and(|goal| {
                let (from, via, to) = (port.chunk.corner(), world.corner(), goal.corner());
                from.distance(via) + via.distance(to) <= from.distance(to) + LEAGUE / 2
            }),
            Job::Prize => self.policy.style == Style::Raider,
        };
        let offers = port
            .contracts()
            .into_iter()
            .enumerate()
            .filter(is_on_the_way);
        let best = offers
            .filter(|(_, contract)| self.spare_ore() >= contract.bond.into())
            .max_by_key(|(_, contract)| contract.reward);
        orders.extend(best.map(|(offer, _)| Order::TakeContract { offer }));
        let would_find = strongholds::next_to_find(content, campaign).is_some_and(|(_, needed)| {
            campaign.company().clues + RUMOUR_CLUES >= needed.into()
                && strongholds::targets(content, campaign).is_empty()
        });
        orders.extend(
            (would_find && self.spare_ore() >= port.rumour_price().into())
                .then_some(Order::BuyRumour),
        );
        orders
    }

    fn refit(self, port: Port) -> Option<Order> {
        let on_sale = port.modules().into_iter().filter(|&(module, price)| {
            self.spare_ore() >= price.into()
                && price <= self.worth(module)
                && self.campaign.voyage().module(&module.id).is_none()
        });
        let best = on_sale.max_by_key(|&(module, price)| self.worth(module) - price);
        best.map(|(module, _)| Order::Fit(module.id.clone()))
    }

    /// Returns the most that it would pay for a module.
    fn worth(self, module: &ModuleDef) -> u32 {
        let is_early = self.campaign.strongholds_fallen() < 2;
        let only_if = |is_useful: bool, worth| if is_useful { worth } else { 0 };
        match module.ability {
            Ability::Support(_) => 260,
            Ability::Heal(_) => 220,
            Ability::Dredge => only_if(is_early && self.uses(System::Mining), 170),
            Ability::Cripple(_) | Ability::Smoke(_) => {
                only_if(is_early && self.uses(System::Evasion), 100)
            }
            Ability::Disguise(_) => only_if(is_early && self.policy.style == Style::Ghost, 110),
            Ability::Grapple => only_if(is_early && self.policy.style == Style::Raider, 130),
            Ability::Dash(_) => only_if(is_early, 110),
            Ability::SecondLanding | Ability::RideStorms | Ability::Survey(_) => {
                only_if(is_early, 60)
            }
        }
    }

    /// Returns the next structure to build here.
    pub(super) fn build(self) -> Option<Command> {
        let (content, campaign, style) = (self.content, self.campaign, self.policy.style);
        let company = campaign.company();
        // The party comes first.
        if !self.uses(System::Building)
            || company.party().len() < MAX_PARTY_SIZE.min(campaign.worlds_held() + 1)
        {
            return None;
        }
        let (fallen, is_builder) = (campaign.strongholds_fallen(), style == Style::Builder);
        let richness = campaign
            .planet_under_fleet(content)
            .map_or(0, |planet| planet.yield_percent());
        let extractors = StructureEffects::of(content, campaign).production().len();
        let wanted = content.structures.iter().filter(|structure| {
            let is_first = campaign
                .structures()
                .iter()
                .all(|built| built.structure != structure.id);
            let is_useful = |capability: &Capability| match capability {
                Capability::Produce { .. } => {
                    fallen < 2 || fallen < 3 && (is_builder || richness >= 130)
                }
                Capability::Haul { .. } => is_builder && is_first && extractors >= 3 && fallen < 2,
                Capability::Guide { .. } => is_first && fallen == 0 && campaign.worlds_held() >= 2,
                Capability::Overawe { .. } => {
                    is_builder && is_first && extractors >= 3 && fallen < 2
                }
                Capability::Tools { .. } | Capability::Workshop { .. } => is_builder && fallen == 1,
            };
            let suits = structure.placement_mode == Placement::Ship
                || !matches!(style, Style::Raider | Style::Ghost);
            suits
                && structure.capabilities.iter().any(is_useful)
                && self.spare_ore() >= structure.cost.into()
        });
        self.first_allowed(wanted.map(|structure| Command::Build {
            structure: structure.id.clone(),
            named: None,
        }))
    }
}
