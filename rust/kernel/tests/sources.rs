//! Sources, with a ruleset of two kinds.
#![cfg(test)]

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use starmarch_kernel::content::form::{self, Input};
use starmarch_kernel::content::*;
use zip::write::SimpleFileOptions;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Ship {
    id: String,
    name: String,
    masts: u8,
    #[serde(default)]
    #[schemars(extend("x-gives" = "ships"))]
    escorts: Vec<String>,
    rig: Option<Rig>,
    #[serde(default)]
    is_armed: bool,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Rig {
    Square,
    Oars(u8),
    Steam { boilers: u8 },
}

static KINDS: [Kind; 2] = [
    Kind::of::<Ship>("ships", "ships.json", Layout::List),
    Kind::of::<Ship>("wrecks", "wrecks", Layout::Folder),
];
static FLEET: Ruleset = Ruleset {
    id: "campaign",
    base: BuiltInSource {
        id: "fleet",
        name: "Fleet",
        folder: "",
    },
    supplement: None,
    kinds: &KINDS,
    asset_folders: &[],
    rules: |_| {},
};

fn source(id: &str, priority: i16, ships: impl ToString) -> ContentSource {
    let manifest = json!({"id": id, "name": id.to_uppercase(), "priority": priority});
    let files = [
        (MANIFEST, manifest.to_string()),
        ("ships.json", ships.to_string()),
    ];
    ContentSource::from_files(
        id.into(),
        files
            .map(|(path, text)| (path.into(), text.into_bytes().into()))
            .into(),
    )
    .unwrap()
}

fn base() -> ContentSource {
    let mut base = source(
        "fleet",
        0,
        json!([{"id": "cog", "name": "Cog", "masts": 1, "rig": {"oars": 4}}]),
    );
    base.location.clear();
    base
}

fn read(added: &[&ContentSource]) -> (Vec<Ship>, Vec<String>) {
    let base = base();
    let mut library = FLEET.check(&[&[&base], added].concat());
    (
        library.all("ships.json"),
        library.errors().iter().map(ToString::to_string).collect(),
    )
}

#[test]
fn equal_ids_coexist_and_equal_names_show_their_source() {
    let cog = json!([{"id": "cog", "name": "cog", "masts": 2, "escorts": ["cog", "fleet:cog", "b:hulk"]}]);
    let hulk = json!([{"id": "hulk", "name": "Hulk", "masts": 3, "escorts": ["cog"]}]);
    let (ships, errors) = read(&[&source("b", 0, hulk), &source("a", 0, cog)]);
    assert_eq!(errors, [""; 0]);
    let named = Vec::from_iter(
        ships
            .iter()
            .map(|ship| (ship.id.as_str(), ship.name.as_str())),
    );
    assert_eq!(
        named,
        [
            ("cog", "Cog (FLEET)"),
            ("a:cog", "cog (A)"),
            ("b:hulk", "Hulk")
        ]
    );
    assert_eq!(ships[1].escorts, ["a:cog", "cog", "b:hulk"]);
    assert_eq!(ships[2].escorts, ["cog"]);
}

#[test]
fn patches_apply_by_priority_and_go_with_their_source() {
    let high = source(
        "a",
        5,
        json!([{"patch": "cog", "masts": 9, "rig": {"steam": {"boilers": 1}}}]),
    );
    let low = source(
        "b",
        1,
        json!([{"patch": "COG", "masts": 2, "name": "Big Cog"}]),
    );
    let cog = read(&[&high, &low]).0.remove(0);
    assert_eq!(
        (cog.masts, cog.name.as_str(), cog.rig),
        (9, "Big Cog", Some(Rig::Steam { boilers: 1 }))
    );
    assert_eq!(read(&[&low]).0[0].masts, 2);
    assert_eq!(
        read(&[&source("c", 0, json!([{"patch": "cog", "rig": null}]))]).0[0].rig,
        None
    );
    let (_, errors) = read(&[&source("c", 0, json!([{"patch": "cog", "name": null}]))]);
    assert_eq!(errors, ["c/ships.json:1: cog: missing field `name`"]);
}

#[test]
fn what_people_write_reads_like_a_clean_file() {
    let clean = r#"[{"id": "hoy", "name": "Hoy", "masts": 3, "escorts": ["cog"], "rig": "square", "is_armed": true}]"#;
    for (from, to) in [
        ("3", "3.0"),
        ("3", "\"3\""),
        ("3", "\" 3.0\""),
        ("hoy", "HOY "),
        ("cog", "Cog"),
        ("square", "Square"),
        ("true", "\"TRUE\""),
        (" ", "\r\n"),
        ("[{", "\u{feff}[{"),
    ] {
        assert_eq!(
            read(&[&source("a", 0, clean.replace(from, to))]),
            read(&[&source("a", 0, clean)]),
            "{to}"
        );
    }
    for (to, cause) in [
        ("3.5", "whole number"),
        ("\"1.000\"", "whole number"),
        ("\"3,0\"", "whole number"),
        ("300", "from 0 to 255"),
        ("3, \"masts\": 4", "duplicate field `masts`"),
    ] {
        let (ships, errors) = read(&[&source("a", 0, clean.replace('3', to))]);
        assert!(
            ships.len() == 1 && errors[0].contains(cause),
            "{to}: {errors:?}"
        );
    }
}

#[test]
fn slow_every_error_comes_at_once_with_its_line_and_the_nearest_name() {
    let ships = r#"[
        {"id": "hoy", "name": "Hoy",
         "msats": 1,
         "escorts": ["hoy",
                     "cgo", "navy:cog"],
         "rig": "sqaure"},
        {"id": "hoy", "name": "Hoy", "masts": 1},
        {"id": "yawl", "masts": 1, "rig": "oars"},
        {"patch": "gog"}]"#;
    let mut added = source("a", 0, ships);
    added
        .files
        .insert("ship.json".into(), b"[]".as_slice().into());
    assert_eq!(
        read(&[&added]).1,
        [
            "a/ship.json: is not a file that is read; the nearest is `ships.json`",
            "a/ships.json:3: hoy.msats: unknown field `msats`; the nearest is `masts`",
            "a/ships.json:5: hoy.escorts[1]: refers to `cgo`, which is not among the ships; the nearest is `cog`",
            "a/ships.json:5: hoy.escorts[2]: refers to `navy:cog`, but the source `navy` is not switched on",
            "a/ships.json:6: hoy.rig: unknown name \"sqaure\"; the nearest is `square`",
            "a/ships.json:7: hoy: is defined twice; to change an entry, write \"patch\" in place of \"id\"",
            "a/ships.json:8: yawl.rig: `oars` needs a value; write {\"oars\": ...}",
            "a/ships.json:8: yawl.name: is missing",
            "a/ships.json:9: [3].patch: refers to `gog`, which is not among the ships; the nearest is `cog`",
        ]
    );
    let flood = Value::from_iter(
        (0..5000).map(|number| json!({"id": format!("s{number}"), "escorts": ["x"]})),
    );
    assert!(
        read(&[&source("a", 0, flood)]).1[100].ends_with("only the first 100 errors are listed")
    );
}

