//! Where battles come from: the guards on points, and ambushes in the sky.

use starmarch_campaign::battle::{BattleCommand, spawn};
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::motion::{Course, LEAGUE, Point};
use starmarch_campaign::common::tables::{Calling, Table};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{BattleCause, BattleResult, LANDING_SPOT};

use crate::battle_support::{auto, tackle_weakest};
use crate::game::Game;
use crate::shipped;

impl Game {
    /// Takes the first world, and then sails to and fro. Returns the hours that it took.
    pub fn sail_into_an_ambush(&mut self) -> u64 {
        self.conquer(&self.planets()[0]);
        for leg in 0..400 {
            self.go_to(Point {
                x: if leg % 2 == 0 { -LEAGUE } else { 2 * LEAGUE },
                y: 0,
            });
            if self.campaign.saga().encounter.is_some() {
                self.run(Command::PlaceFleet(self.campaign.fleet().position));
            }
            if self.campaign.battle().is_some() {
                return self.campaign.clock().hours();
            }
        }
        panic!("no ambush came");
    }
}

fn at_the_first_point(seed: i64) -> Game {
    let mut game = Game::with_leader(shipped(), Calling::Sellsword, seed);
    game.land_on(&game.planets()[0]);
    game.go_to(game.ground().points[0].centre);
    game
}

fn captured(game: &Game) -> bool {
    game.campaign
        .planet_progress(&game.ground().planet.id())
        .unwrap()
        .captured[0]
}

#[test]
fn a_guarded_point_falls_only_after_its_guards() {
    let mut game = at_the_first_point(1);
    let planet = game.ground().planet;
    assert_eq!(
        game.field().battle.cause,
        BattleCause::Guards {
            planet: planet.chunk,
            point: 0
        }
    );
    assert!(!captured(&game));
    assert_eq!(game.fight_to_end(auto), BattleResult::Victory);
    game.battle_command(BattleCommand::Leave);
    game.run(Command::TakeOff);
    game.run(Command::Land);
    assert!(spawn::guards(game.content, &game.campaign, &planet, 0).is_empty());
    game.go_to(game.ground().points[0].centre);
    assert!(captured(&game) && game.campaign.battle().is_none());
}

#[test]
fn running_leaves_the_same_guards_whole_and_the_leader_at_the_ship() {
    let mut game = at_the_first_point(1);
    let foes = |game: &Game| {
        Vec::from_iter(
            game.field()
                .side(Side::Foes)
                .map(|id| game.field().fighter(id).who.clone()),
        )
    };
    let met = foes(&game);
    game.battle_command(tackle_weakest(game.field()));
    assert_eq!(
        game.fight_to_end(|_| BattleCommand::Run),
        BattleResult::Escaped
    );
    game.battle_command(BattleCommand::Leave);
    assert_eq!(game.campaign.player_motion().position, LANDING_SPOT);
    game.go_to(game.ground().points[0].centre);
    assert!(foes(&game) == met && !captured(&game));
}

#[test]
fn every_calling_can_usually_take_the_first_guards_alone() {
    for &calling in Calling::ALL {
        let wins = (0..40).filter(|&seed| {
            let mut game = Game::with_leader(shipped(), calling, seed);
            game.land_on(&game.planets()[0]);
            game.go_to(game.ground().points[1].centre);
            game.campaign.battle().is_some() && game.fight_to_end(auto) == BattleResult::Victory
        });
        assert!(wins.count() >= 36, "{calling:?}");
    }
}

#[test]
fn guards_grow_with_danger_and_fill_their_strength() {
    let game = Game::new(3);
    let mut checked = 0;
    for planet in game.planets() {
        let threat: u32 = spawn::guards(game.content, &game.campaign, &planet, 1)
            .iter()
            .map(|foe| u32::from(foe.threat))
            .sum();
        // An objective changes the guards' strength, so those fights are left out.
        let mut visit = Game::new(3);
        visit.land_on(&planet);
        visit.go_to(visit.ground().points[1].centre);
        let guarded = BattleCause::Guards {
            planet: planet.chunk,
            point: 1,
        };
        if visit
            .campaign
            .battle()
            .is_some_and(|battle| battle.cause == guarded && battle.objective.is_none())
        {
            assert!(
                threat <= planet.garrison() && threat + 2 > planet.garrison(),
                "{threat} for {planet:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn no_one_is_ambushed_before_taking_a_world_and_an_ambush_stops_the_ship() {
    let mut game = Game::new(1);
    game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
    game.run(Command::Advance { ticks: 9000 });
    assert!(game.campaign.battle().is_none());
    game.sail_into_an_ambush();
    assert!(game.campaign.fleet().is_at_rest());
}

#[test]
fn a_script_that_moves_the_fleet_ends_the_battle() {
    let mut game = at_the_first_point(1);
    game.run(Command::PlaceFleet(Point::ZERO));
    assert!(game.campaign.battle().is_none() && game.campaign.landing().is_none());
}
