//! Walking, mining and capturing on a surface.

use proptest::prelude::*;
use starmarch_campaign::common::motion::{Course, Point};
use starmarch_campaign::common::refusal::Refusal;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::Event;
use starmarch_campaign::surface::GROUND_RADIUS;

use crate::game::{Game, harmless};
use crate::seeded;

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
    game.go_to(ground.points[1].centre);
    game.go_to(ground.rocks[0].centre);
    let (holdings, ore) = (game.campaign.visited_planets().clone(), game.campaign.ore());
    assert!(ore > 0 && holdings[&ground.planet.id()].captured[1]);

    game.run(Command::TakeOff);
    game.run(Command::Wait { hours: 24 });
    game.run(Command::Land);
    game.go_to(ground.rocks[0].centre);
    assert_eq!(
        (game.campaign.visited_planets(), game.campaign.ore()),
        (&holdings, ore)
    );
}

#[test]
fn walking_out_of_a_ring_loses_the_hold() {
    let mut game = landed(1);
    game.run(Command::Steer(Course::Toward(
        game.ground().points[0].centre,
    )));
    while game.campaign.landing().unwrap().effort.is_none() {
        game.run(Command::Advance { ticks: 1 });
    }
    game.go_to(Point::ZERO);
    assert_eq!(game.campaign.landing().unwrap().effort, None);
    assert_eq!(
        game.campaign
            .planet_progress(&game.ground().planet.id())
            .unwrap()
            .captured_count(),
        0
    );
}

#[test]
fn a_hazard_slows_the_walk() {
    let mut game = landed(1);
    let patch = game.ground().hazards[0];
    let mut speed_from = |start| {
        game.go_to(start);
        game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
        game.run(Command::Advance { ticks: 6 });
        game.campaign.player_motion().velocity.x
    };
    assert!(speed_from(patch.centre) * 10 < speed_from(Point::ZERO) * 7);
}

#[test]
fn some_rocks_hide_a_seam() {
    let mut game = landed(1);
    let mut events = Vec::new();
    for planet in &game.planets()[..4] {
        game.land_on(planet);
        events.extend(
            game.ground()
                .rocks
                .iter()
                .flat_map(|rock| game.go_to(rock.centre)),
        );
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
    fn any_planet_can_be_taken_on_foot_and_pays_for_its_extractor(seed in 0..9999_i64, which in 0..40_usize) {
        let mut game = Game::with(harmless(), seed);
        game.land_on(&game.planets()[which]);
        let ground = game.ground();
        prop_assert!(!ground.is_hazardous(game.campaign.player_motion().position));
        game.go_to(Point::units(9000, 9000));
        prop_assert!(game.campaign.player_motion().is_at_rest());
        prop_assert!(game.campaign.player_motion().position.length() < GROUND_RADIUS);
        for spot in ground.points.iter().chain(&ground.rocks) {
            game.go_to(spot.centre);
        }
        prop_assert!(game.campaign.is_conquered(&ground.planet.id()));
        prop_assert!(ground.strikes_left(&game.campaign).iter().all(|&left| left == 0));
        prop_assert!(game.attempt(crate::game::build("extractor")).is_ok());
    }
}