#[test]
fn only_a_bad_source_and_what_needs_it_are_set_aside() {
    let ship = |escort| json!([{"id": "hoy", "name": "Hoy", "masts": 1, "escorts": [escort]}]);
    let added = [
        source("a", 0, ship("b:hoy")),
        source("b", 0, ship("cog")),
        source("c", 0, "["),
        source("d", 0, ship("c:hoy")),
        source("fleet", 0, "[]"),
    ];
    let base = base();
    let sifted = FLEET.select_sources(&base, &Vec::from_iter(&added));
    assert_eq!(
        Vec::from_iter(sifted.sound.iter().map(|source| &source.location)),
        ["", "b", "a"]
    );
    assert_eq!(
        Vec::from_iter(sifted.set_aside.iter().map(|rejected| &rejected.source.id)),
        ["c", "d", "fleet"]
    );
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive
            .start_file(
                *path,
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const ABOUT: &[u8] = br#"{"id": "A", "name": "A"}"#;

fn refusal(path: &Path) -> String {
    open_source(path).unwrap_err()[0].to_string()
}

#[test]
fn an_archive_reads_like_a_folder_and_only_its_data_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, &[u8]); 4] = [
        ("A/Source.json", ABOUT),
        ("A\\ships.json", b"[]"),
        ("A/run.gd", b"OS.kill()"),
        ("__MACOSX/A/ships.json", b"\0"),
    ];
    fs::write(folder.path().join("a.ZIP"), zipped(&files)).unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    fs::write(folder.path().join("b/source.json"), ABOUT).unwrap();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    let [first, second] = discover_sources(folder.path()).try_into().ok().unwrap();
    assert_eq!(
        Vec::from_iter(first.source.unwrap().files.into_keys()),
        ["ships.json", "source.json"]
    );
    assert_eq!(
        second.source.unwrap_err()[0].to_string(),
        "b/source.json:1: id: is already that of a.ZIP"
    );
}

