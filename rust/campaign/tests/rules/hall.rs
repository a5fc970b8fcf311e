//! The hall: its runs, deeds and codex, and the file that keeps them.

use std::fs;
use std::path::{Path, PathBuf};

use kernel::store::{self, StoreError};
use serde_json::json;
use starmarch_campaign::bot::Scenario;
use starmarch_campaign::content::{Definition, Unlock};
use starmarch_campaign::hall::view::{HallView, Outset, OutsetView};
use starmarch_campaign::hall::{Date, Hall, HallFolder, Keeper, met};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::Campaign;
use tempfile::{TempDir, tempdir};

use crate::game::Game;
use crate::shipped;

const FIXTURE: &str = "tests/fixtures/hall-1.json";
/// Noon on the second of January 2027.
const NOW: u64 = 1_798_891_200;

fn ended(seed: i64, fate: &str) -> Campaign {
    let mut game = Game::new(seed);
    game.edit(|campaign| campaign["saga"]["fate"] = json!(fate));
    game.campaign
}

fn hall_of(campaigns: &[Campaign]) -> Hall {
    let mut hall = Hall::default();
    for campaign in campaigns {
        hall.record(shipped(), campaign, NOW, &str::to_owned);
    }
    hall
}

/// A folder that holds two runs, which were added one at a time, and the path of its file.
fn stored() -> (TempDir, HallFolder, PathBuf) {
    let directory = tempdir().unwrap();
    let folder = HallFolder::at(directory.path());
    for seed in [1, 2] {
        folder.add(&hall_of(&[ended(seed, "caught")])).unwrap();
    }
    let file = directory.path().join("slot-hall/save.json");
    (directory, folder, file)
}

fn locked(hall: &Hall) -> Vec<Unlock> {
    let options = OutsetView::new(shipped(), hall, &Outset::with_seed(1), NOW).groups;
    let locked = options
        .into_iter()
        .flatten()
        .filter(|option| option.refusal.is_some());
    locked.map(|option| option.choice).collect()
}

#[test]
fn a_run_is_kept_once_and_only_when_it_is_over() {
    let lost = ended(1, "caught");
    let reloaded = serde_json::from_value(json!(lost)).unwrap();
    let hall = hall_of(&[
        Game::new(1).campaign,
        lost.clone(),
        reloaded,
        ended(1, "mutiny"),
    ]);
    let endings = Vec::from_iter(hall.runs.iter().map(|run| run.ending.as_str()));
    assert_eq!(endings, ["caught", "mutiny"]);
    assert_eq!(hall.runs[0].people[0].name, lost.leader().unwrap().name());
    assert!(hall.runs[0].prose.contains(lost.leader().unwrap().name()));
}

#[test]
fn a_victory_waits_for_its_last_story() {
    let scenario = Scenario {
        event: Some("margrave_seat".into()),
        ..Scenario::default()
    };
    let mut game = Game {
        content: shipped(),
        campaign: scenario.start(shipped()).unwrap(),
    };
    game.edit(|campaign| campaign["saga"]["fate"] = json!("victory"));
    let keys = met::in_campaign(shipped(), &game.campaign);
    assert!(!keys.iter().any(|key| key.starts_with("ending:")));
    assert_eq!(hall_of(&[game.campaign]).runs, []);
}

#[test]
fn what_was_always_open_is_open_and_a_first_lost_run_opens_a_ship() {
    let before = locked(&Hall::default());
    for id in ["deserter", "debtor", "heretic"] {
        assert!(!before.contains(&Unlock::Origin(id.into())));
    }
    for id in ["gentle", "normal", "hard"] {
        assert!(!before.contains(&Unlock::Difficulty(id.into())));
    }
    assert!(before.contains(&Unlock::Origin("heir".into())));
    let after = locked(&hall_of(&[ended(1, "caught")]));
    let opened = Vec::from_iter(before.into_iter().filter(|thing| !after.contains(thing)));
    assert_eq!(opened, [Unlock::Ship("courier".into())]);
}

#[test]
fn a_deed_heeds_its_unless() {
    let opens_old_guard = |terms: &str| {
        let mut game = Game::new(1);
        game.run(Command::SetDifficulty(terms.into()));
        game.edit(|campaign| campaign["saga"]["fate"] = json!("victory"));
        !locked(&hall_of(&[game.campaign])).contains(&Unlock::Difficulty("old_guard".into()))
    };
    assert_eq!(["gentle", "normal"].map(opens_old_guard), [false, true]);
}

