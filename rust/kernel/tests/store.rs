//! Saves that can't be lost: the store against damage, newer versions, full disks, kills and rivals.
#![cfg(test)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use starmarch_kernel::content::MAX_FILE_BYTES;
use starmarch_kernel::dice::Dice;
use starmarch_kernel::store::{Document, SnapshotReason, Store, StoreError};
use starmarch_kernel::text::Text;
use tempfile::TempDir;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Log {
    count: u64,
    lines: Vec<String>,
}

/// The same kind two formats later: `count` was renamed, and then doubled into a new field.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct LaterLog {
    total: u64,
    twice: u64,
}

impl Document for Log {
    const KIND: &str = "log";
    const MIGRATIONS: &[fn(&mut Value)] = &[];

    fn validation_error(&self) -> Option<Text> {
        None
    }
}

impl Document for LaterLog {
    const KIND: &str = "log";
    const MIGRATIONS: &[fn(&mut Value)] = &[
        |data| data["total"] = data["count"].take(),
        |data| data["twice"] = json!(2 * data["total"].as_u64().unwrap()),
    ];

    fn validation_error(&self) -> Option<Text> {
        None
    }
}

fn log(count: u64) -> Log {
    Log {
        count,
        lines: vec![format!("Élan, line {count}"); 300],
    }
}

/// A store whose slot `a` has been saved once for each count, ten minutes apart.
fn saved(counts: impl IntoIterator<Item = u64>) -> (TempDir, Store<Log>, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path().join("saves"));
    counts.into_iter().for_each(|count| {
        assert_eq!(
            store
                .save("a", &log(count), SnapshotReason::Automatic, 600 * count)
                .unwrap()
                .history_error,
            None
        )
    });
    let slot = folder.path().join("saves/slot-a");
    (folder, store, slot)
}

fn opened(store: &Store<Log>) -> (u64, bool) {
    let loaded = store.load("a").unwrap();
    assert_eq!(loaded.stored.document, log(loaded.stored.document.count));
    (loaded.stored.document.count, loaded.recovered.is_some())
}

fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths = Vec::from_iter(
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![(path.clone(), fs::read(path).unwrap())]
            }
        })
        .collect()
}

#[test]
fn any_name_is_a_slot_of_its_own_inside_the_store_or_is_refused() {
    let (folder, store, _) = saved([]);
    let names = [
        "../../out",
        "/etc/x",
        "..",
        "a",
        "A",
        "a_",
        "a ",
        "+a",
        "CON",
        "C:\\x",
        "Þórr 龍",
        "%41%",
        "[b]{0}",
    ];
    for (count, name) in (0..).zip(names) {
        store
            .save(name, &log(count), SnapshotReason::Automatic, 0)
            .unwrap();
    }
    for (count, name) in (0..).zip(names) {
        assert_eq!(store.load(name).unwrap().stored.document.count, count);
        assert!(store.slots().unwrap().contains(&name.to_owned()));
    }
    assert!(
        files(folder.path())
            .iter()
            .all(|(path, _)| path.starts_with(folder.path().join("saves")))
    );
    for name in ["", " ", "a\nb", &"x".repeat(61), &"龍".repeat(60)] {
        assert_eq!(
            store.save(name, &log(0), SnapshotReason::Automatic, 0),
            Err(StoreError::BadName(name.into()))
        );
        assert!(
            store
                .create(&store.unused_name(name), &log(0), SnapshotReason::Manual, 0)
                .is_ok()
        );
    }
    assert_eq!(
        store.load("nothing").unwrap_err(),
        StoreError::NoSuchSlot("nothing".into())
    );
}

#[test]
fn a_damaged_save_gives_way_to_the_newest_good_copy_and_is_kept() {
    let (_folder, store, slot) = saved(1..=3);
    fs::write(slot.join("save.json"), "{ruin").unwrap();
    assert_eq!(opened(&store), (3, true));
    fs::remove_dir_all(slot.join("history")).unwrap();
    assert_eq!(opened(&store), (2, true));
    store
        .save("a", &log(4), SnapshotReason::Automatic, 2400)
        .unwrap();
    assert_eq!(
        fs::read_to_string(slot.join("damaged-1.json")).unwrap(),
        "{ruin"
    );
    assert!(
        fs::read_to_string(slot.join("previous.json"))
            .unwrap()
            .contains("line 2")
    );
    assert_eq!(opened(&store), (4, false));
}

