//! Mods: the example, the first format, and campaigns that lose one.

use std::path::Path;
use std::sync::LazyLock;

use kernel::content::{ContentSource, SourceEditor, form, open_source, parse_value};
use kernel::store::SnapshotReason;
use serde_json::{Value, json};
use starmarch_campaign::battle::BattleSetup;
use starmarch_campaign::bot::{Bot, Scenario, trial};
use starmarch_campaign::content::{Catalogue, Content, Definition};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::ruleset::RULESET;
use starmarch_campaign::save::{Run, Store};

use crate::battle_support::{FOE, LEADER, sellsword, tackle};
use crate::game::Game;
use crate::shipped;

pub static BASE: LazyLock<ContentSource> =
    LazyLock::new(|| RULESET.base_in_checkout(Path::new("../..")));
pub static EXAMPLE: LazyLock<ContentSource> =
    LazyLock::new(|| open_source(Path::new("../../content/examples/salt_road")).unwrap());
static MODDED: LazyLock<Content> = LazyLock::new(|| Content::from_sources(&[&BASE, &EXAMPLE]).0);

pub fn with(
    source: &ContentSource,
    path: &str,
    pointer: &str,
    value: Option<Value>,
) -> ContentSource {
    let mut source = source.clone();
    let mut file = parse_value(path, &source.files[path]).unwrap();
    form::put(&mut file, pointer, value).unwrap();
    source.files.insert(
        path.into(),
        kernel::content::pretty_json(&file).into_bytes().into(),
    );
    source
}

pub fn errors(sources: &[&ContentSource]) -> Vec<String> {
    RULESET
        .check(sources)
        .errors()
        .iter()
        .map(ToString::to_string)
        .collect()
}

pub fn scenario(value: Value) -> Scenario {
    serde_json::from_value(value).unwrap()
}

#[test]
fn slow_the_example_passes_and_all_of_it_turns_up_in_play() {
    assert_eq!(errors(&[&BASE, &EXAMPLE]), [""; 0]);
    assert_eq!(
        RULESET.check(&[&BASE, &EXAMPLE]).counts("salt_road"),
        [
            ("foes", 3),
            ("items", 1),
            ("events", 6),
            ("structures", 1),
            ("styles", 1),
            ("figures", 1),
            ("worlds", 1),
            ("races", 1)
        ]
    );
    assert!(
        MODDED
            .battle
            .foes
            .by_id(&"levy".into())
            .unwrap()
            .blurb()
            .to_string()
            .contains("salt")
    );
    assert!(
        shipped()
            .battle
            .foes
            .iter()
            .all(|foe| !foe.blurb().to_string().contains("salt boiler"))
    );
    let mut unmet = vec![
        "foe:salt_road:salt_runner",
        "item:salt_road:salt_knife",
        "event:salt_road:salt_barge",
        "foe:salt_road:brine_hound",
        "event:salt_road:the_salt_debt",
        "event:salt_road:weighing_day",
    ];
    let seed = (1..40).find(|&seed| {
        let mut bot = Bot::default();
        let met = trial::play(
            &MODDED,
            &mut trial::start(&MODDED, seed, None, None).unwrap(),
            |campaign| bot.next(&MODDED, campaign),
        )
        .met;
        unmet.retain(|key| !met.contains(*key));
        unmet.is_empty()
    });
    assert!(seed.is_some(), "{unmet:?}");
}

#[test]
fn the_guide_shows_the_example_as_it_is() {
    let guide = std::fs::read_to_string("../../docs/mod-files.md").unwrap();
    let blocks = guide
        .split("```json\n")
        .skip(1)
        .map(|block| parse_value("guide", block.split("```").next().unwrap().as_bytes()).unwrap());
    let blocks = Vec::from_iter(blocks);
    for path in [
        "source.json",
        "people/items.json",
        "battle/foes.json",
        "saga/events.json",
        "structures/salt_pan.json",
    ] {
        let file = parse_value(path, &EXAMPLE.files[path]).unwrap();
        // A list goes on with the entries that were made in the editor.
        let is_shown = |block: &Value| match (file.as_array(), block.as_array()) {
            (Some(all), Some(shown)) => all.starts_with(shown),
            _ => file == *block,
        };
        assert!(
            blocks.iter().any(is_shown) && guide.contains(path),
            "{path}"
        );
    }
}

#[test]
fn the_schemas_are_those_of_the_types() {
    for (path, text) in content_tools::schemas(&RULESET) {
        let stored = std::fs::read_to_string(Path::new("../..").join(&path)).unwrap_or_default();
        assert!(
            stored == text,
            "{path} is stale: run `cargo xtask content schemas`"
        );
        let settings = std::fs::read_to_string("../../.vscode/settings.json").unwrap();
        assert!(
            settings.contains(&path),
            "{path} is not in .vscode/settings.json"
        );
    }
}

/// In a battle with the mod's foe, with its item in the hold and its structure built.
fn run_using_mod_content() -> Run {
    let campaign = scenario(json!({"items": ["salt_road:salt_knife"], "ore": 500}))
        .start(&MODDED)
        .unwrap();
    let mut game = Game {
        content: &MODDED,
        campaign,
    };
    game.conquer(&game.planets()[0]);
    game.run(Command::Build {
        structure: "salt_road:salt_pan".into(),
        named: Some(game.planets()[0].id()),
    });
    game.run(Command::Fight(BattleSetup::plain(
        vec!["salt_road:salt_runner".into()],
        1,
    )));
    let mut run = Run::new(game.campaign);
    run.set_sources(MODDED.sources.clone());
    run
}

