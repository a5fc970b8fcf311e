//! Registering and capturing a planet's points.

use starmarch_campaign::common::refusal::Refusal;
use starmarch_campaign::content::Milestone;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::{
    ChronicleEntry, Event, HistoryEntry, PersonEvent, PersonId, SagaEvent,
};
use starmarch_campaign::worldgen::PlanetId;

use crate::game::Game;

fn vega() -> PlanetId {
    PlanetId("vega".into())
}

fn register(total: i64) -> Command {
    Command::RegisterPoints {
        planet: vega(),
        total,
    }
}

fn capture(index: i64) -> Command {
    Command::CapturePoint {
        planet: vega(),
        index,
    }
}

#[test]
fn the_last_point_conquers_once() {
    let mut game = Game::new(1);
    game.run(register(3));
    game.run(capture(2));
    assert_eq!(
        game.run(capture(0)),
        [Event::PointCaptured {
            planet: vega(),
            index: 0
        }]
    );
    assert!(!game.campaign.is_conquered(&vega()));
    assert_eq!(
        game.run(capture(1)),
        [
            Event::PointCaptured {
                planet: vega(),
                index: 1
            },
            Event::PlanetConquered(vega()),
            Event::Person(
                PersonId::LEADER,
                PersonEvent::Recorded(1, HistoryEntry::Conquered("vega".into()))
            ),
            Event::Person(PersonId::LEADER, PersonEvent::Passed(Milestone::Conquest)),
            Event::Saga(SagaEvent::Written(
                1,
                ChronicleEntry::Conquered("vega".into())
            )),
            Event::CluesFound(20),
            Event::Saga(SagaEvent::LeadsSet(game.campaign.saga().leads.clone()))
        ]
    );
    assert_eq!(game.attempt(capture(1)), Err(Refusal::AlreadyCaptured));
}

#[test]
fn bad_totals_and_indices_are_refused() {
    let mut game = Game::new(1);
    assert_eq!(game.attempt(capture(0)), Err(Refusal::UnknownPoint));
    for total in [-1, 0, 65] {
        assert_eq!(game.attempt(register(total)), Err(Refusal::BadPointTotal));
    }
    game.run(register(64));
    assert_eq!(game.attempt(register(2)), Err(Refusal::AlreadyRegistered));
    for index in [-1, 64] {
        assert_eq!(game.attempt(capture(index)), Err(Refusal::UnknownPoint));
    }
}

#[test]
fn two_planets_with_one_name_share_nothing() {
    let mut game = Game::new(1);
    let planets = game.planets();
    let namesake = |of: usize| {
        planets[of + 1..]
            .iter()
            .find(|other| other.name == planets[of].name)
    };
    let (first, second) = (0..planets.len())
        .find_map(|of| Some((&planets[of], namesake(of)?)))
        .unwrap();
    game.conquer(first);
    game.land_on(second);
    assert_eq!(
        game.campaign
            .planet_progress(&second.id())
            .unwrap()
            .captured_count(),
        0
    );
}
