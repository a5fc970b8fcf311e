//! Loading and checking the shipped content.

use std::io;

use kernel::content::{Files, read};
use serde_json::{Value, json};
use starmarch_campaign::content::{Content, Definition, Origin};
use starmarch_campaign::person::creation::{construct, random_draft};
use starmarch_campaign::ruleset::check;
use starmarch_campaign::state::Campaign;
use starmarch_campaign::view::opening::OpeningView;
use starmarch_campaign::view::text::character::story;

use crate::{deserter, origin_allowing, shipped, shipped_files};

/// The shipped content with one field of one file changed.
struct Altered(&'static str, &'static str, Value);

impl Files for Altered {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        shipped_files().list(folder)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut file: Value = read(&shipped_files(), path).unwrap();
        if path == self.0 {
            match self.1.starts_with('/') {
                true => *file.pointer_mut(self.1).unwrap() = self.2.clone(),
                false => file[self.1] = self.2.clone(),
            }
        }
        Ok(file.to_string().into_bytes())
    }
}

#[test]
fn the_shipped_content_passes_the_check() {
    assert_eq!(check(&shipped_files()), []);
}

#[test]
fn the_check_names_the_file_and_the_cause() {
    let (elf, reaver, origin) = (
        "world/races/elf.json",
        "world/callings/reaver.json",
        "origins/deserter.json",
    );
    for (altered, cause) in [
        (
            Altered(reaver, "hit_dice", json!(20)),
            "unknown field `hit_dice`",
        ),
        (
            Altered("structures/beacon.json", "id", json!("forge")),
            "the file's name says `beacon`",
        ),
        (
            Altered(elf, "blurb", json!(" ")),
            "blurb: is missing or empty",
        ),
        (
            Altered(elf, "fragment", json!("no capital.")),
            "start with a capital",
        ),
        (
            Altered(reaver, "fragment", json!("no period")),
            "end with a period",
        ),
        (Altered(origin, "opening", json!([])), "has no pages"),
        (
            Altered(
                origin,
                "opening",
                json!([{"heading": "A", "text": "{nmae}"}]),
            ),
            "marker",
        ),
        (
            Altered(
                origin,
                "build_constraints",
                json!({"allowed_callings": ["reaver", "bard"]}),
            ),
            "`bard`",
        ),
        (
            Altered(
                elf,
                "names",
                json!({"given": ["x".repeat(41)], "family": []}),
            ),
            "too long",
        ),
    ] {
        let errors: Vec<_> = check(&altered).iter().map(ToString::to_string).collect();
        assert_eq!(errors.len(), 1, "{errors:?}");
        assert!(
            errors[0].starts_with(altered.0) && errors[0].contains(cause),
            "{errors:?}"
        );
    }
}

#[test]
fn a_loop_or_an_unknown_channel_is_named_on_loading() {
    let traits = "people/traits.json";
    let errors = |effect: Value| {
        let errors = Content::load(&Altered(traits, "/0/effects/0", effect)).1;
        errors.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        errors(json!({"op": "add", "to": "move_sped", "amount": 1})),
        [format!(
            "{traits}:1: taint_sensitive.effects[0]: unknown channel `move_sped`; the nearest is `move_speed`"
        )]
    );
    assert!(
        errors(json!({"op": "add", "to": "dex", "amount": "move_speed"}))[0]
            .ends_with("loop: dex -> move_speed -> dex")
    );
    assert!(
        errors(json!({"op": "add", "to": "dex", "amount": 1, "when": ["equiped"]}))[0]
            .contains("`equiped`")
    );
    assert!(
        errors(json!({"op": "add", "to": "dex", "amount": "2 +"}))[0].contains("at character 4")
    );
}

#[test]
fn a_missing_fragment_falls_back_to_the_blurb() {
    let (content, errors) = Content::load(&Altered("world/races/elf.json", "fragment", json!("")));
    assert_eq!(errors, []);
    assert_eq!(
        story(&content, Some(&"elf".into()), None).to_string(),
        content.races[1].blurb().to_string()
    );
}

#[test]
fn the_origin_picks_callings_and_the_content_orders_them() {
    let offered = |origin: &Origin| {
        Vec::from_iter(origin.callings(shipped()).into_iter().map(Definition::id))
    };
    assert_eq!(offered(&deserter()), crate::callings());
    let origin = origin_allowing(&["trapper", "reaver", "reaver"]);
    assert_eq!(offered(&origin), ["reaver", "trapper"]);
}

#[test]
fn with_no_content_the_opening_is_only_shorter() {
    let (content, origin) = (Content::default(), origin_allowing(&["hedge_mage"]));
    let leader = construct(
        shipped(),
        &origin,
        random_draft(shipped(), &origin, 1).choices(),
    )
    .unwrap();
    let pages = OpeningView::new(&content, &Campaign::begin(&content, &origin, leader)).pages;
    assert_eq!(pages.len(), 1);
    assert_eq!(
        pages[0].body.to_string(),
        "Now you carry a hedge mage's work."
    );
}

#[test]
fn the_opening_names_the_leader_as_typed() {
    let mut draft = random_draft(shipped(), &deserter(), 1);
    draft.set_name("[b]%s {0} {story}".into());
    let leader = construct(shipped(), &deserter(), draft.choices()).unwrap();
    let pages = OpeningView::new(shipped(), &Campaign::begin(shipped(), &deserter(), leader)).pages;
    assert!(
        pages
            .iter()
            .any(|page| page.body.to_string().contains("[b]%s {0} {story}"))
    );
}
