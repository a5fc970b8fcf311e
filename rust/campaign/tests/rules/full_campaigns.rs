//! Whole campaigns, and the content that they draw on. `cargo xtask simulate` gives the exact figures.

use std::collections::BTreeMap;

use serde_json::Value;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::common::tables::CampaignEnding;

use crate::random_bot::RandomBot;
use crate::{shipped, shipped_files};

#[test]
fn slow_the_bot_wins_some_and_loses_some_and_never_gets_stuck() {
    let trials = Vec::from_iter((0..24).map(|seed| {
        let mut bot = Bot::default();
        trial::play(
            shipped(),
            &mut trial::start(shipped(), seed, None, None).unwrap(),
            |campaign| bot.next(shipped(), campaign),
        )
    }));
    assert!(
        trials.iter().all(|trial| trial.fate.is_some()),
        "{trials:?}"
    );
    let wins = Vec::from_iter(
        trials
            .iter()
            .filter(|trial| trial.fate == Some(CampaignEnding::Victory)),
    );
    assert!((7..=19).contains(&wins.len()), "{}", wins.len());
    let mut worlds = Vec::from_iter(wins.iter().map(|trial| trial.worlds));
    worlds.sort_unstable();
    assert!((7..=10).contains(&worlds[worlds.len() / 2]), "{worlds:?}");
    // Every win takes the first world and four strongholds, each by a fight.
    assert!(
        wins.iter()
            .all(|trial| trial.worlds >= 5 && (5..=24).contains(&trial.battles)),
        "{wins:?}"
    );
}

#[test]
fn a_random_player_loses_and_never_gets_stuck() {
    for seed in 0..20 {
        let mut random_bot = RandomBot::new(seed);
        let trial = trial::play(
            shipped(),
            &mut trial::start(shipped(), seed, None, None).unwrap(),
            |campaign| random_bot.next(shipped(), campaign),
        );
        assert!(
            trial
                .fate
                .is_some_and(|ending| ending != CampaignEnding::Victory),
            "{trial:?}"
        );
    }
}

/// An entry with its prose, its pictures and every number taken out.
fn shape(value: &Value) -> String {
    const COSMETIC_KEYS: [&str; 14] = [
        "id",
        "name",
        "blurb",
        "emblem",
        "label",
        "text",
        "learned",
        "trains",
        "found",
        "drops",
        "issued_to",
        "recipe",
        "proof",
        "least_danger",
    ];
    let sorted = |mut parts: Vec<String>| {
        parts.sort();
        format!("({})", parts.join(" "))
    };
    match value {
        Value::Object(map) => sorted(
            map.iter()
                .filter(|(key, _)| !COSMETIC_KEYS.contains(&key.as_str()))
                .map(|(key, child)| format!("{key}:{}", shape(child)))
                .collect(),
        ),
        Value::Array(items) => sorted(items.iter().map(shape).collect()),
        Value::String(text) => text.replace(|letter: char| !letter.is_alphabetic(), ""),
        Value::Number(_) => String::new(),
        other => other.to_string(),
    }
}

#[test]
fn there_is_enough_of_everything_and_no_two_differ_only_in_numbers() {
    assert!(shipped().origins().len() >= 3 && shipped().saga.strongholds.len() >= 4);
    for (file, least) in [
        ("battle/foes", 24),
        ("people/techniques", 35),
        ("people/items", 50),
        ("people/traits", 30),
        ("people/perks", 60),
        ("saga/events", 100),
        ("battle/goods", 1),
    ] {
        let entries: Vec<Value> =
            kernel::content::read(&shipped_files(), &format!("{file}.json")).unwrap();
        assert!(entries.len() >= least, "{file}");
        let mut shapes = BTreeMap::new();
        // Two branches of one story may differ only in how they are told.
        for entry in entries
            .iter()
            .filter(|entry| entry["occurs"] != "when_scheduled")
        {
            assert_eq!(
                shapes.insert(shape(entry), &entry["id"]),
                None,
                "{file}: {}",
                entry["id"]
            );
        }
    }
}
