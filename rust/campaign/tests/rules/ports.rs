//! Ports: their prices and modules, rumours, contracts, and the convoys that those are for.

use std::collections::BTreeSet;

use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::refusal::{OrderRefusal, Refusal};
use starmarch_campaign::common::tables::MAX_MODULES;
use starmarch_campaign::company::{Order, Port};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{BattleCause, Contract, Job, PersonId};
use starmarch_campaign::strategy::{chart, convoys};
use starmarch_campaign::worldgen::{Chunk, Planet, ShipKind};

use crate::game::{Game, peaceful};
use crate::hunters::WAIT;

const LEADER: PersonId = PersonId::LEADER;

impl Game {
    fn port(&self) -> Port<'static, '_> {
        Port::here(self.content, &self.campaign).unwrap()
    }

    fn world(&self, chunk: Chunk) -> Planet<'static> {
        self.campaign.sky(self.content).planet(chunk).unwrap()
    }

    /// Returns how much an order changes the ore.
    fn gain_from(&mut self, order: Order) -> i64 {
        let before = self.campaign.ore() as i64;
        self.order(order);
        self.campaign.ore() as i64 - before
    }

    fn take_contract(&mut self, is_wanted: fn(Job) -> bool) -> Contract {
        let offers = self.port().contracts();
        let offer = offers
            .iter()
            .position(|contract| is_wanted(contract.job))
            .unwrap();
        assert_eq!(
            self.gain_from(Order::TakeContract { offer }),
            -i64::from(offers[offer].bond)
        );
        offers[offer]
    }
}

fn in_port(seed: i64) -> Game {
    let mut game = Game::with(peaceful(), seed).holding(3);
    game.run(Command::SetOre(5000));
    game
}

#[test]
fn ports_sell_different_things_and_charge_the_prices_that_they_show() {
    let (mut prices, mut stocks) = (BTreeSet::new(), BTreeSet::new());
    for planet in &in_port(1).planets()[3..11] {
        let mut game = in_port(1);
        game.conquer(planet);
        let (price, modules) = (game.port().supply_price(), game.port().modules());
        assert_eq!(game.gain_from(Order::BuySupplies), -i64::from(price));
        let sold = Vec::from_iter(modules.iter().map(|(module, _)| module.id.clone()));
        let other = game
            .content
            .modules
            .iter()
            .find(|module| !sold.contains(&module.id));
        assert_eq!(
            game.order_refusal(Order::Fit(other.unwrap().id.clone())),
            OrderRefusal::NotSoldHere
        );
        assert_eq!(
            game.gain_from(Order::Fit(sold[0].clone())),
            -i64::from(modules[0].1)
        );
        prices.insert(price);
        stocks.insert(sold);
    }
    assert!(
        prices.len() >= 3 && stocks.len() >= 6,
        "{prices:?} {stocks:?}"
    );
}

#[test]
fn nothing_can_be_bought_or_made_and_then_sold_at_a_profit() {
    let mut made = 0;
    for seed in 0..12 {
        let start = in_port(seed);
        for (module, _) in start.port().modules() {
            let mut game = start.clone();
            let paid = game.gain_from(Order::Fit(module.id.clone()));
            let back = game.gain_from(Order::Unfit(module.id.clone()));
            assert!(back > 0 && paid + back < 0, "{}", module.id);
        }
        for kind in &start.content.people.items {
            let mut game = start.clone();
            if game
                .attempt(Command::Order(Order::Craft {
                    person: LEADER,
                    recipe: kind.id.clone(),
                }))
                .is_ok()
            {
                game.order(Order::Stow {
                    person: LEADER,
                    item: game.leader().gear.len() - 1,
                });
                let shown = game.port().resale_price(&game.campaign.company().hold[0]);
                assert_eq!(game.gain_from(Order::Sell { item: 0 }), i64::from(shown));
                assert!(
                    game.campaign.ore() < start.campaign.ore()
                        && game.campaign.company().hold.is_empty(),
                    "{}",
                    kind.id
                );
                made += 1;
            }
        }
    }
    assert!(made > 50, "{made}");
}

#[test]
fn each_module_takes_a_slot_and_a_person_of_its_own() {
    let mut alone = in_port(1);
    let offers = alone.port().modules();
    alone.order(Order::Fit(offers[0].0.id.clone()));
    assert_eq!(
        alone.order_refusal(Order::Fit(offers[0].0.id.clone())),
        OrderRefusal::AlreadyFitted
    );
    assert_eq!(
        alone.order_refusal(Order::Fit(offers[1].0.id.clone())),
        OrderRefusal::NoOperator
    );

    let mut game = Game::with(peaceful(), 1);
    game.recruit(6);
    let mut refusal = None;
    for planet in &game.planets()[..6] {
        game.run(Command::PlaceFleet(planet.position));
        for (module, _) in game.port().modules() {
            if game.campaign.voyage().module(&module.id).is_none() {
                refusal = game
                    .attempt(Command::Order(Order::Fit(module.id.clone())))
                    .err();
            }
        }
    }
    assert_eq!(refusal, Some(Refusal::Company(OrderRefusal::SlotsFull(4))));
    let before = game.campaign.voyage().modules.clone();
    game.order(Order::SetOperator {
        module: before[0].id.clone(),
        person: before[1].operator,
    });
    let operators = Vec::from_iter(
        game.campaign
            .voyage()
            .modules
            .iter()
            .map(|module| module.operator),
    );
    assert_eq!(operators[..2], [before[1].operator, before[0].operator]);
    assert_eq!(BTreeSet::from_iter(operators).len(), MAX_MODULES);
}

