//! The SRD and its mechanics.

use std::path::Path;

use kernel::content::{ContentSource, DiskFiles};
use starmarch_tabletop::content::{Compendium, RULESET};

use crate::coverage;
use crate::test_character::{BASE, FIXTURE, SRD};

fn errors(sources: &[&ContentSource]) -> Vec<String> {
    RULESET
        .check(sources)
        .errors()
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn the_srd_is_whole_and_passes_the_check() {
    assert_eq!(errors(&[&BASE, &FIXTURE]), [""; 0]);
    let counts = RULESET.check(&[&BASE]).counts("srd");
    for count in [
        ("classes", 12),
        ("subclasses", 12),
        ("races", 9),
        ("subraces", 4),
        ("features", 407 + 38),
        ("spells", 319),
        ("items", 237),
        ("magic_items", 362),
        ("creatures", 334),
        ("conditions", 15),
    ] {
        assert!(counts.contains(&count), "{count:?}");
    }
}

#[test]
fn a_text_only_entry_that_seems_to_do_something_must_say_why() {
    let mut source = FIXTURE.clone();
    let mut with = |rules: &str| {
        source.files.insert(
            "magic_items.json".into(),
            format!(r#"[{{"patch": "ring_of_protection", "rules": {rules}}}]"#)
                .into_bytes()
                .into(),
        );
        errors(&[&BASE, &source])
    };
    assert!(with(r#"{"effects": []}"#)[0].contains("ring_of_protection: mentions \"bonus\""));
    assert_eq!(
        with(r#"{"effects": [], "manual": "We do it by hand."}"#),
        [""; 0]
    );
    assert!(
        with(r#"{"actions": [{"roll": "1d{levl}", "spends": "rag"}]}"#)
            .join(" ")
            .contains("the nearest is `rage`")
    );
    assert!(
        with(r#"{"effects": [{"op": "add", "to": "dex", "amount": "stealth"}]}"#)[0]
            .contains("loop")
    );
}

#[test]
fn the_generated_files_are_fresh() {
    let table = (
        "docs/tabletop-coverage.md".to_owned(),
        coverage::table(&BASE),
    );
    let settings = std::fs::read_to_string("../../.vscode/settings.json").unwrap();
    assert!(
        content_tools::schemas(&RULESET,)
            .iter()
            .all(|(path, _)| settings.contains(path))
    );
    for (path, text) in content_tools::schemas(&RULESET).into_iter().chain([table]) {
        assert!(
            std::fs::read_to_string(Path::new("../..").join(&path))
                .is_ok_and(|stored| stored == text),
            "{path} is stale: run `cargo xtask content schemas`"
        );
    }
}

#[test]
fn without_the_srd_there_are_no_rules_and_no_panic() {
    let nothing = RULESET.base(&DiskFiles("absent".into()));
    assert!(
        Compendium::from_sources(&[&nothing]).0.classes.is_empty()
            && !SRD.with(|srd| srd.classes.is_empty())
    );
}
