//! Saves from before the hunters open in the new sky, which has the same worlds.

use std::path::Path;

use kernel::store;
use serde_json::{Value, json};
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::save::Run;
use starmarch_campaign::view::sky::{destinations_menu, ships};
use starmarch_campaign::worldgen::terrain::LANDING_SPOT;
use starmarch_campaign::worldgen::{Chunk, Sky};

use crate::shipped;

/// Returns the fixture as it opens, and its campaign as it was written.
fn fixture(version: u32) -> (Run, Value) {
    let path = format!("tests/fixtures/save-{version}.json");
    let mut run: Run = store::read(Path::new(&path)).unwrap().document;
    run.chart_known_worlds(shipped());
    let mut written: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    (run, written["data"]["campaign"].take())
}

/// Whether `new` has all that `old` has. It may have more fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn an_old_save_keeps_all_that_it_held_and_its_worlds_are_where_they_were() {
    for version in 1..=3 {
        let (run, written) = fixture(version);
        let (campaign, opened) = (run.campaign(), json!(run.campaign()));
        for (key, old) in written.as_object().unwrap() {
            let is_laid_out_anew = ["landing", "battle"].contains(&key.as_str());
            assert!(
                is_laid_out_anew || keeps(&opened[key], old),
                "{version}: {key}"
            );
        }
        let landing = campaign.landing().unwrap();
        assert_eq!(landing.leader.position, LANDING_SPOT);
        assert_eq!(
            campaign.planet_under_fleet(shipped()).unwrap().chunk,
            landing.chunk
        );
        for (id, progress) in campaign.visited_planets() {
            let planet = Sky::new(shipped(), campaign.world_seed())
                .planet(id.chunk().unwrap())
                .unwrap();
            assert_eq!(planet.capture_points as usize, progress.captured.len());
            assert_eq!(json!(planet.charted()), opened["charted"][&id.0]);
        }
    }
}

#[test]
fn slow_the_bot_plays_an_old_save_to_an_ending() {
    for version in 1..=3 {
        let (mut campaign, mut bot) = (fixture(version).0.campaign().clone(), Bot::default());
        let held = campaign.worlds_held();
        assert!(!destinations_menu(shipped(), &campaign).options.is_empty());
        let mut has_seen_a_hunter = false;
        let trial = trial::play(shipped(), &mut campaign, |campaign| {
            has_seen_a_hunter = has_seen_a_hunter
                || ships(shipped(), campaign)
                    .iter()
                    .any(|ship| ship.lane.is_none());
            bot.next(shipped(), campaign)
        });
        assert!(
            trial.fate.is_some() && trial.worlds > held && has_seen_a_hunter,
            "{version}: {trial:?}"
        );
    }
}

#[test]
fn a_seed_keeps_its_planets() {
    let sky = Sky::new(shipped(), 3);
    let planets = Chunk::START.around(1).filter_map(|chunk| sky.planet(chunk));
    let lines = Vec::from_iter(planets.map(|planet| {
        format!(
            "{} {} {} {} {}",
            planet.id(),
            planet.name,
            planet.position.x,
            planet.position.y,
            planet.capture_points
        )
    }));
    assert_eq!(
        lines,
        [
            "chunk:-1:-1 Palereach -46100 -34000 3",
            "chunk:-1:0 Harrowreach -44000 61700 4",
            "chunk:0:0 Marlmoor 24000 17000 3",
            "chunk:0:1 Farcombe 21700 117500 3",
            "chunk:1:1 Palewake 132600 157300 3"
        ]
    );
}
