//! Where battles come from: the guards on points.

use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::common::board::Side;
use starmarch_campaign::common::motion::{Course, LEAGUE, Point};
use starmarch_campaign::content::{Approach, FoeDef};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{BattleCause, BattleResult};
use starmarch_campaign::surface::Ground;
use starmarch_campaign::surface::garrison::Garrison;
use starmarch_campaign::worldgen::Planet;
use starmarch_campaign::worldgen::terrain::LANDING_SPOT;

use crate::battle_support::{auto, tackle_weakest};
use crate::game::{Game, content_with, uneventful};

impl Game {
    /// Lists who would be there at the start of the fight at a site.
    pub fn guards(&self, planet: &Planet, point: usize) -> Vec<&'static FoeDef> {
        let ground = Ground::of(self.content, &self.campaign, planet.chunk).unwrap();
        Garrison::of(self.content, &self.campaign, &ground, point)
            .map_or_else(Vec::new, |garrison| garrison.foes(self.content))
    }
}

fn at_the_first_point(seed: i64) -> Game {
    let mut game = Game::with_leader(uneventful(), "sellsword", seed);
    game.land_on(&game.planets()[0]);
    game.take_site(0, Approach::Force);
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
    assert!(game.guards(&planet, 0).is_empty());
    game.go_to(game.ground().terrain.sites[0].gate);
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
    game.take_site(0, Approach::Force);
    assert!(foes(&game) == met && !captured(&game));
}

#[test]
fn every_calling_can_usually_take_the_first_guards_alone() {
    for calling in crate::callings() {
        let wins = (0..40).filter(|&seed| {
            let mut game = Game::with_leader(uneventful(), calling, seed);
            game.land_on(&game.planets()[0]);
            game.take_site(1, Approach::Force);
            game.campaign.battle().is_some() && game.fight_to_end(auto) == BattleResult::Victory
        });
        assert!(wins.count() >= 36, "{calling:?}");
    }
}

#[test]
fn guards_grow_with_danger_and_fill_their_strength() {
    let game = Game::new(3);
    let mut checked = 0;
    for planet in &game.planets()[1..] {
        let ground = Ground::of(game.content, &game.campaign, planet.chunk).unwrap();
        let garrison = Garrison::of(game.content, &game.campaign, &ground, 0).unwrap();
        // An objective changes the guards' strength, so those fights are left out.
        if garrison.setup.objective.is_none() {
            let foes = garrison.foes(game.content);
            let threat: u32 = foes.iter().map(|foe| u32::from(foe.threat)).sum();
            let strength =
                (planet.garrison() * u32::from(ground.sites[0].threat_percent) + 50) / 100;
            assert!(
                threat <= strength && threat + 2 > strength,
                "{threat} of {strength} for {planet:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn no_battle_comes_out_of_an_empty_sky() {
    let mut game = Game::with(
        content_with(|content| {
            content.saga.hunters.clear();
            content.saga.events.clear();
        }),
        1,
    );
    game.conquer(&game.planets()[0]);
    game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
    game.run(Command::Advance { ticks: 3000 });
    assert!(game.campaign.battles() == 0 && game.campaign.fleet().position.x > 20 * LEAGUE);
}

#[test]
fn a_script_that_moves_the_fleet_ends_the_battle() {
    let mut game = at_the_first_point(1);
    game.run(Command::PlaceFleet(Point::ZERO));
    assert!(game.campaign.battle().is_none() && game.campaign.landing().is_none());
}