#[test]
fn sailing_again_keeps_only_what_is_open_and_there() {
    let wanted = Outset {
        seed: 5,
        origin: "gone:pilgrim".into(),
        ship: "barge".into(),
        difficulty: "hard".into(),
    };
    let expected = Outset {
        difficulty: "hard".into(),
        ..Outset::with_seed(5)
    };
    assert_eq!(wanted.allowed(shipped(), &Hall::default()), expected);
}

#[test]
fn each_day_has_a_seed_and_the_hall_marks_a_run_on_one() {
    let seeds = [0, 951_868_799, 951_868_800, NOW, u64::MAX].map(|time| Date::at(time).seed());
    assert_eq!(seeds, [19700101, 20000229, 20000301, 20270102, 99991231]);
    for seed in [20270103, 20260229, 20261301, 20260100, -20260101, i64::MAX] {
        assert_eq!(Date::of_seed(seed, NOW), None, "{seed}");
    }
    let view = HallView::new(
        shipped(),
        &hall_of(&[ended(20270102, "caught"), ended(9, "caught")]),
    );
    let is_marked = |index: usize| {
        view.runs[index]
            .tile
            .note
            .to_string()
            .contains("daily seed of 2027-01-02")
    };
    assert_eq!([0, 1].map(is_marked), [false, true]);
}

#[test]
fn the_codex_is_blank_until_things_are_met_and_then_shows_no_placeholder() {
    let empty = HallView::new(shipped(), &Hall::default());
    for shelf in &empty.codex {
        assert!(
            !shelf.entries.is_empty() && shelf.entries.iter().all(|entry| entry.page.is_none())
        );
    }
    let (content, mut hall) = (shipped(), Hall::default());
    macro_rules! meet {
        ($($kind:literal => $all:expr),*) => {$(
            hall.met.extend($all.iter().map(|entry| format!("{}:{}", $kind, entry.id)));
        )*};
    }
    meet!("foe" => content.battle.foes, "perk" => content.people.perks, "item" => content.people.items,
        "trait" => content.people.traits, "tie" => content.people.ties, "speaker" => content.saga.speakers,
        "planet" => content.planet_kinds, "event" => content.saga.events, "ending" => content.saga.endings);
    for entry in HallView::new(content, &hall)
        .codex
        .into_iter()
        .flat_map(|shelf| shelf.entries)
    {
        let page = entry.page.unwrap();
        let words = format!("{} {}", page.title, page.prose);
        assert!(!words.contains('{'), "{words}");
    }
}

#[test]
fn an_unfinished_run_fills_the_codex_and_only_news_is_written() {
    let directory = tempdir().unwrap();
    let (folder, mut game) = (HallFolder::at(directory.path().join("hall")), Game::new(1));
    let mut keeper = Keeper::open(folder.clone());
    let planet = game.planets().remove(0);
    game.land_on(&planet);
    let foe = &shipped().battle.foes[0];
    let fight = json!({"fight": {"foes": [foe.id], "danger": 1}});
    let events = game.run(serde_json::from_value(fight).unwrap());
    let shown = Vec::from_iter(
        events
            .iter()
            .flat_map(|event| met::in_event(shipped(), event)),
    );
    keeper.observe(shipped(), &game.campaign, shown.clone(), &str::to_owned);
    keeper.save_in_background();
    keeper.save_now().unwrap();
    let view = HallView::new(shipped(), &folder.read().0);
    assert_eq!(
        view.codex[0].entries[0].tile.title.to_string(),
        foe.name().to_string()
    );
    assert_eq!(
        (view.runs.len(), view.codex[0].met, view.codex[6].met),
        (0, 1, 1)
    );

    fs::remove_dir_all(directory.path().join("hall")).unwrap();
    keeper.observe(shipped(), &game.campaign, shown, &str::to_owned);
    keeper.save_in_background();
    keeper.save_now().unwrap();
    assert!(!directory.path().join("hall").exists());
}

#[test]
fn a_deed_is_announced_once_even_if_the_game_closed_before_it_could_be() {
    let directory = tempdir().unwrap();
    let sitting = |is_told: bool| {
        let mut keeper = Keeper::open(HallFolder::at(directory.path()));
        keeper.observe(shipped(), &ended(1, "caught"), [], &str::to_owned);
        let notices = is_told.then(|| keeper.take_notices(shipped()));
        keeper.save_now().unwrap();
        Vec::from_iter(
            notices
                .into_iter()
                .flatten()
                .map(|notice| notice.body.to_string()),
        )
    };
    sitting(false);
    assert!(matches!(&sitting(true)[..], [only] if only.contains("The Courier")));
    assert!(sitting(true).is_empty());
}