#[test]
fn hostile_archives_are_refused_by_cause() {
    let folder = tempfile::tempdir().unwrap();
    let with = |path, bytes| zipped(&[(MANIFEST, ABOUT), (path, bytes)]);
    // The central directory's record of the last file's size.
    let claiming = |size: u32| {
        let mut bytes = with("ships.json", &[b' '; 4000]);
        let record = bytes
            .windows(4)
            .rposition(|signature| signature == b"PK\x01\x02")
            .unwrap();
        bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let deep = "a/".repeat(70) + "ships.json";
    for (bytes, cause) in [
        (with("../ships.json", b"[]"), "leads outside"),
        (with("..\\ships.json", b"[]"), "leads outside"),
        (with("/ships.json", b"[]"), "leads outside"),
        (with("C:/ships.json", b"[]"), "leads outside"),
        (with(&deep, b"[]"), "nested more than 64"),
        (with("SOURCE.json", b"{}"), "twice"),
        (claiming(65 << 20), "larger than 64 MB"),
        (claiming(10), "unpacks to more"),
        (
            with("ships.json", b"[]")[..60].to_vec(),
            "not a zip archive",
        ),
        (zipped(&[]), "source.json: is missing"),
    ] {
        let path = folder.path().join("a.zip");
        fs::write(&path, bytes).unwrap();
        assert!(
            refusal(&path).contains(cause),
            "{cause}: {}",
            refusal(&path)
        );
    }
}

#[test]
fn hostile_folders_and_files_are_refused_by_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (root, ships) = (folder.path(), folder.path().join("ships.json"));
    fs::write(root.join(MANIFEST), ABOUT).unwrap();
    fs::File::create(&ships).unwrap().set_len(65 << 20).unwrap();
    assert!(refusal(root).contains("larger than 64 MB"));
    fs::remove_file(&ships).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(root.join(MANIFEST), &ships).unwrap();
        assert!(refusal(root).contains("has a link"));
    }
    let nested = |depth| parse_value("a", ("[".repeat(depth) + &"]".repeat(depth)).as_bytes());
    assert!(
        nested(64).is_ok()
            && parse_value("a", json!("[\"".repeat(99)).to_string().as_bytes()).is_ok()
    );
    assert_eq!(
        nested(65).unwrap_err().to_string(),
        "a:1: is nested more than 64 deep"
    );
}

#[test]
fn a_form_edits_a_file_and_each_revision_can_be_undone() {
    let parent = tempfile::tempdir().unwrap();
    SourceEditor::create_source(parent.path(), "My Fleet!", "campaign")
        .unwrap()
        .apply()
        .unwrap();
    assert!(SourceEditor::create_source(parent.path(), "my fleet", "campaign").is_err());
    let folder = parent.path().join("my_fleet");
    let model = SourceEditor::entries(&base(), &KINDS[0]).remove(0).value;
    type Edit<'a> = &'a dyn Fn(SourceEditor, Option<FileEntry>) -> Result<FileEdit, ContentError>;
    let revise = |edit: Edit| {
        let source = open_source(&folder).unwrap();
        let revision = edit(
            SourceEditor {
                folder: &folder,
                source: &source,
            },
            SourceEditor::entries(&source, &KINDS[0]).pop(),
        )
        .unwrap();
        revision.apply().unwrap();
        revision
    };
    let row = |entry: &FileEntry, label| {
        form::rows(KINDS[0].shape(), &entry.value, false, &|_| {
            vec!["cog".into()]
        })
        .into_iter()
        .find(|row| row.label == label)
        .unwrap()
    };
    revise(&|desk, _| desk.add(&KINDS[0], &model, "Sea Hoy"));
    revise(&|desk, entry| {
        desk.put(
            entry.as_ref().unwrap(),
            "/escorts",
            row(entry.as_ref().unwrap(), "escorts").addition,
        )
    });
    let last = revise(&|desk, entry| {
        let Input::Choice { options, .. } = row(entry.as_ref().unwrap(), "rig").input else {
            panic!()
        };
        desk.put(&entry.unwrap(), "/rig", Some(options[2].1.clone()))
    });
    let hoy = || read(&[&open_source(&folder).unwrap()]).0.remove(1);
    assert_eq!(
        (hoy().id, hoy().escorts, hoy().rig),
        (
            "my_fleet:sea_hoy".into(),
            vec!["cog".to_owned()],
            Some(Rig::Steam { boilers: 1 })
        )
    );
    assert!(
        last.apply()
            .unwrap_err()
            .to_string()
            .contains("changed elsewhere")
    );
    FileEdit {
        before: last.after,
        after: last.before,
        ..last
    }
    .apply()
    .unwrap();
    assert_eq!(hoy().rig, Some(Rig::Oars(4)));
}

#[test]
fn a_source_that_was_unzipped_into_a_second_folder_is_edited_where_it_is() {
    let parent = tempfile::tempdir().unwrap();
    let (folder, inner) = (parent.path().join("a"), parent.path().join("a/A"));
    fs::create_dir_all(&inner).unwrap();
    fs::write(inner.join("Source.json"), ABOUT).unwrap();
    fs::write(inner.join("Ships.json"), "[]").unwrap();

    let model = SourceEditor::entries(&base(), &KINDS[0]).remove(0).value;
    for kind in &KINDS {
        let desk = SourceEditor {
            folder: &folder,
            source: &open_source(&folder).unwrap(),
        };
        desk.add(kind, &model, "Hoy").unwrap().apply().unwrap();
    }
    assert!(inner.join("wrecks/hoy.json").is_file());
    let before = open_source(&folder).unwrap();
    assert_eq!(read(&[&before]).0[1].id, "a:hoy");

    let mut after = before.clone();
    after
        .files
        .insert("ships.json".into(), b"[ ]".as_slice().into());
    update_source(parent.path(), &before, &after).unwrap();
    assert_eq!(fs::read(inner.join("Ships.json")).unwrap(), b"[ ]");
    assert_eq!(open_source(&folder).unwrap().files, after.files);
}
