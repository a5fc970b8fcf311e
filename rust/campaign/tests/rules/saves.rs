//! A campaign through the store, and through a replay.

use std::path::Path;

use kernel::dice::Dice;
use kernel::store::{self, Document, SnapshotReason};
use serde_json::{Value, json};
use starmarch_campaign::battle::Battlefield;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::{Divergence, MAX_JOURNAL_LENGTH, Run, Store, slot_to_continue};
use starmarch_campaign::state::PersonId;
use starmarch_campaign::view::battle::{MenuPage, StageView};
use starmarch_campaign::view::chronicle::ChronicleView;
use starmarch_campaign::view::encounter::EncounterView;
use starmarch_campaign::view::offer::OfferView;
use starmarch_campaign::view::pages::PersonView;

use crate::game::{content_with, uneventful};
use crate::shipped;
use crate::story_support::{FIRST, SECOND, crew};

/// Has the bot play until `is_done`. `between` may swap the run before each command.
fn played(
    seed: i64,
    is_done: impl Fn(&Run, usize) -> bool,
    mut between: impl FnMut(Run, usize) -> Run,
) -> Run {
    let (mut run, mut bot) = (
        Run::new(trial::start(shipped(), seed, None, None).unwrap()),
        Bot::default(),
    );
    for count in 0.. {
        assert!(
            count < 20_000,
            "the bot is stuck at {:?}",
            bot.next(shipped(), run.campaign())
        );
        run = between(run, count);
        let Some(command) = bot
            .next(shipped(), run.campaign())
            .filter(|_| !is_done(&run, count))
        else {
            break;
        };
        run.send(shipped(), &command).unwrap();
    }
    run
}

fn in_a_battle_with_company() -> Run {
    let is_there = |run: &Run| {
        let battle = run.campaign().battle();
        run.campaign().worlds_held() > 3
            && battle.is_some_and(|battle| battle.now > 100 && battle.ending.is_none())
    };
    // The bot loses some campaigns before they get that far.
    let mut runs = (3..20).map(|seed| played(seed, |run, _| is_there(run), |run, _| run));
    runs.find(is_there).unwrap()
}

/// In a battle, with perks, a tie, a sequel on the map and someone gone.
fn in_a_battle_with_a_past() -> Run {
    let is_there = |run: &Run| {
        let (campaign, company) = (run.campaign(), run.campaign().company());
        let mut sequels = campaign.saga().sequels.iter();
        campaign
            .battle()
            .is_some_and(|battle| battle.now > 100 && battle.ending.is_none())
            && company.roster().any(|(_, person)| !person.perks.is_empty())
            && !company.ties.is_empty()
            && sequels.any(|sequel| sequel.rendezvous.is_some())
            && company.size() < company.people.len()
    };
    let mut runs = (3..500).map(|seed| played(seed, |run, _| is_there(run), |run, _| run));
    runs.find(is_there).unwrap()
}

#[test]
fn slow_saving_and_loading_at_any_command_ends_the_same_as_not_stopping() {
    let (folder, mut battles) = (tempfile::tempdir().unwrap(), 0);
    let store = Store::open(folder.path());
    let mut runs = (3..20).map(|seed| played(seed, |_, _| false, |run, _| run));
    let unbroken = runs
        .find(|run| run.campaign().strongholds_fallen() > 2)
        .unwrap();
    // Every one of the first commands is a stop, and now and then one goes by way of the disk.
    let stopped = played(
        unbroken.campaign().world_seed(),
        |_, _| false,
        |run, count| {
            if count % 50 == 0 {
                battles += usize::from(run.campaign().battle().is_some());
                store.save("a", &run, SnapshotReason::Automatic, 0).unwrap();
                let loaded = store.load("a").unwrap();
                assert!(loaded.recovered.is_none(), "{:?}", loaded.recovered);
                loaded.stored.document
            } else if count < 700 || count % 10 == 0 {
                serde_json::from_str(&serde_json::to_string(&run).unwrap()).unwrap()
            } else {
                run
            }
        },
    );
    assert!(battles > 2 && unbroken.campaign().saga().fate.is_some());
    assert_eq!(stopped.campaign().digest(), unbroken.campaign().digest());
    let recorded = json!(unbroken)["journal"].as_array().unwrap().len();
    assert!(recorded > 200, "{recorded}");
    assert_eq!(stopped.replay(shipped()), Ok(recorded));
    assert_ne!(
        unbroken.campaign().digest(),
        in_a_battle_with_company().campaign().digest()
    );
    assert!(!json!(stopped).to_string().to_lowercase().contains("luck"));
}