#[test]
fn the_notices_name_all_that_a_victory_has_opened() {
    let directory = tempdir().unwrap();
    let mut keeper = Keeper::open(HallFolder::at(directory.path()));
    keeper.observe(shipped(), &ended(1, "victory"), [], &str::to_owned);
    let notices = keeper.take_notices(shipped());
    let told = notices[0].body.to_string();
    assert!(
        ["The Courier", "The Pack", "The Old Guard"]
            .iter()
            .all(|name| told.contains(name)),
        "{told}"
    );
    assert!(notices[1].body.to_string().contains("For next time"));
}

#[test]
fn running_copies_that_write_at_once_keep_every_run() {
    let directory = tempdir().unwrap();
    let halls = Vec::from_iter((1..=6).map(|seed| hall_of(&[ended(seed, "caught")])));
    std::thread::scope(|scope| {
        for hall in &halls {
            scope.spawn(|| HallFolder::at(directory.path()).add(hall).unwrap());
        }
    });
    assert_eq!(HallFolder::at(directory.path()).read().0.runs.len(), 6);
}

#[test]
fn a_file_with_a_bom_and_crlf_reads_the_same() {
    let (_directory, folder, file) = stored();
    let (hall, text) = (folder.read().0, fs::read_to_string(&file).unwrap());
    fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(hall.runs.len(), 2);
    assert_eq!(folder.read(), (hall, None));
}

#[test]
fn a_damaged_file_loses_nothing_and_is_set_aside() {
    let (_directory, folder, file) = stored();
    let (hall, bytes) = (folder.read().0, fs::read(&file).unwrap());
    let half = &bytes[..bytes.len() / 2];
    fs::write(&file, half).unwrap();
    let (recovered, problem) = folder.read();
    assert_eq!(recovered, hall);
    assert!(matches!(problem, Some(StoreError::Damaged { .. })));

    folder.add(&hall_of(&[ended(3, "caught")])).unwrap();
    assert_eq!((folder.read().0.runs.len(), folder.read().1), (3, None));
    assert_eq!(set_aside(&file), [half]);
}

#[test]
fn a_damaged_file_with_no_good_copy_is_set_aside_too() {
    let (_directory, folder, file) = stored();
    fs::remove_dir_all(file.with_file_name("history")).unwrap();
    fs::remove_file(file.with_file_name("previous.json")).unwrap();
    fs::write(&file, "{\"kind").unwrap();
    folder.add(&hall_of(&[ended(3, "caught")])).unwrap();
    assert_eq!(folder.read().0.runs.len(), 1);
    assert_eq!(set_aside(&file), [b"{\"kind"]);
}

fn set_aside(file: &Path) -> Vec<Vec<u8>> {
    let beside = fs::read_dir(file.parent().unwrap())
        .unwrap()
        .map(Result::unwrap);
    let damaged = beside.filter(|entry| entry.file_name().to_string_lossy().starts_with("damaged"));
    damaged
        .map(|entry| fs::read(entry.path()).unwrap())
        .collect()
}

#[test]
fn a_newer_file_is_never_written_over() {
    let (_directory, folder, file) = stored();
    let newer = fs::read_to_string(&file)
        .unwrap()
        .replace("\"format_version\": 1", "\"format_version\": 2");
    fs::write(&file, &newer).unwrap();
    let refusal = folder.add(&hall_of(&[ended(3, "caught")]));
    assert!(
        matches!(refusal, Err(StoreError::Newer { .. })),
        "{refusal:?}"
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

#[test]
fn slow_a_hall_too_large_to_read_is_not_written() {
    let (_directory, folder, _) = stored();
    let met = (0..1_000_000).map(|number| number.to_string()).collect();
    assert_eq!(
        folder.add(&Hall {
            met,
            ..Hall::default()
        }),
        Err(StoreError::TooLarge)
    );
    assert_eq!(folder.read().0.runs.len(), 2);
}

#[test]
fn the_first_format_still_opens() {
    let hall: Hall = store::read(Path::new(FIXTURE)).unwrap().document;
    let run = HallView::new(shipped(), &hall).runs.remove(0).page.unwrap();
    assert_eq!(
        run.outset,
        Some(Outset {
            ship: "barge".into(),
            ..Outset::with_seed(20250314)
        })
    );
    assert!(run.people.len() > 1 && !run.people[1].fate.is_empty());
    assert_eq!(
        hall.lock_on(shipped(), &Unlock::Ship("courier".into()))
            .map(Definition::id),
        None
    );
}
