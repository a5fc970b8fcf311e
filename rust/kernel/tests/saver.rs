//! Two windows on one store, slots that are moved about, and a disk that fails.
#![cfg(test)]

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use starmarch_kernel::store::{
    self, Document, SaveNotice, Saver, SnapshotReason, Store, StoreError,
};
use starmarch_kernel::text::Text;
use tempfile::TempDir;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Score(u32);

impl Document for Score {
    const KIND: &str = "score";
    const MIGRATIONS: &[fn(&mut Value)] = &[];

    fn validation_error(&self) -> Option<Text> {
        None
    }
}

/// Its slot `a` holds 1.
fn store() -> (TempDir, Store<Score>) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path());
    store
        .save("a", &Score(1), SnapshotReason::Automatic, 0)
        .unwrap();
    (folder, store)
}

fn window(store: &Store<Score>) -> Saver<Score> {
    Saver::for_loaded(store.clone(), "a", &store.load("a").unwrap())
}

/// By name.
fn contents(store: &Store<Score>) -> Vec<String> {
    let line = |slot: String| format!("{slot}={}", store.load(&slot).unwrap().stored.document.0);
    let mut lines = Vec::from_iter(store.slots().unwrap().into_iter().map(line));
    lines.sort();
    lines
}

fn save_in_background(saver: &mut Saver<Score>, score: u32) -> Vec<SaveNotice> {
    saver.save_in_background(&Score(score), SnapshotReason::Automatic);
    while saver.is_saving() {
        thread::yield_now();
        saver.poll(&Score(score));
    }
    saver.take_notices()
}

fn block(path: &Path) {
    _ = fs::remove_file(path);
    fs::create_dir(path).unwrap();
}

#[test]
fn a_window_that_changed_nothing_writes_nothing() {
    let (_folder, store) = store();
    let (mut idle, mut busy) = (window(&store), window(&store));
    busy.save_now(&Score(2), SnapshotReason::Automatic).unwrap();
    assert_eq!(save_in_background(&mut idle, 1), []);
    idle.save_now(&Score(1), SnapshotReason::Automatic).unwrap();
    assert_eq!(contents(&store), ["a=2"]);
}

#[test]
fn when_both_windows_play_both_are_kept_and_the_stale_one_is_told_once() {
    let (_folder, store) = store();
    let (mut stale, mut other) = (window(&store), window(&store));
    other
        .save_now(&Score(2), SnapshotReason::Automatic)
        .unwrap();
    let moved = SaveNotice::Moved {
        from: "a".into(),
        to: "a 2".into(),
    };
    assert_eq!(save_in_background(&mut stale, 3), [moved]);
    assert_eq!(save_in_background(&mut stale, 4), []);
    assert_eq!(save_in_background(&mut other, 5), []);
    assert_eq!(contents(&store), ["a 2=4", "a=5"]);
}

#[test]
fn a_stale_window_leaves_alone_a_new_save_under_its_old_name() {
    let (_folder, store) = store();
    let mut stale = window(&store);
    store.delete("a").unwrap();
    store.add("a", &Score(7), 1).unwrap();
    stale
        .keep_version(&Score(1), SnapshotReason::Manual)
        .unwrap();
    assert_eq!(contents(&store), ["a 2=1", "a=7"]);
    assert_eq!(store.history("a").unwrap().len(), 1);
}

#[test]
fn damage_under_a_running_game_is_set_aside_and_is_no_rival() {
    let (folder, store) = store();
    let mut saver = window(&store);
    fs::write(folder.path().join("slot-a/save.json"), "{").unwrap();
    assert_eq!(save_in_background(&mut saver, 2), []);
    assert_eq!(contents(&store), ["a=2"]);
    assert!(folder.path().join("slot-a/damaged-1.json").exists());
}

#[test]
fn play_goes_on_while_the_disk_is_busy_and_the_last_change_is_kept() {
    let (folder, store) = store();
    let (mut saver, lock) = (
        window(&store),
        fs::File::create(folder.path().join("lock")).unwrap(),
    );
    lock.lock().unwrap();
    saver.save_in_background(&Score(2), SnapshotReason::Automatic);
    saver.save_in_background(&Score(3), SnapshotReason::Milestone);
    drop(lock);
    while saver.is_saving() {
        saver.poll(&Score(3));
    }
    assert_eq!(contents(&store), ["a=3"]);
    assert_eq!(
        store.history("a").unwrap()[0].reason,
        SnapshotReason::Milestone
    );
}

#[test]
fn a_failure_is_news_once_can_be_rescued_and_is_tried_again() {
    let ((folder, store), rescues) = (store(), tempfile::tempdir().unwrap());
    let (mut saver, lock) = (window(&store), folder.path().join("lock"));
    block(&lock);
    assert!(matches!(
        save_in_background(&mut saver, 2)[..],
        [SaveNotice::Failed(_)]
    ));
    assert_eq!(save_in_background(&mut saver, 2), []);
    let (said, file) = (
        saver.rescue(&Score(2), rescues.path()),
        rescues.path().join("rescued-a-1.json"),
    );
    assert_eq!(saver.rescue(&Score(2), rescues.path()), said);
    assert!(said.to_string().ends_with(file.to_str().unwrap()));
    assert_eq!(store::read::<Score>(&file).unwrap().document, Score(2));
    fs::remove_dir(lock).unwrap();
    assert_eq!(save_in_background(&mut saver, 2), []);
    assert_eq!(contents(&store), ["a=2"]);
}

