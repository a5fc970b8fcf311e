//! The hunters: being seen coming, boarding, raids, and the ruses that draw them off.

use serde_json::json;
use starmarch_campaign::battle::{BattleCommand, hours_bought};
use starmarch_campaign::common::clock::TICKS_PER_HOUR;
use starmarch_campaign::common::motion::{Course, LEAGUE, Point};
use starmarch_campaign::common::refusal::{OrderRefusal, Refusal, VoyageRefusal};
use starmarch_campaign::common::route::Route;
use starmarch_campaign::common::tables::{CampaignEnding, MAX_HUNTERS};
use starmarch_campaign::company::Order;
use starmarch_campaign::content::Content;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{
    Assignment, BattleCause, BattleResult, ChronicleEntry, Hunter, HunterTask,
};
use starmarch_campaign::strategy::hunters;
use starmarch_campaign::strategy::ruses::{self, Ruse};
use starmarch_campaign::view::sky::{ShipView, ships};
use starmarch_campaign::worldgen::{Chunk, ShipKind};

use crate::battle_support::{DEFEND, add_dummy, sure_hit};
use crate::game::{Game, content_with};

pub const HOUR: u64 = TICKS_PER_HOUR as u64;
pub const WAIT: Command = Command::Wait { hours: 1 };

impl Game {
    pub fn set_pursuit(&mut self, pursuit: u32) {
        self.edit(|campaign| campaign["saga"]["pursuit"] = json!(pursuit));
    }

    /// Has the first hunter lie this far east of the fleet, searching, for an hour.
    pub fn put_hunter(&mut self, distance: i64) {
        let position = self.campaign.fleet().position + Point { x: distance, y: 0 };
        let mut route = Route::starting_at(position, self.now());
        route.push(position, HOUR);
        let hunter = Hunter {
            id: self.content.saga.hunters[0].id.clone(),
            route,
            task: HunterTask::Searching,
            since: self.now(),
        };
        self.edit(|campaign| campaign["hunt"]["hunters"] = json!([hunter]));
    }

    pub fn hunter(&self) -> &Hunter {
        &self.campaign.hunt().hunters[0]
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..999 {
            if is_done(self) {
                return;
            }
            self.run(WAIT);
        }
        panic!("it never came about");
    }

    pub fn wait_to_be_boarded(&mut self) {
        self.put_hunter(hunters::HUNTER_SIGHT / 2);
        self.wait_until(|game| game.campaign.battle().is_some());
    }

    fn hunters_on_the_map(&self) -> Vec<ShipView> {
        let mut ships = ships(self.content, &self.campaign);
        ships.retain(|ship| ship.kind == ShipKind::Hunter);
        ships
    }
}

/// One hunter, whose boarders are feeble, in a sky where nothing else happens and no dawn tells on
/// the company.
pub fn lone_hunter() -> &'static Content {
    content_with(|content| {
        content.saga.events.clear();
        content.saga.hunters.truncate(1);
        content
            .saga
            .strongholds
            .iter_mut()
            .for_each(|stronghold| stronghold.power = None);
        content.battle.foes.retain(|foe| foe.id == "levy");
        content.saga.hunters[0].foes = vec!["levy".into()];
    })
}

#[test]
fn a_company_that_only_waits_sees_a_hunter_coming_and_is_told_when() {
    for seed in 0..12 {
        let mut game = Game::new(seed);
        game.wait_until(|game| !game.hunters_on_the_map().is_empty());
        let (seen, ship) = (game.now(), game.hunters_on_the_map().remove(0));
        assert!(game.campaign.saga().pursuit >= game.content.saga.hunters[0].pursuit.into());
        assert!(ship.position.length() > LEAGUE && ship.bound_for == Point::ZERO);
        assert!(!ship.name.is_empty() && !ship.note.is_empty());
        let (_, due) = hunters::first_to_arrive(game.content, &game.campaign).unwrap();
        game.wait_until(|game| game.campaign.battle().is_some());
        assert_eq!(game.field().battle.cause, BattleCause::Hunter(0));
        let taken = game.now() - seen;
        assert!(
            taken >= 4 * HOUR && taken.abs_diff(due) <= HOUR / 5,
            "seed {seed}: {taken} for {due}"
        );
    }
}