#[test]
fn a_save_from_a_newer_version_is_refused_by_name_and_never_overwritten() {
    let (folder, store, _) = saved([1]);
    let later = Store::<LaterLog>::open(folder.path().join("saves"));
    let migrated = later.load("a").unwrap().stored.document;
    assert_eq!(migrated, LaterLog { total: 1, twice: 2 });
    later
        .save("a", &migrated, SnapshotReason::Manual, 9000)
        .unwrap();
    assert_eq!(later.load("a").unwrap().stored.document, migrated);

    let before = files(folder.path());
    for error in [
        store.load("a").unwrap_err(),
        store
            .save("a", &log(2), SnapshotReason::Manual, 0)
            .unwrap_err(),
        store.restore("a", 1, 0).unwrap_err(),
    ] {
        assert!(
            error
                .to_string()
                .contains("save.json is from a newer version of the game (format 3"),
            "{error}"
        );
    }
    assert_eq!(files(folder.path()), before);
}

#[test]
fn history_keeps_forty_automatic_snapshots_three_minutes_apart_and_all_the_rest() {
    let (_folder, store, _) = saved([]);
    store
        .save("a", &log(0), SnapshotReason::Milestone, 0)
        .unwrap();
    store.save("a", &log(0), SnapshotReason::Manual, 1).unwrap();
    (1..=150).for_each(|minute| {
        _ = store
            .save("a", &log(minute), SnapshotReason::Automatic, 60 * minute)
            .unwrap()
    });
    let (automatic, kept): (Vec<_>, Vec<_>) = store
        .history("a")
        .unwrap()
        .into_iter()
        .partition(|snapshot| snapshot.reason == SnapshotReason::Automatic);
    assert_eq!((automatic.len(), kept.len()), (40, 2));
    assert!(
        automatic
            .windows(2)
            .all(|pair| pair[0].taken_at - pair[1].taken_at == 180)
    );

    assert_eq!(
        store
            .restore("a", kept[0].number, 9999)
            .unwrap()
            .stored
            .document,
        log(0)
    );
    let present = &store.history("a").unwrap()[0];
    assert_eq!(
        (
            present.reason,
            store.snapshot("a", present.number).unwrap().document.count
        ),
        (SnapshotReason::BeforeRestore, 150)
    );
    assert_eq!(opened(&store), (0, false));
}

#[test]
fn a_failure_in_history_does_not_fail_the_save() {
    let (_folder, store, slot) = saved([]);
    fs::create_dir_all(&slot).unwrap();
    fs::write(slot.join("history"), "in the way").unwrap();
    assert!(
        store
            .save("a", &log(1), SnapshotReason::Manual, 0)
            .unwrap()
            .history_error
            .is_some()
    );
    assert_eq!(opened(&store), (1, false));
}