#[test]
fn a_rumour_is_sold_once_and_gives_clues_and_chart() {
    let mut game = in_port(1);
    let known = |game: &Game| {
        (
            game.campaign.company().clues,
            chart::known_worlds(game.content, &game.campaign).len(),
        )
    };
    let (before, price) = (known(&game), game.port().rumour_price());
    assert_eq!(game.gain_from(Order::BuyRumour), -i64::from(price));
    assert!(known(&game).0 > before.0 && known(&game).1 > before.1);
    assert_eq!(
        game.order_refusal(Order::BuyRumour),
        OrderRefusal::AlreadyHeard
    );
}

#[test]
fn a_contract_pays_its_reward_and_bond_once_when_it_is_met() {
    let jobs: [fn(Job) -> bool; 3] = [
        |job| matches!(job, Job::Deliver(_)),
        |job| matches!(job, Job::Liberate(_)),
        |job| job == Job::Prize,
    ];
    for is_wanted in jobs {
        let mut game = Game::new(1).holding(3);
        game.run(Command::SetOre(5000));
        let contract = game.take_contract(is_wanted);
        assert_eq!(
            game.order_refusal(Order::TakeContract { offer: 0 }),
            OrderRefusal::NoSuchContract
        );
        let mut expected = 5000 + u64::from(contract.reward);
        match contract.job {
            Job::Deliver(chunk) => {
                game.run(Command::PlaceFleet(game.world(chunk).position));
                game.run(WAIT);
            }
            Job::Liberate(chunk) => game.conquer(&game.world(chunk)),
            Job::Prize => {
                let lane = game.place_beside(ShipKind::Convoy);
                let pursuit = game.campaign.saga().pursuit;
                game.run(Command::Board);
                assert_eq!(game.field().battle.cause, BattleCause::Convoy(lane.home));
                game.win();
                expected = (expected + u64::from(convoys::cargo(game.campaign.danger())))
                    .max(game.campaign.ore());
                game.battle_command(BattleCommand::Leave);
                assert_eq!(
                    i64::from(game.campaign.saga().pursuit - pursuit),
                    convoys::PURSUIT_PER_CONVOY
                );
                assert!(
                    game.attempt(Command::Board).is_err(),
                    "a convoy is taken once"
                );
            }
        }
        game.run(WAIT);
        assert_eq!(game.campaign.ore(), expected, "{contract:?}");
        assert_eq!(game.campaign.voyage().contracts, []);
    }
}

#[test]
fn a_contract_that_runs_out_loses_its_bond() {
    let mut game = in_port(1);
    let contract = game.take_contract(|job| matches!(job, Job::Deliver(_)));
    game.wait_until(|game| game.campaign.voyage().contracts.is_empty());
    assert!((contract.due..=contract.due + crate::hunters::HOUR).contains(&game.now()));
    let Job::Deliver(chunk) = contract.job else {
        unreachable!()
    };
    game.run(Command::PlaceFleet(game.world(chunk).position));
    game.run(WAIT);
    assert_eq!(game.campaign.ore(), 5000 - u64::from(contract.bond));
}

#[test]
fn a_trader_is_a_port_with_nobody_to_recruit() {
    let mut game = in_port(1);
    game.place_beside(ShipKind::Trader);
    assert!(game.port().is_trader && game.gain_from(Order::BuySupplies) < 0);
    assert_eq!(
        game.order_refusal(Order::Recruit { candidate: 0 }),
        OrderRefusal::NoCandidate
    );
}

#[test]
fn improving_an_item_costs_ore_and_stops_at_the_smiths_skill() {
    let mut game = in_port(1);
    let improve = Order::Improve {
        smith: LEADER,
        person: LEADER,
        item: 0,
    };
    let before = game.leader().gear[0].quality;
    assert!(
        game.gain_from(improve.clone()) < 0
            && game.leader().gear[0].quality > before
            && game.now() > 0
    );
    (0..20).for_each(|_| _ = game.attempt(Command::Order(improve.clone())));
    assert_eq!(game.order_refusal(improve), OrderRefusal::BeyondTheirSkill);
}

#[test]
fn orders_for_what_does_not_exist_are_refused() {
    let (mut game, nobody) = (in_port(1), PersonId(usize::MAX));
    let set_operator = |person| Order::SetOperator {
        module: "unheard_of".into(),
        person,
    };
    for (order, refusal) in [
        (Order::Fit("unheard_of".into()), OrderRefusal::NotSoldHere),
        (Order::Unfit("unheard_of".into()), OrderRefusal::NotFitted),
        (set_operator(LEADER), OrderRefusal::NotFitted),
        (set_operator(nobody), OrderRefusal::UnknownPerson),
        (Order::Sell { item: usize::MAX }, OrderRefusal::UnknownItem),
        (
            Order::TakeContract { offer: usize::MAX },
            OrderRefusal::NoSuchContract,
        ),
        (
            Order::Improve {
                smith: nobody,
                person: LEADER,
                item: 0,
            },
            OrderRefusal::UnknownPerson,
        ),
        (
            Order::Improve {
                smith: LEADER,
                person: LEADER,
                item: usize::MAX,
            },
            OrderRefusal::UnknownItem,
        ),
    ] {
        assert_eq!(game.order_refusal(order), refusal);
    }
}