#[test]
fn pursuit_sets_how_many_hunters_there_are_and_never_more_than_three() {
    let content = content_with(|content| {
        let mut fourth = content.saga.hunters[2].clone();
        fourth.id = "fourth".into();
        content.saga.hunters.push(fourth);
    });
    let out_at = |pursuit| {
        let mut game = Game::with(content, 1);
        game.set_pursuit(pursuit);
        game.run(WAIT);
        game.hunters_on_the_map().len()
    };
    for (index, hunter) in content.saga.hunters[..3].iter().enumerate() {
        let pursuit = u32::from(hunter.pursuit);
        assert_eq!([out_at(pursuit - 1), out_at(pursuit)], [index, index + 1]);
    }
    assert_eq!((out_at(99), MAX_HUNTERS), (3, 3));
}

#[test]
fn a_beaten_hunter_buys_time_and_leaves_nothing() {
    for seed in 0..8 {
        let mut game = Game::with(lone_hunter(), seed);
        game.wait_to_be_boarded();
        let (ore, hold) = (game.campaign.ore(), game.campaign.company().hold.clone());
        game.win();
        game.battle_command(BattleCommand::Leave);
        assert_eq!(
            (game.campaign.ore(), &game.campaign.company().hold),
            (ore, &hold)
        );
        let beaten = game.now();
        game.wait_until(|game| !game.hunters_on_the_map().is_empty());
        assert_eq!(
            (game.now() - beaten) / HOUR,
            u64::from(hours_bought(BattleResult::Victory))
        );
        assert!(game.hunters_on_the_map()[0].position.length() > LEAGUE);
    }
}

#[test]
fn a_hunter_stops_the_ship_and_calls_a_party_back_from_the_ground() {
    let mut game = Game::with(lone_hunter(), 1);
    game.put_hunter(LEAGUE / 4);
    game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
    game.run(Command::Advance { ticks: 500 });
    assert!(
        game.campaign.battle().is_none(),
        "being sighted stops the ship first"
    );
    game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
    game.run(Command::Advance { ticks: 500 });
    assert!(game.campaign.battle().is_some() && game.campaign.fleet().is_at_rest());

    game.land_on(&game.planets()[0]);
    game.wait_to_be_boarded();
    assert!(game.campaign.landing().is_none());
}

#[test]
fn losing_to_a_hunter_ends_the_run_except_on_the_gentlest_setting() {
    let content = content_with(|content| {
        add_dummy(content, sure_hit(500), &[]);
        content.saga.hunters[0].foes = vec!["dummy".into()];
    });
    let fates = ["gentle", "normal"].map(|difficulty| {
        let mut game = Game::with(content, 1);
        game.run(Command::SetDifficulty(difficulty.into()));
        game.wait_to_be_boarded();
        assert_eq!(game.fight_to_end(|_| DEFEND), BattleResult::Defeat);
        game.battle_command(BattleCommand::Leave);
        game.campaign.saga().fate
    });
    assert_eq!(fates, [None, Some(CampaignEnding::Taken)]);
}

#[test]
fn a_decoy_draws_a_hunter_off_and_each_costs_more_than_the_last() {
    let mut game = Game::with(lone_hunter(), 1);
    let decoy = Command::Ruse(Ruse::Decoy);
    assert_eq!(
        game.attempt(decoy.clone()),
        Err(VoyageRefusal::NoHunter.into())
    );
    game.put_hunter(hunters::HUNTER_SIGHT / 2);
    let cost = ruses::decoy_price(&game.campaign);
    assert_eq!(
        game.attempt(decoy.clone()),
        Err(Refusal::OreShort { cost, ore: 0 })
    );
    game.run(Command::SetOre(500));
    let mut idle = game.clone();
    game.run(decoy.clone());
    assert_eq!(game.campaign.ore(), 500 - u64::from(cost));
    assert!(ruses::decoy_price(&game.campaign) > cost);
    assert_eq!(
        game.attempt(decoy),
        Err(VoyageRefusal::AlreadyFooled.into())
    );
    let boarded = [&mut idle, &mut game].map(|game| {
        game.run(Command::Wait {
            hours: ruses::DECOY_HOURS,
        });
        game.campaign.battle().is_some()
    });
    assert_eq!(boarded, [true, false]);
}