#[test]
fn copies_never_land_on_a_slot_that_exists() {
    let (folder, store, _) = saved([1]);
    let file = folder.path().join("out/a.json");
    store.export("a", &file).unwrap();
    store
        .save("a", &log(2), SnapshotReason::Automatic, 0)
        .unwrap();
    assert_eq!(
        store.import(&file, "a", 0),
        Err(StoreError::SlotTaken("a".into()))
    );
    assert_eq!(
        store.duplicate("a", "a"),
        Err(StoreError::SlotTaken("a".into()))
    );
    // As an editor on Windows might leave it.
    fs::write(
        &file,
        format!(
            "\u{feff}{}",
            fs::read_to_string(&file)
                .unwrap()
                .replace('\n', "\r\n")
                .replace('\t', "  ")
        ),
    )
    .unwrap();
    store.import(&file, &store.unused_name("a"), 0).unwrap();
    assert_eq!(store.load("a 2").unwrap().stored.document, log(1));
    fs::write(&file, r#"{"kind": "other"}"#).unwrap();
    assert!(matches!(
        store.import(&file, "b", 0),
        Err(StoreError::OtherKind { .. })
    ));
}

/// This test binary again, running only `writer`.
fn writer_process(folder: &Path, shell_first: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            &format!(r#"{shell_first} exec "$0" writer --exact --ignored --nocapture"#),
        ])
        .arg(env::current_exe().unwrap());
    command
        .env("STORE", folder.join("saves"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    command
}

#[test]
#[ignore = "the child process of other tests"]
fn writer() {
    let Some(folder) = env::var_os("STORE") else {
        return;
    };
    let store = Store::<Log>::open(folder);
    for count in opened(&store).0 + 1.. {
        match store.save("a", &log(count), SnapshotReason::Automatic, 600 * count) {
            Ok(_) => println!("\nsaved {count}"),
            Err(error) => return println!("\n{error}"),
        }
    }
}

#[cfg(unix)]
#[test]
fn slow_two_hundred_kills_of_two_rival_writers_lose_nothing_that_was_saved() {
    use std::io::{BufRead, BufReader};
    let (folder, store, slot) = saved([1]);
    let mut dice = Dice::new(1, 0);
    for round in 0..200 {
        let mut writers = Vec::from_iter(
            (0..1 + usize::from(round % 4 == 0))
                .map(|_| writer_process(folder.path(), "").spawn().unwrap()),
        );
        let mut confirmed = BufReader::new(writers[0].stdout.take().unwrap())
            .lines()
            .map_while(Result::ok)
            .filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = confirmed.next().unwrap();
        thread::sleep(Duration::from_micros(dice.roll(4000).into()));
        writers.iter_mut().for_each(|writer| writer.kill().unwrap());
        writers
            .iter_mut()
            .for_each(|writer| _ = writer.wait().unwrap());
        let (last, (count, was_recovered)) = (confirmed.last().unwrap_or(first), opened(&store));
        assert!(
            !was_recovered && (count >= last || writers.len() > 1),
            "{count} after {last}"
        );
    }
    store
        .save("a", &log(1), SnapshotReason::Automatic, 0)
        .unwrap();
    let mut names = Vec::from_iter(
        fs::read_dir(slot)
            .unwrap()
            .map(|entry| entry.unwrap().file_name()),
    );
    names.sort();
    assert_eq!(names, ["history", "previous.json", "save.json"]);
}

/// A limit on the size of files fails a write part way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_changes_nothing() {
    let (folder, store, _) = saved(1..=2);
    let before = files(folder.path());
    let said = writer_process(folder.path(), "trap '' XFSZ; ulimit -f 2;")
        .output()
        .unwrap()
        .stdout;
    assert!(String::from_utf8_lossy(&said).contains("could not be written: File too large"));
    assert_eq!((files(folder.path()), opened(&store)), (before, (2, false)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn slow_a_truncated_or_altered_save_is_never_believed(at in prop_oneof![0..220_usize, 0..6000_usize], byte: u8, is_cut: bool) {
        let (_folder, store, slot) = saved(1..=2);
        fs::remove_dir_all(slot.join("history")).unwrap();
        let mut bytes = fs::read(slot.join("save.json")).unwrap();
        if is_cut { bytes.truncate(at) } else { bytes[at] = byte }
        fs::write(slot.join("save.json"), &bytes).unwrap();
        if !matches!(store.load("a"), Err(StoreError::Newer { .. })) {
            prop_assert!([(1, true), (2, false)].contains(&opened(&store)));
        }
        prop_assert_eq!(fs::read(slot.join("save.json")).unwrap(), bytes);
    }
}

#[test]
fn slow_a_save_too_large_to_read_is_refused() {
    let (_folder, store, _) = saved([1]);
    let huge = Log {
        count: 2,
        lines: vec!["x".repeat(MAX_FILE_BYTES)],
    };
    assert_eq!(
        store.save("a", &huge, SnapshotReason::Manual, 1200),
        Err(StoreError::TooLarge)
    );
    assert_eq!(opened(&store), (1, false));
}