#[test]
fn a_save_opens_without_its_mod_and_is_whole_when_that_returns() {
    let folder = tempfile::tempdir().unwrap();
    let (store, saved) = (Store::open(folder.path()), run_using_mod_content());
    let reopen = |run: &Run| {
        store.save("a", run, SnapshotReason::Automatic, 0).unwrap();
        store.load("a").unwrap().stored.document
    };
    let mut run = reopen(&reopen(&saved));
    assert_eq!(run, saved);
    assert!(
        run.missing_sources(shipped())
            .unwrap()
            .to_string()
            .contains("The Salt Road")
    );
    let (mut bot, day) = (Bot::default(), run.campaign().clock().day());
    while run.campaign().clock().day() < day + 2 {
        let command = bot.next(shipped(), run.campaign()).unwrap();
        run.send(shipped(), &command).unwrap();
    }
    let run = reopen(&run);
    assert_eq!(run.missing_sources(&MODDED), None);
    assert!(
        run.campaign()
            .structures()
            .iter()
            .any(|built| built.structure == "salt_road:salt_pan")
    );
    assert!(
        run.campaign()
            .company()
            .hold
            .iter()
            .any(|item| item.kind == "salt_road:salt_knife")
    );
}

#[test]
fn a_scenario_begins_where_it_says_or_names_what_is_wrong() {
    let start = |value| {
        scenario(value)
            .start(&MODDED)
            .map_err(|error| error.to_string())
    };
    let landed = start(json!({"planet": "cinder", "race": "dwarf"})).unwrap();
    assert_eq!(
        landed.planet_under_fleet(&MODDED).unwrap().kind.id,
        "cinder"
    );
    assert!(landed.landing().is_some() && json!(landed.leader().unwrap().race()) == "dwarf");
    assert!(
        start(json!({"event": "salt_road:salt_barge"}))
            .unwrap()
            .saga()
            .encounter
            .is_some()
    );
    assert!(
        start(json!({"foes": ["levi"]}))
            .unwrap_err()
            .contains("the nearest is `levy`")
    );
    let wins = |foe, danger| {
        scenario(json!({"foes": [foe], "danger": danger}))
            .is_won_by_the_bot(&MODDED, || false)
            .unwrap()
    };
    assert!(wins("levy", 1) && !wins("margrave", 5));
}

#[test]
fn every_shipped_entry_has_a_form_with_no_raw_json() {
    for kind in RULESET.kinds {
        for entry in SourceEditor::entries(&BASE, kind) {
            let rows = form::rows(kind.shape(), &entry.value, false, &|_| Vec::new());
            let raw = rows
                .iter()
                .find(|row| matches!(row.input, form::Input::Json(_)) && kind.id != "styles");
            assert!(!rows.is_empty() && raw.is_none(), "{}: {raw:?}", entry.id());
        }
    }
}

pub fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, child)| (index.to_string(), child));
    for (key, inner) in items.chain(
        value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, child)| (key.clone(), child)),
    ) {
        all.push(format!("{at}/{key}"));
        pointers(inner, format!("{at}/{key}"), all);
    }
}

#[test]
fn two_who_join_at_one_moment_are_not_twins() {
    let gifts = Some(json!(["recruit", "recruit"]));
    let base = with(&BASE, "origins/deserter.json", "/begins_with", gifts);
    let campaign = Scenario::default().start(&Content::from_sources(&[&base]).0);
    let people = campaign.unwrap().company().people.clone();
    assert_eq!(people.len(), 3);
    assert_ne!(people[1].character, people[2].character);
}

/// The archive is never changed: it stands for the mods that players have.
#[test]
fn a_mod_in_the_first_format_still_opens_whole() {
    let old = open_source(Path::new("tests/fixtures/mod-1.zip")).unwrap();
    assert_eq!(errors(&[&BASE, &old]), [""; 0]);
    let counts = RULESET.check(&[&BASE, &old]).counts("salt_road");
    assert_eq!(counts.iter().map(|(_, count)| count).sum::<usize>(), 6);
}

#[test]
fn a_first_format_foe_with_no_shape_fights_on_the_board_and_its_old_statuses_still_work() {
    let old = open_source(Path::new("tests/fixtures/mod-1.zip")).unwrap();
    let sickens = json!({"name": "Spit", "move": {"does": [{"status": "sickened"}]}});
    let old = with(&old, "battle/foes.json", "/0/habits/1", Some(sickens));
    assert_eq!(errors(&[&BASE, &old]), [""; 0]);
    let content = Box::leak(Content::from_sources(&[&BASE, &old]).0.into());
    let mut game = sellsword(content).against(&["salt_road:salt_runner"]);
    assert_eq!(game.field().threatens(FOE), [game.place_of(LEADER).cell]);
    game.battle_command(tackle(FOE));
    assert!(game.field().fighter(LEADER).statuses.contains_key("cowed"));
}
