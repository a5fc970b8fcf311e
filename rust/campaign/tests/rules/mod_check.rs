//! The content check: what it says of a mistake, and that what it accepts can be played.

use kernel::content::parse_value;
use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::content::Content;

use crate::mods::{BASE, EXAMPLE, errors, pointers, scenario, with};
use crate::seeded;

#[test]
fn the_check_blames_the_mod_by_file_line_and_field() {
    let (foes, items) = ("battle/foes.json", "people/items.json");
    for (path, pointer, value, expected) in [
        (
            foes,
            "/0/drops/0/id",
            json!("salt_knive"),
            ":22: salt_runner.drops[0].id: refers to `salt_knive`, which is not among the items or goods; the nearest is `salt_knife`",
        ),
        (
            foes,
            "/0/emblem",
            json!("../sky_pirat"),
            ":6: salt_runner.emblem: \"../sky_pirat\" is not in assets/emblems/foes; the nearest is `sky_pirate`",
        ),
        (
            foes,
            "/1/blurb",
            json!(" "),
            ":26: levy.blurb: is missing or empty",
        ),
        (
            foes,
            "/0/found/1",
            json!("barens"),
            ":2: salt_runner: is found on `barens`, which is not `sky` or a kind of planet; the nearest is `barrens`",
        ),
        (
            items,
            "/0/effects/1",
            json!({"op": "add", "to": "dex", "amount": "dodge"}),
            ":2: salt_knife: these channels read each other in a loop: dex -> dodge -> dex",
        ),
        (
            items,
            "/0/effects/1/amount",
            json!("qualty"),
            ":11: salt_knife.effects[1]: unknown channel `qualty`; the nearest is `quality`",
        ),
        (
            "styles/brine.json",
            "/tokens/ink",
            json!("#777777"),
            ": tokens.ink: reaches",
        ),
        (
            "styles/brine.json",
            "/tokens/font",
            json!("cinzell"),
            ":5: tokens.font: `cinzell` is not in assets/fonts; the nearest is `cinzel`",
        ),
    ] {
        let errors = errors(&[&BASE, &with(&EXAMPLE, path, pointer, Some(value))]);
        assert!(
            errors[0].starts_with(&format!("salt_road/{path}")) && errors[0].contains(expected),
            "{expected}: {errors:?}"
        );
    }
}

#[test]
fn what_only_an_unreachable_entry_brings_is_unreachable_too() {
    let unfound = with(
        &with(&EXAMPLE, "battle/foes.json", "/0/found", None),
        "people/items.json",
        "/0/recipe",
        None,
    );
    assert_eq!(errors(&[&BASE, &unfound]), [""; 0], "the event brings both");
    let errors = errors(&[&BASE, &with(&unfound, "saga/events.json", "/0", None)]);
    assert_eq!(errors.len(), 2);
    assert!(
        errors[0].contains("salt_runner: can never come up")
            && errors[1].contains("salt_knife: can never come up")
    );
}

#[test]
fn a_mistake_in_the_boards_content_is_named() {
    let loose = json!({"a": {"parent": "b", "at": [0, 0]}, "b": {"parent": "a", "at": [0, 0]}});
    for (path, pointer, value, expected) in [
        (
            "battle/features.json",
            "/0/tone",
            json!("mauve"),
            "boulder.tone: is not a colour token",
        ),
        (
            "battle/arenas.json",
            "/0/found/0",
            json!("barens"),
            "the nearest is `barrens`",
        ),
        (
            "battle/objectives.json",
            "/0/features",
            json!([]),
            "must put its goal's feature on the board",
        ),
        (
            "battle/objectives.json",
            "/1/ticks",
            Value::Null,
            "needs `ticks`",
        ),
        (
            "figures/keg.json",
            "/joints",
            loose,
            "has a joint that hangs from itself",
        ),
        (
            "figures/keg.json",
            "/poses",
            json!({"strke": {}}),
            "the nearest is `strike`",
        ),
        (
            "figures/keg.json",
            "/parts/0/points",
            json!("1,2 3"),
            "must be 2 to 64 points",
        ),
    ] {
        let errors = errors(&[&with(&BASE, path, pointer, Some(value))]);
        assert!(
            errors.iter().any(|error| error.contains(expected)),
            "{expected}: {errors:?}"
        );
    }
}

fn mutant() -> impl Strategy<Value = Option<Value>> {
    let extreme = prop::sample::select(vec![0_i64, 0, 1, -1, 255, 65535, -32768, i64::MAX])
        .prop_map(Value::from);
    let formula = "[-(]{0,2}(danger|damage|dex|99999999999)( ?[-+*/] ?(0|wounds|max_health|99999999999)){0,3}\\)?".prop_map(Value::from);
    let other = prop::sample::select(vec![
        json!([]),
        json!({}),
        json!(""),
        json!(null),
        json!(true),
        json!("é.["),
    ]);
    prop::option::weighted(0.9, prop_oneof![4 => extreme, 2 => formula, 1 => other])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, ..seeded() })]

    #[test]
    fn slow_mutated_content_is_refused_or_can_be_played(file: prop::sample::Index, place: prop::sample::Index, value in mutant(), is_mod: bool) {
        let mut sources = [BASE.clone(), EXAMPLE.clone()];
        let source = &mut sources[usize::from(is_mod)];
        let path = (*file.get(&Vec::from_iter(source.files.keys().filter(|path| !path.starts_with("styles") && *path != "source.json" && !source.files[*path].starts_with(b"[]"))))).clone();
        let mut all = Vec::new();
        pointers(&parse_value("", &source.files[&path]).unwrap(), String::new(), &mut all);
        *source = with(source, &path, place.get::<String>(&all), value);
        let sources = Vec::from_iter(&sources);
        let (content, _) = Content::from_sources(&sources);
        let fight = scenario(json!({"foes": ["salt_road:salt_runner"], "items": ["salt_road:salt_knife"]}));
        if let (true, Ok(mut campaign)) = (errors(&sources).is_empty(), fight.start(&content)) {
            let (mut bot, mut left) = (Bot::default(), 0..150);
            trial::play(&content, &mut campaign, |campaign| left.next().and_then(|_| bot.next(&content, campaign)));
        }
    }

    #[test]
    fn slow_damaged_bytes_are_read_or_named(file: prop::sample::Index, place: prop::sample::Index, byte: u8) {
        let mut source = EXAMPLE.clone();
        let bytes = source.files.values_mut().nth(file.index(EXAMPLE.files.len())).unwrap();
        let mut damaged = bytes.to_vec();
        *place.get_mut(&mut damaged) = byte;
        *bytes = damaged.into();
        prop_assert!(errors(&[&BASE, &source]).iter().all(|error| error.starts_with("salt_road/")));
    }
}