#[test]
fn a_replay_names_the_first_command_that_differs_and_loading_does_not_care() {
    let run = in_a_battle_with_company();
    let retuned = content_with(|content| {
        content.saga.events = shipped().saga.events.clone();
        content
            .people
            .techniques
            .iter_mut()
            .for_each(|technique| technique.action.ticks += 10)
    });
    let Err(Divergence::Differs { number, command }) = run.replay(retuned) else {
        panic!("it replayed")
    };
    assert!(command.contains("technique"), "{command}");
    let earlier = &json!(run)["journal"].as_array().unwrap()[..number - 1].to_vec();
    assert!(
        earlier
            .iter()
            .all(|command| !command.to_string().contains("technique"))
    );

    let mut edited = json!(run);
    edited["campaign"]["ore"] = json!(99_999);
    assert_eq!(
        serde_json::from_value::<Run>(edited)
            .unwrap()
            .replay(shipped()),
        Err(Divergence::State)
    );
}

#[test]
fn the_fixture_of_each_format_opens_whole_and_plays_on() {
    for version in 1..=Run::MIGRATIONS.len() + 1 {
        let path = Path::new("tests/fixtures").join(format!("save-{version}.json"));
        if !path.exists() {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::open(folder.path());
            store.add("a", &in_a_battle_with_a_past(), 0).unwrap();
            store.export("a", &path).unwrap();
            panic!("{path:?} was missing, and has been written: commit it");
        }
        let mut run: Run = store::read(&path).unwrap().document;
        let mut stored =
            serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["data"].take();
        Run::MIGRATIONS[version - 1..]
            .iter()
            .for_each(|migrate| migrate(&mut stored));
        assert_eq!(json!(run), stored);
        let command = Bot::default().next(shipped(), run.campaign()).unwrap();
        assert!(matches!(command, Command::Battle(_)) && run.send(shipped(), &command).is_ok());
    }
}

fn leaves(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Object(map) => map
            .iter()
            .flat_map(|(key, child)| leaves(child, format!("{path}/{key}")))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, child)| leaves(child, format!("{path}/{index}")))
            .chain([path.clone()])
            .collect(),
        _ => vec![path],
    }
}

#[test]
fn slow_a_forged_save_is_refused_or_plays_without_a_panic() {
    let mut whole = json!(in_a_battle_with_company());
    whole["journal"] = json!([]);
    let (paths, mut dice, mut refused) = (leaves(&whole, String::new()), Dice::new(1, 0), 0);
    for path in paths.iter().cycle().take(3 * paths.len()) {
        let mut forged = whole.clone();
        let leaf = forged.pointer_mut(path).unwrap();
        *leaf = match &*leaf {
            Value::Number(_) => {
                json!(dice.pick(&[0, 7, -1, 150, 1 << 26, u32::MAX.into(), i64::MAX, i64::MIN]))
            }
            Value::Bool(flag) => json!(!flag),
            Value::Array(_) => json!([]),
            _ => json!("unheard_of"),
        };
        let Some(mut run) = serde_json::from_value::<Run>(forged)
            .ok()
            .filter(|run| run.validation_error().is_none())
        else {
            refused += 1;
            continue;
        };
        let survived = std::panic::catch_unwind(move || {
            let field = Battlefield::of(shipped(), run.campaign());
            field
                .into_iter()
                .for_each(|field| _ = (StageView::new(field), MenuPage::Commands.entries(field)));
            ChronicleView::new(shipped(), run.campaign());
            PersonView::new(shipped(), run.campaign(), PersonId::LEADER)
                .map(|view| view.sheet_pages());
            let mut bot = Bot::default();
            (0..25).for_each(|_| {
                _ = bot
                    .next(shipped(), run.campaign())
                    .map(|command| run.send(shipped(), &command))
            });
        });
        assert!(survived.is_ok(), "{path}");
    }
    assert!(refused > 100);
}