#[test]
fn a_version_that_could_not_be_kept_is_an_error() {
    let (folder, store) = store();
    let (mut saver, history) = (window(&store), folder.path().join("slot-a/history"));
    fs::remove_dir_all(&history).unwrap();
    fs::write(history, "in the way").unwrap();
    assert!(matches!(
        save_in_background(&mut saver, 2)[..],
        [SaveNotice::HistoryFailed(_)]
    ));
    assert!(
        saver
            .keep_version(&Score(2), SnapshotReason::Manual)
            .is_err()
    );
    assert!(store.history("a").is_err());
}

/// No thread can be given a stack of this size.
#[test]
fn it_saves_where_no_thread_can_be_started() {
    const NAME: &str = "it_saves_where_no_thread_can_be_started";
    const STACK: &str = "1000000000000000";
    if env::var("RUST_MIN_STACK").as_deref() != Ok(STACK) {
        let mut again = Command::new(env::current_exe().unwrap());
        again
            .args([NAME, "--exact", "--test-threads=1"])
            .env("RUST_MIN_STACK", STACK);
        let said = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    assert!(thread::Builder::new().spawn(|| ()).is_err());
    let (_folder, store) = store();
    let mut saver = window(&store);
    saver.save_in_background(&Score(2), SnapshotReason::Automatic);
    assert!(!saver.is_saving());
    assert_eq!(contents(&store), ["a=2"]);
}

#[test]
fn a_copy_is_listed_after_its_original_and_says_when_it_is_of_an_older_save() {
    let (folder, store) = store();
    store
        .save("a", &Score(2), SnapshotReason::Automatic, 1)
        .unwrap();
    store
        .save("b", &Score(3), SnapshotReason::Automatic, 2)
        .unwrap();
    assert_eq!(store.duplicate("a", "copy"), Ok(vec![]));
    assert_eq!(store.slots().unwrap().last().unwrap(), "copy");
    fs::write(folder.path().join("slot-a/save.json"), "{").unwrap();
    assert!(matches!(
        store.duplicate("a", "old").unwrap()[..],
        [SaveNotice::OlderCopyUsed(_)]
    ));
    let exported = store.export("a", &folder.path().join("out.json"));
    assert!(matches!(exported, Ok(Some(SaveNotice::OlderCopyUsed(_)))));
}

#[test]
fn only_what_was_saved_by_hand_and_never_since_is_a_checkpoint() {
    let (_folder, store) = store();
    store
        .create("boss", &Score(2), SnapshotReason::Manual, 1)
        .unwrap();
    store.duplicate("boss", "boss 2").unwrap();
    store.duplicate("a", "a 2").unwrap();
    store.rename("boss", "before boss").unwrap();
    let kinds = ["a", "a 2", "before boss", "boss 2"].map(|slot| store.is_checkpoint(slot));
    assert_eq!(kinds, [false, false, true, true]);
}

#[test]
fn slots_are_renamed_and_deleted_with_their_history_and_never_over_another() {
    let (_folder, store) = store();
    let mut saver = window(&store);
    saver.rename("Élan").unwrap();
    assert_eq!(save_in_background(&mut saver, 2), []);
    store
        .save("b", &Score(3), SnapshotReason::Manual, 0)
        .unwrap();
    assert_eq!(
        store.rename("Élan", "b"),
        Err(StoreError::SlotTaken("b".into()))
    );
    store.delete("b").unwrap();
    store.rename("Élan", "b").unwrap();
    assert_eq!(
        (contents(&store), contents(&store.deleted())),
        (vec!["b=2".into()], vec!["b=3".into()])
    );
    assert_eq!(store.undelete("b"), Ok("b 2".into()));
    assert_eq!(
        store.history("b 2").unwrap()[0].reason,
        SnapshotReason::Manual
    );
}

#[test]
fn a_folder_that_was_copied_or_renamed_by_hand_is_a_slot_like_any_other() {
    let (folder, store) = store();
    let save = fs::read(folder.path().join("slot-a/save.json")).unwrap();
    for name in [
        "slot-a (copy)",
        "slot-a - Copy",
        "My backup",
        "a",
        "slot-100%",
        "empty",
    ] {
        fs::create_dir(folder.path().join(name)).unwrap();
        if name != "empty" {
            fs::write(folder.path().join(name).join("save.json"), &save).unwrap();
        }
    }
    store
        .save("a (copy)", &Score(2), SnapshotReason::Automatic, 0)
        .unwrap();
    store.rename("My backup", "b").unwrap();
    assert_eq!(
        contents(&store),
        [
            "a (copy)=2",
            "a - Copy=1",
            "a 2=1",
            "a=1",
            "b=1",
            "slot-100%=1"
        ]
    );
    assert!(folder.path().join("slot-a (copy)/previous.json").exists());
}

#[test]
fn a_folder_that_cannot_be_read_is_an_error_and_one_that_is_not_there_is_empty() {
    let (folder, _) = store();
    let slots = |name| Store::<Score>::open(folder.path().join(name)).slots();
    assert!(matches!(slots("lock"), Err(StoreError::Unreadable { .. })));
    assert_eq!(slots("absent"), Ok(vec![]));
}
