//! Walking, mining and capturing on a surface.

use std::collections::BTreeSet;

use proptest::prelude::*;
use starmarch_campaign::common::motion::{Course, Point};
use starmarch_campaign::common::refusal::{Refusal, VoyageRefusal};
use starmarch_campaign::content::Approach;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::Event;
use starmarch_campaign::surface::mining::deposits;
use starmarch_campaign::worldgen::terrain::{Footing, LANDING_SPOT, Terrain};

use crate::game::{Game, harmless};
use crate::{seeded, shipped};

fn landed(seed: i64) -> Game {
    let mut game = Game::with(harmless(), seed);
    game.land_on(&game.planets()[0]);
    game
}

#[test]
fn landing_needs_a_planet() {
    assert_eq!(Game::new(1).attempt(Command::Land), Err(Refusal::NoPlanet));
    assert_eq!(
        Game::new(1).attempt(Command::TakeOff),
        Err(Refusal::NotLanded)
    );
    assert_eq!(
        landed(1).attempt(Command::Land),
        Err(Refusal::AlreadyLanded)
    );
}

#[test]
fn leaving_and_landing_again_keeps_points_and_rocks() {
    let mut game = landed(1);
    let ground = game.ground();
    game.take_site(1, Approach::Force);
    game.go_to(game.rocks()[0]);
    let (holdings, ore) = (game.campaign.visited_planets().clone(), game.campaign.ore());
    assert!(ore > 0 && holdings[&ground.planet.id()].captured[1]);

    game.run(Command::TakeOff);
    game.run(Command::Wait { hours: 24 });
    game.run(Command::Land);
    game.go_to(game.rocks()[0]);
    assert_eq!(
        (game.campaign.visited_planets(), game.campaign.ore()),
        (&holdings, ore)
    );
}

#[test]
fn standing_at_a_site_takes_nothing_and_one_is_taken_only_from_its_ring() {
    let mut game = landed(1);
    let force = Command::TakeSite(Approach::Force);
    assert_eq!(
        game.attempt(force.clone()),
        Err(VoyageRefusal::NotAtSite.into())
    );
    game.go_to(game.ground().terrain.sites[0].gate);
    assert_eq!(
        game.run(Command::Advance { ticks: 500 }),
        [],
        "time stands still"
    );
    game.linger(500);
    let taken = |game: &Game| {
        game.campaign
            .planet_progress(&game.ground().planet.id())
            .unwrap()
            .captured_count()
    };
    assert_eq!(taken(&game), 0);
    game.run(force.clone());
    assert_eq!(taken(&game), 1);
    assert_eq!(game.attempt(force), Err(VoyageRefusal::NotAtSite.into()));
}

#[test]
fn walking_away_from_a_rock_loses_the_strike() {
    let mut game = landed(1);
    game.run(Command::Steer(Course::Toward(game.rocks()[0])));
    assert!((0..2000).any(|_| {
        game.run(Command::Advance { ticks: 1 });
        game.campaign.landing().unwrap().effort.is_some()
    }));
    game.go_to(LANDING_SPOT);
    assert_eq!(
        (game.campaign.landing().unwrap().effort, game.campaign.ore()),
        (None, 0)
    );
}

#[test]
fn a_hazard_slows_the_walk() {
    let mut game = landed(1);
    let patch = game.nearest_hazard();
    let mut speed_from = |start| {
        game.go_to(start);
        game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
        game.run(Command::Advance { ticks: 6 });
        game.campaign.player_motion().velocity.x
    };
    assert!(speed_from(patch) * 10 < speed_from(LANDING_SPOT) * 7);
}

#[test]
fn some_rocks_hide_a_seam() {
    let mut game = landed(1);
    let mut events = Vec::new();
    for planet in &game.planets()[..4] {
        game.land_on(planet);
        events.extend(game.rocks().into_iter().flat_map(|rock| game.go_to(rock)));
    }
    let seams = events
        .iter()
        .filter(|event| matches!(event, Event::SeamFound { .. }))
        .count();
    let broken = events
        .iter()
        .filter(|event| matches!(event, Event::RockStruck { broke: true, .. }))
        .count();
    assert!(seams > 0 && seams * 2 < broken, "{seams} in {broken}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn any_planet_can_be_mined_out_and_taken_on_foot(seed in 0..9999_i64, which in 0..40_usize) {
        let mut game = Game::with(harmless(), seed);
        game.land_on(&game.planets()[which]);
        let ground = game.ground();
        let footing = |game: &Game| ground.terrain.grid.footing_at(game.campaign.player_motion().position);
        prop_assert_eq!(footing(&game), Footing::Open);
        game.go_to(Point::units(9000, 9000));
        prop_assert!(game.campaign.player_motion().is_at_rest());
        prop_assert_ne!(footing(&game), Footing::Blocked);
        let promised: u64 = deposits(game.content, &game.campaign, &ground).iter().map(|deposit| deposit.ore).sum();
        for rock in &ground.terrain.rocks {
            game.go_to(rock.position);
        }
        prop_assert_eq!(deposits(game.content, &game.campaign, &ground), []);
        prop_assert!(promised > 0 && game.campaign.ore() * 10 >= promised * 9, "{} of {promised}", game.campaign.ore());
        for point in 0..ground.sites.len() {
            game.take_site(point, Approach::Force);
        }
        prop_assert!(game.campaign.is_conquered(&ground.planet.id()));
        prop_assert!(game.attempt(crate::game::build("extractor")).is_ok());
    }
}

#[test]
fn every_site_seam_and_landing_place_of_every_kind_of_world_can_be_walked_to() {
    let mut kinds = BTreeSet::new();
    for seed in 0..20 {
        for planet in Game::new(seed).planets().iter().step_by(6) {
            let terrain = Terrain::generate(seed, planet, planet.capture_points as usize);
            let grid = &terrain.grid;
            let reached = BTreeSet::from_iter(
                grid.reachable_from(LANDING_SPOT)
                    .map(|spot| grid.tile_at(spot)),
            );
            assert_eq!(terrain.sites.len(), planet.capture_points as usize);
            assert_eq!(terrain.rocks.iter().filter(|rock| rock.is_seam).count(), 1);
            let gates = terrain.sites.iter().map(|site| site.gate);
            let rocks = terrain.rocks.iter().map(|rock| rock.position);
            for place in gates.chain(rocks).chain([terrain.second_landing]) {
                assert!(
                    reached.contains(&grid.tile_at(place)),
                    "seed {seed}, {}: {place:?}",
                    planet.id()
                );
            }
            kinds.insert(planet.kind.id.clone());
        }
    }
    assert_eq!(kinds.len(), shipped().planet_kinds.len());
}