#[test]
fn slow_a_forged_story_is_refused_or_is_shown_and_played_without_a_panic() {
    let mut game = crew(3).changed(|content| content.saga.events = shipped().saga.events.clone());
    let (tie, hurt) = (&shipped().people.ties[0].id, "fate_dragged");
    game.befall(
        FIRST,
        json!(["perk", {"tie": [tie, "leader"]}, {"sequel": {"event": hurt, "after": 1}}]),
    );
    game.befall(
        SECOND,
        json!([{"captured": {"event": "pound_gate", "within": 2, "lapse": "pound_lapse"}}]),
    );
    game.edit(|campaign| {
        let occasion = json!({"moment": "battle", "site": null, "battle": "victory", "fallen": [3]});
        campaign["saga"]["encounter"] = json!({"event": hurt, "occasion": occasion, "cast": {"leader": 0, "hurt": 3}, "planet": "", "answer": null});
        campaign["company"]["rewards"] = json!([{"prize": shipped().battle.rewards[0].id}]);
    });
    let whole = json!(Run::new(game.campaign));
    let parts = [
        "/saga/", "/ties", "/rewards", "/perk", "/absence", "/want", "/wake",
    ];
    let (mut paths, mut played) = (leaves(&whole, String::new()), 0);
    paths.retain(|path| parts.iter().any(|part| path.contains(part)));
    for path in &paths {
        let lies = match whole.pointer(path).unwrap() {
            Value::Number(_) => json!([0, 2, 99, 1 << 26, u64::MAX]),
            Value::Array(_) => json!([[]]),
            _ => json!(["unheard_of", "dead", null]),
        };
        for lie in lies.as_array().unwrap() {
            let mut forged = whole.clone();
            *forged.pointer_mut(path).unwrap() = lie.clone();
            let run = serde_json::from_value::<Run>(forged).ok();
            let Some(mut run) = run.filter(|run| run.validation_error().is_none()) else {
                continue;
            };
            played += 1;
            let survived = std::panic::catch_unwind(move || {
                let mut bot = Bot::default();
                for _ in 0..6 {
                    EncounterView::new(shipped(), run.campaign(), Some(SECOND));
                    OfferView::next(shipped(), run.campaign());
                    ChronicleView::new(shipped(), run.campaign());
                    let command = bot.next(shipped(), run.campaign());
                    command
                        .into_iter()
                        .for_each(|command| _ = run.send(shipped(), &command).unwrap());
                }
            });
            assert!(survived.is_ok(), "{path}: {lie}");
        }
    }
    assert!(played > 100, "{played}");
}

#[test]
fn a_very_long_campaign_stops_its_journal_and_still_loads() {
    let mut run = Run::new(trial::start(shipped(), 3, None, None).unwrap());
    for ore in 1..=MAX_JOURNAL_LENGTH + 10 {
        run.send(shipped(), &Command::SetOre(ore as i64)).unwrap();
    }
    let recorded = json!(run)["journal"].as_array().unwrap().len();
    assert_eq!(recorded, MAX_JOURNAL_LENGTH);
    assert_eq!(run.replay(shipped()), Err(Divergence::Unrecorded));
    let loaded = store::decode::<Run>("long", &store::encode(&run, 0)).unwrap();
    assert_eq!(loaded.document.campaign().ore(), recorded as u64 + 10);
}

#[test]
fn slow_continue_opens_the_last_unfinished_campaign_and_a_checkpoint_only_for_want_of_one() {
    let folder = tempfile::tempdir().unwrap();
    let (store, live) = (Store::open(folder.path()), in_a_battle_with_company());
    let next = || slot_to_continue(&store).unwrap();
    assert_eq!(next(), None);
    store.add("old", &live, 0).unwrap();
    store.add("new", &live, 0).unwrap();
    store.duplicate("old", "old copy").unwrap();
    store
        .create("before boss", &live, SnapshotReason::Manual, 0)
        .unwrap();
    store
        .add("ended", &played(3, |_, _| false, |run, _| run), 0)
        .unwrap();
    assert_eq!(next().unwrap(), "new");
    for slot in ["old", "new", "old copy"] {
        store.delete(slot).unwrap();
    }
    assert_eq!(next().unwrap(), "before boss");
    store.delete("before boss").unwrap();
    assert_eq!(next(), None);
}

#[test]
fn a_save_that_charted_no_worlds_still_replays() {
    // No story could put a world on the chart of such a save.
    let (content, mut bot) = (uneventful(), Bot::default());
    let mut run = Run::new(trial::start(content, 3, None, None).unwrap());
    while let Some(command) = bot.next(content, run.campaign()) {
        run.send(content, &command).unwrap();
    }
    let mut stored = json!(run);
    let charted = stored["campaign"]
        .as_object_mut()
        .unwrap()
        .remove("charted");
    assert_ne!(charted.unwrap(), json!({}));
    Run::MIGRATIONS
        .iter()
        .for_each(|migrate| migrate(&mut stored));
    let old: Run = serde_json::from_value(stored).unwrap();
    assert!(old.replay(content).unwrap() > 100);
}
