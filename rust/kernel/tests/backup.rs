//! The backup of everything: what it holds, and that a restore loses nothing.
#![cfg(test)]

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use starmarch_kernel::store::backup::{self, Restored};
use starmarch_kernel::store::write;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

const SAVE: &str = "saves/slot-oda/save.json";

/// A user data folder whose files were written in this order.
fn home_with(files: &[(&str, &str)]) -> TempDir {
    let home = TempDir::new().unwrap();
    for (seconds, (path, text)) in (0..).zip(files) {
        let path = home.path().join(path);
        write(&path, text.as_bytes()).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds))
            .unwrap();
    }
    home
}

fn restore(zip: &[u8], home: &Path) -> Result<Restored, String> {
    let scratch = TempDir::new().unwrap();
    let (file, staging) = (
        scratch.path().join("backup.zip"),
        scratch.path().join("staging"),
    );
    fs::write(&file, zip).unwrap();
    backup::unpack(&file, &staging).map_err(|why| why.to_string())?;
    Ok(backup::merge(&staging, home).unwrap())
}

fn zip_of(paths: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(b"text").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn text(home: &TempDir, path: &str) -> String {
    fs::read_to_string(home.path().join(path)).unwrap_or_default()
}

#[test]
fn a_backup_fills_an_empty_folder_and_the_latest_save_is_still_the_latest() {
    let files = [
        ("saves/slot-zed/save.json", "first"),
        ("saves/slot-zed/history/1.json", "older"),
        ("sources/fen/source.json", "book"),
        ("settings.json", "loud"),
        (SAVE, "latest"),
    ];
    let (zip, fresh) = (
        backup::pack(home_with(&files).path()).unwrap(),
        home_with(&[]),
    );
    assert_eq!(restore(&zip, fresh.path()).unwrap().added, 3);
    assert_eq!(
        files.map(|(path, _)| text(&fresh, path)),
        files.map(|(_, text)| text)
    );
    let modified = |path| {
        fs::metadata(fresh.path().join(path))
            .unwrap()
            .modified()
            .unwrap()
    };
    assert!(modified(SAVE) > modified(files[0].0));
}

#[test]
fn a_restore_keeps_both_of_two_saves_with_one_name_and_adds_nothing_the_second_time() {
    let backed_up = [
        (SAVE, "old"),
        ("saves/slot-oda_2/save.json", "other"),
        ("sources/fen/source.json", "old"),
    ];
    let zip = backup::pack(home_with(&backed_up).path()).unwrap();
    let home = home_with(&[(SAVE, "new"), ("sources/fen/source.json", "new")]);
    let counts = |added, renamed| {
        Ok(Restored {
            added,
            renamed,
            kept: 1,
        })
    };
    assert_eq!(restore(&zip, home.path()), counts(1, 1));
    let saves =
        ["oda", "oda_2", "oda_3"].map(|slot| text(&home, &format!("saves/slot-{slot}/save.json")));
    assert_eq!(saves, ["new", "other", "old"]);
    assert_eq!(text(&home, "sources/fen/source.json"), "new");
    assert_eq!(restore(&zip, home.path()), counts(0, 0));
}

#[test]
fn a_secret_neither_goes_into_a_backup_nor_comes_out_of_one() {
    let zip = backup::pack(home_with(&[("secrets/hook", "url"), (SAVE, "")]).path()).unwrap();
    let zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    assert_eq!(
        Vec::from_iter(zip.file_names()),
        ["starmarch-backup.txt", SAVE]
    );

    let home = home_with(&[]);
    restore(
        &zip_of(&["starmarch-backup.txt", "./secrets/hook", SAVE]),
        home.path(),
    )
    .unwrap();
    assert_eq!(
        [text(&home, "secrets/hook"), text(&home, SAVE)],
        ["", "text"]
    );
}

#[test]
fn a_backup_that_was_unpacked_and_zipped_again_in_its_folder_restores() {
    let in_folder = format!("My backup/{SAVE}");
    let names = [
        "__MACOSX/My backup/._saves",
        &in_folder,
        "My backup/starmarch-backup.txt",
    ];
    let home = home_with(&[]);
    assert_eq!(restore(&zip_of(&names), home.path()).unwrap().added, 1);
    assert_eq!(text(&home, SAVE), "text");
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_changes_nothing() {
    let whole = backup::pack(home_with(&[(SAVE, "save")]).path()).unwrap();
    let cases = [
        (zip_of(&[SAVE]), "not a whole backup"),
        (whole[..whole.len() - 30].to_vec(), "not a whole backup"),
        (
            zip_of(&["starmarch-backup.txt", SAVE, "../outside"]),
            "../outside leads outside",
        ),
    ];
    for (zip, cause) in cases {
        let home = home_with(&[]);
        let refusal = restore(&zip, home.path()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }
}
