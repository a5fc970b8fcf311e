//! A mod's own pictures and music.

use std::fs;

use kernel::content::{ContentSource, SourceEditor, open_source, pack_source};
use serde_json::{Value, json};
use starmarch_campaign::content::{Content, Mood};
use starmarch_campaign::view::mood::mod_music;

use crate::mods::{BASE, errors, scenario};

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" fill="red"><path d="M0 0H9V9"/></svg>"#;
const WAV: &[u8] = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0";

/// As much of a PNG file as says its size.
fn png(width: u32, height: u32) -> Vec<u8> {
    [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..],
        &width.to_be_bytes(),
        &height.to_be_bytes(),
    ]
    .concat()
}

fn mod_with(files: &[(&str, &[u8])]) -> ContentSource {
    let manifest = ("source.json", &br#"{"id": "m", "name": "M"}"#[..]);
    let files = files
        .iter()
        .chain([&manifest])
        .map(|&(path, bytes)| (path.into(), bytes.into()));
    ContentSource::from_files("m".into(), files.collect()).unwrap()
}

fn levy_with(emblem: &str) -> Vec<u8> {
    json!([{"patch": "levy", "emblem": emblem}])
        .to_string()
        .into()
}

fn error_with(file: &str, bytes: &[u8]) -> String {
    let source = mod_with(&[("battle/foes.json", &levy_with("own")), (file, bytes)]);
    errors(&[&BASE, &source]).concat()
}

#[test]
fn an_entry_names_its_mods_picture_in_any_case_and_with_or_without_the_extension() {
    for name in ["own", "Own.PNG", "m:own"] {
        let source = mod_with(&[
            ("battle/foes.json", &levy_with(name)),
            ("pictures/own.png", &png(2048, 9)),
        ]);
        assert_eq!(errors(&[&BASE, &source]), [""; 0]);
        let (content, _) = Content::from_sources(&[&BASE, &source]);
        assert_eq!(content.battle.foes[0].emblem, "m:own");
        assert!(content.media["m"].pictures["own"].is_ok());
    }
}

#[test]
fn a_picture_that_cannot_be_used_is_refused_with_the_cause() {
    let svg_with = |inside: &str| SVG.replace("<path", &format!("{inside}<path")).into_bytes();
    let nested = "<g>".repeat(30_000) + &"</g>".repeat(30_000);
    let cases: [(&str, Vec<u8>, &str); 11] = [
        (
            "own.png",
            png(9, 2049),
            "pictures/own.png is 9 by 2049 pixels, and neither may be over 2048",
        ),
        (
            "own.png",
            b"[gd_resource type=\"GDScript\"]".into(),
            "is not a PNG, JPEG, WebP or SVG picture",
        ),
        (
            "own.tres",
            b"[gd_resource]".into(),
            "go in its folder `pictures`, as PNG, JPEG, WebP or SVG",
        ),
        (
            "own.svg",
            svg_with("<script>x</script>"),
            "has a `script` element",
        ),
        (
            "own.svg",
            svg_with("<image href='secret.png'/>"),
            "has a `image` element",
        ),
        (
            "own.svg",
            svg_with("<use href='#a'/>"),
            "has a `use` element",
        ),
        (
            "own.svg",
            svg_with(&" ".repeat(300_000)),
            "is larger than 256 kB",
        ),
        (
            "own.svg",
            svg_with(&nested),
            "has groups nested more than 64 deep",
        ),
        ("own.svg", svg_with("<g>"), "is not SVG that can be read"),
        (
            "own.svg",
            format!("<!DOCTYPE svg [<!ENTITY a 'b'>]>{SVG}").into(),
            "defines XML entities",
        ),
        (
            "own.svg",
            b"<svg width='100%'/>".into(),
            "needs a `viewBox`",
        ),
    ];
    for (file, bytes, cause) in cases {
        let error = error_with(&format!("pictures/{file}"), &bytes);
        assert!(
            error.contains("levy.emblem") && error.contains(cause),
            "{cause}: {error}"
        );
    }
}

#[test]
fn a_file_that_no_entry_names_stops_no_mod() {
    let source = mod_with(&[
        ("pictures/cover.png", &png(9000, 9000)),
        ("music/demo.mp3", b"?"),
    ]);
    assert_eq!(errors(&[&BASE, &source]), [""; 0]);
}

#[test]
fn a_mods_pictures_are_limited_all_together() {
    let (names, full) = (
        Vec::from_iter((10..27).map(|number| format!("pictures/{number}.png"))),
        png(2048, 2048),
    );
    let source = mod_with(&Vec::from_iter(
        names.iter().map(|name| (name.as_str(), &full[..])),
    ));
    let refused = source
        .media
        .pictures
        .values()
        .filter_map(|picture| picture.as_ref().err());
    assert_eq!(
        Vec::from_iter(refused.map(ToString::to_string)),
        ["pictures/26.png brings the mod's pictures to more than 64 megapixels"]
    );
}

#[test]
fn an_svg_is_painted_at_one_size_however_it_was_saved() {
    let prologue = "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\">\r\n";
    for written in [
        SVG.to_owned(),
        format!("{prologue}{SVG}"),
        SVG.replace("viewBox", "width='90000mm' height='45000mm' viewBox"),
        SVG.replace(r#"viewBox="0 0 20 10""#, "width='20px' height='10'"),
    ] {
        let source = mod_with(&[("pictures/own.svg", written.as_bytes())]);
        assert_eq!(
            str::from_utf8(&source.media.pictures["own"].as_ref().unwrap().bytes).unwrap(),
            r#"<svg width="1024" height="512" viewBox="0 0 20 10"><g fill="red"><path d="M0 0H9V9"/></g></svg>"#
        );
    }
}

#[test]
fn a_track_that_cannot_be_played_is_refused_with_the_cause() {
    let opus = [&b"OggS"[..], &[0; 24], b"OpusHead"].concat();
    let long = [WAV, &vec![0; 16 << 20]].concat();
    for (bytes, cause) in [
        (&opus[..], "is Ogg Opus"),
        (&long, "is larger than 16 MB"),
        (b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x11\0", "is compressed"),
        (b"RSRC", "is not Ogg Vorbis"),
    ] {
        let entry = br#"[{"id": "a", "track": "own"}]"#;
        let source = mod_with(&[("saga/music.json", entry), ("music/own.ogg", bytes)]);
        let error = errors(&[&BASE, &source]).concat();
        assert!(
            error.contains(&format!("a.track: music/own.ogg {cause}")),
            "{error}"
        );
    }
}

#[test]
fn an_extensible_wav_file_becomes_a_plain_one() {
    let wav = |tag: &[u8]| [b"RIFF\0\0\0\0WAVEfmt \x28\0\0\0", tag, &[0; 22], b"\x01\0"].concat();
    let source = mod_with(&[("music/own.wav", &wav(b"\xfe\xff"))]);
    assert_eq!(
        source.media.tracks["own"].as_ref().unwrap().bytes[..],
        wav(b"\x01\0")
    );
}

#[test]
fn the_music_that_fits_most_closely_is_played() {
    let entries = json!([
        {"id": "levy", "track": "own", "during": ["battle"], "foes": ["levy"]},
        {"id": "fight", "track": "own", "during": ["battle", "title"]},
        {"id": "mire", "track": "own", "planets": ["mire"]},
        {"id": "story", "track": "own", "events": ["port_bailiff"]},
    ]);
    let source = mod_with(&[
        ("saga/music.json", entries.to_string().as_bytes()),
        ("music/own.wav", WAV),
    ]);
    assert_eq!(errors(&[&BASE, &source]), [""; 0]);
    let (content, _) = Content::from_sources(&[&BASE, &source]);
    let played = |situation: Value| {
        let campaign = scenario(situation).start(&content).unwrap();
        let music = mod_music(&content, Some(&campaign), Mood::of(&content, &campaign));
        music.map_or("", |music| &music.id)
    };
    assert_eq!(played(json!({})), "");
    assert_eq!(played(json!({"foes": ["levy"]})), "m:levy");
    assert_eq!(played(json!({"foes": ["pikeman"]})), "m:fight");
    assert_eq!(played(json!({"planet": "mire"})), "m:mire");
    assert_eq!(played(json!({"planet": "rime"})), "");
    assert_eq!(played(json!({"event": "port_bailiff"})), "m:story");
    assert_eq!(
        mod_music(&content, None, Mood::Title).unwrap().track,
        "m:own"
    );
}

#[test]
fn a_zipped_mod_has_its_content_media_and_notes_and_no_code() {
    let scratch = tempfile::tempdir().unwrap();
    let [folder, archive, picture] =
        ["m", "m.zip", "My Own.SVG"].map(|name| scratch.path().join(name));
    fs::create_dir_all(folder.join("music")).unwrap();
    fs::write(folder.join("source.json"), r#"{"id": "m", "name": "M"}"#).unwrap();
    for file in [
        "CREDITS.md",
        "run.gd",
        "music/theme.tres",
        "music/theme.wav",
        ".hidden",
    ] {
        fs::write(folder.join(file), WAV).unwrap();
    }
    fs::write(&picture, SVG).unwrap();
    let source = &open_source(&folder).unwrap();
    let editor = SourceEditor {
        folder: &folder,
        source,
    };
    editor.add_media(&picture).unwrap().apply().unwrap();
    let refusal = editor.add_media(&folder.join("run.gd")).unwrap_err();
    assert!(refusal.to_string().starts_with("run.gd: is not a picture"));

    assert_eq!(
        pack_source(&folder, "m", &archive).unwrap(),
        ["music/theme.tres", "run.gd"]
    );
    let zipped = open_source(&archive).unwrap();
    assert_eq!(zipped.media, open_source(&folder).unwrap().media);
    assert_eq!(
        Vec::from_iter(
            zipped
                .media
                .names("pictures")
                .chain(zipped.media.names("music"))
        ),
        ["my_own", "theme"]
    );
    let bytes = String::from_utf8_lossy(&fs::read(&archive).unwrap()).into_owned();
    assert!(
        bytes.contains("m/CREDITS.md") && !bytes.contains("run.gd") && !bytes.contains(".hidden")
    );
}
