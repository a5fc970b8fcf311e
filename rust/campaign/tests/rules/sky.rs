//! Generating planets, and sailing between them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use starmarch_campaign::common::motion::{Course, MAX_COORDINATE, Point, UNIT};
use starmarch_campaign::common::refusal::Refusal;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::sky::passage::Pilotage;
use starmarch_campaign::worldgen::{Chunk, Planet, Sky};

use crate::game::{Game, peaceful, ticks_in};
use crate::{seeded, shipped};

fn planets_around(seed: i64, x: i64) -> Vec<Planet<'static>> {
    let sky = Sky::new(shipped(), seed);
    Chunk { x, y: 0 }
        .around(6)
        .filter_map(|chunk| sky.planet(chunk))
        .collect()
}

#[test]
fn the_sky_depends_on_the_seed_and_not_on_the_order_of_visit() {
    let sky = Sky::new(shipped(), 7);
    let forward = planets_around(7, 0);
    for planet in forward.iter().rev() {
        assert_eq!(sky.planet(planet.chunk).as_ref(), Some(planet));
    }
    assert_ne!(forward, planets_around(8, 0));
    assert!(
        forward
            .iter()
            .any(|planet| planet.id().0.starts_with("chunk:-3:-"))
    );
}

#[test]
fn six_kinds_occur_and_no_two_share_a_trait() {
    let planets = planets_around(1, 20);
    let distinct =
        |of: fn(&Planet) -> String| planets.iter().map(of).collect::<BTreeSet<_>>().len();
    assert_eq!(distinct(|planet| format!("{:?}", planet.kind.look)), 6);
    assert_eq!(distinct(|planet| planet.kind.ore.percent.to_string()), 6);
    assert_eq!(
        distinct(|planet| planet.kind.hazard.pace_percent.to_string()),
        6
    );
    assert_eq!(distinct(|planet| planet.kind.garrison.name.clone()), 6);
}

#[test]
fn danger_and_yield_rise_with_distance() {
    let mean = |x, of: fn(&Planet) -> u64| {
        let planets = planets_around(1, x);
        planets.iter().map(of).sum::<u64>() / planets.len() as u64
    };
    for of in [
        |planet: &Planet| planet.danger.into(),
        |planet: &Planet| planet.yield_percent(),
        |planet: &Planet| planet.garrison().into(),
    ] {
        assert!(mean(0, of) < mean(-20, of) && mean(-20, of) < mean(60, of));
    }
}

#[test]
fn time_passes_with_travel_and_not_at_anchor() {
    let mut game = Game::with(peaceful(), 1);
    assert_eq!(game.run(Command::Advance { ticks: 500 }), []);
    let goal = Point::units(-5000, 3000);
    let plotted = game.plot(goal, Pilotage::Direct).route.ticks() as usize;
    let ticks = ticks_in(&game.go_to(goal));
    assert!(
        plotted > 1000 && ticks.abs_diff(plotted) * 12 < plotted,
        "{ticks} for {plotted}"
    );
    assert!(game.campaign.fleet().is_at_rest());
    assert!(game.campaign.fleet().position.distance(goal) < 15 * UNIT);
    assert!(
        game.campaign.visited_planets().is_empty(),
        "flying past takes up no state"
    );
}

#[test]
fn the_fleet_eases_into_its_speed_and_cannot_wait_under_sail() {
    let mut game = Game::new(1);
    game.run(Command::Steer(Course::Heading(Point { x: 100, y: 0 })));
    let mut speed_after = |ticks| {
        game.run(Command::Advance { ticks });
        game.campaign.fleet().velocity.x
    };
    assert!(speed_after(1) * 4 < speed_after(60));
    assert_eq!(
        game.attempt(Command::Wait { hours: 1 }),
        Err(Refusal::FleetMoving)
    );
}

#[test]
fn the_edge_of_the_numbers_is_safe() {
    let mut game = Game::new(1);
    let beyond = Point {
        x: i64::MIN,
        y: i64::MAX,
    };
    assert_eq!(
        game.attempt(Command::PlaceFleet(beyond)),
        Err(Refusal::OutOfBounds)
    );
    game.run(Command::PlaceFleet(Point {
        x: MAX_COORDINATE,
        y: -MAX_COORDINATE,
    }));
    game.go_to(Point {
        x: -MAX_COORDINATE,
        y: MAX_COORDINATE,
    });
    assert!(game.campaign.fleet().position.x < MAX_COORDINATE);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_planet_is_found_from_anywhere_in_its_orbit(seed: i64, x in prop_oneof![-99..99_i64, any::<i64>()], y in -99..99_i64) {
        let sky = Sky::new(shipped(), seed);
        prop_assert_eq!(sky.planet(Chunk::START).unwrap().capture_points, 3);
        prop_assert!(sky.planet_under(Point::ZERO).is_none());
        if let Some(planet) = sky.planet(Chunk { x, y }) {
            let edge = Point { x: planet.orbit(), y: 0 };
            for offset in [edge, edge.perpendicular(), Point::ZERO - edge, Point::ZERO - edge.perpendicular()] {
                prop_assert_eq!(sky.planet_under(planet.position + offset), Some(planet.clone()));
            }
        }
    }
}