#[test]
fn a_world_given_up_holds_a_hunter_and_loses_its_structures_and_port_but_not_its_points() {
    let mut game = Game::with(lone_hunter(), 1);
    game.recruit(1);
    game.build("extractor");
    game.assign(1, Assignment::Governance(Chunk::START));
    game.put_hunter(hunters::HUNTER_SIGHT / 2);
    let give_up = |chunk| Command::Ruse(Ruse::GiveUp(chunk));
    let not_ours = Err(VoyageRefusal::NotYoursToGiveUp.into());
    assert_eq!(game.attempt(give_up(game.planets()[1].chunk)), not_ours);
    let (pursuit, hours) = (
        game.campaign.saga().pursuit,
        ruses::looting_hours(&game.campaign, Chunk::START),
    );
    game.run(give_up(Chunk::START));
    assert_eq!(
        i64::from(game.campaign.saga().pursuit - pursuit),
        ruses::PURSUIT_PER_WORLD_GIVEN_UP
    );
    assert!(
        game.campaign.structures().is_empty()
            && game.campaign.is_conquered(&Chunk::START.planet_id())
    );
    assert!(game.campaign.company().people[1].assignment.is_aboard());
    assert_eq!(
        game.order_refusal(Order::BuySupplies),
        OrderRefusal::NoMarket
    );
    let began = game.now();
    game.wait_until(|game| game.hunter().task.is_hunting());
    assert!(game.now() - began >= u64::from(hours) * HOUR);
    game.run(Command::PlaceFleet(Point::ZERO));
    game.put_hunter(LEAGUE);
    assert_eq!(game.attempt(give_up(Chunk::START)), not_ours);
}

/// The company is far from its extractor, and a hunter that has lost the trail makes for that.
fn raided(prepare: fn(&mut Game)) -> Game {
    let mut game = Game::with(lone_hunter(), 1);
    game.recruit(1);
    game.build("extractor");
    prepare(&mut game);
    game.set_pursuit(40);
    game.put_hunter(3 * LEAGUE);
    game.run(Command::PlaceFleet(game.planets()[60].position));
    game.wait_until(|game| game.hunter().task == HunterTask::Raiding(Chunk::START));
    game
}

fn has_extractor(game: &Game) -> bool {
    game.campaign
        .structures()
        .iter()
        .any(|built| built.structure == "extractor")
}

#[test]
fn a_raid_wrecks_a_structure_but_not_a_conquest_unless_a_bastion_or_a_governor_is_there() {
    let survives = |prepare| {
        let mut game = raided(prepare);
        game.wait_until(|game| game.campaign.saga().raids > 0);
        assert!(game.campaign.is_conquered(&Chunk::START.planet_id()));
        let beaten = game
            .campaign
            .saga()
            .annals
            .iter()
            .any(|(_, entry)| *entry == ChronicleEntry::RaidBeaten);
        assert_eq!(beaten, has_extractor(&game));
        beaten
    };
    assert!(!survives(|_| {}));
    assert!(survives(|game| game.build("bastion")));
    assert!(survives(
        |game| game.assign(1, Assignment::Governance(Chunk::START))
    ));
}

#[test]
fn a_raid_is_a_ship_that_can_be_seen_coming_and_stopped() {
    let mut game = raided(|_| {});
    let (home, due) = (game.planets()[0].position, game.hunter().route.end().tick);
    assert_eq!(game.hunters_on_the_map()[0].bound_for, home);
    game.run(Command::PlaceFleet(home));
    game.wait_until(|game| game.campaign.battle().is_some());
    game.win();
    game.battle_command(BattleCommand::Leave);
    game.wait_until(|game| game.now() > due + 6 * HOUR);
    assert!(has_extractor(&game) && game.campaign.saga().raids == 0);
}
