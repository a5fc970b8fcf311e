//! No mod that passes the check crashes the game or leaves a campaign with no way to an ending.

use std::sync::LazyLock;

use kernel::content::{ContentSource, Layout, SourceEditor, form, parse_value, pretty_json};
use kernel::dice::Dice;
use proptest::prelude::*;
use serde_json::{Value, json};
use starmarch_campaign::battle::Battlefield;
use starmarch_campaign::bot::{Bot, trial};
use starmarch_campaign::common::tables::CampaignEnding;
use starmarch_campaign::content::Content;
use starmarch_campaign::pipeline::{Command, check};
use starmarch_campaign::ruleset::RULESET;
use starmarch_campaign::save::Run;
use starmarch_campaign::state::BattleResult;
use starmarch_campaign::strategy::strongholds;
use starmarch_campaign::view::battle::MenuPage as Menu;
use starmarch_campaign::view::encounter::EncounterView;
use starmarch_campaign::worldgen::{Chunk, Planet};

use crate::mods::{BASE, errors, pointers, scenario};
use crate::{seeded, shipped};

const MAX_COMMANDS: usize = 60_000;

/// It adds one of each thing that a campaign comes to depend on.
static LARGE_MOD: LazyLock<ContentSource> = LazyLock::new(|| {
    let mut planet = parse_value("", &BASE.files["world/planets/barrens.json"]).unwrap();
    (planet["id"], planet["name"]) = (json!("salt"), json!("Salt"));
    let outcome = |brings| json!({"text": "So.", "brings": brings});
    mod_of(json!({
        "world/planets/salt.json": planet,
        "world/worlds.json": [crate::laid_support::harrow()],
        "saga/strongholds.json": [{
            "id": "heir", "name": "the Heir", "blurb": "At {planet}.", "emblem": "margrave", "clues": 400,
            "danger": 5, "foes": ["levy"], "fall": "Gone."
        }],
        "battle/statuses.json": [{
            "id": "spite", "name": "Spite", "blurb": "So.", "when_struck": [{"harm": {"amount": 1}}],
            "when_slain": {"target": "allies", "does": [{"heal": 2}]}
        }],
        "battle/foes.json": [foe("imp", json!(["spite"]), json!({"does": [{"harm": {"amount": 2}}]}))],
        "saga/events.json": [{
            "id": "barge", "name": "Barge", "blurb": "So.", "emblem": "boat", "is_trouble": false,
            "choices": [
                {"label": "Wave", "outcome": outcome(json!([{"ore": 5}]))},
                {"label": "Board", "outcome": outcome(json!([{"fight": ["imp"]}]))}
            ]
        }]
    }))
});

pub fn mod_of(mut files: Value) -> ContentSource {
    files["source.json"] = json!({"id": "m", "name": "M"});
    let files = files.as_object().unwrap().iter();
    let files = files.map(|(path, file)| (path.clone(), pretty_json(file).into_bytes().into()));
    ContentSource::from_files("m".into(), files.collect()).unwrap()
}

fn foe(id: &str, statuses: Value, action: Value) -> Value {
    json!({
        "id": id, "name": id, "blurb": "So.", "emblem": "levy", "threat": 2, "found": ["barrens", "sky"],
        "statuses": statuses, "effects": [{"op": "set", "to": "max_health", "amount": 3}],
        "habits": [{"name": "Move", "move": action}]
    })
}

#[track_caller]
pub fn accepted(source: &ContentSource) -> Content {
    assert_eq!(errors(&[&BASE, source]), [""; 0]);
    Content::from_sources(&[&BASE, source]).0
}

fn started(content: &Content, seed: i64) -> Run {
    Run::new(trial::start(content, seed, None, None).unwrap())
}

fn conquer(run: &mut Run, content: &Content, planet: &Planet) {
    let planet = planet.id();
    run.send(
        content,
        &Command::RegisterPoints {
            planet: planet.clone(),
            total: 1,
        },
    )
    .unwrap();
    run.send(content, &Command::CapturePoint { planet, index: 0 })
        .unwrap();
}

/// Takes the stronghold that stands, or else a world for its clues.
fn take_next_world(run: &mut Run, content: &Content) {
    let campaign = run.campaign();
    let mut worlds = Chunk::START
        .around(9)
        .filter_map(|chunk| campaign.sky(content).planet(chunk));
    let unvisited = worlds.find(|planet| campaign.planet_progress(&planet.id()).is_none());
    let next = strongholds::targets(content, campaign)
        .into_iter()
        .next()
        .map(|(_, planet)| planet)
        .or(unvisited);
    conquer(run, content, &next.unwrap());
}

/// The bot fights one battle against `foes` to its end.
fn result_against(content: &Content, foes: Value) -> BattleResult {
    let mut campaign = scenario(json!({"foes": foes})).start(content).unwrap();
    let mut bot = Bot::default();
    let trial = trial::play(content, &mut campaign, |campaign| {
        campaign
            .battle()?
            .ending
            .is_none()
            .then(|| bot.next(content, campaign))?
    });
    assert_eq!(trial.stuck_on, None);
    campaign.battle().unwrap().ending.as_ref().unwrap().verdict
}

#[test]
fn every_chain_of_triggers_ends() {
    let (summon, harm) = (
        json!({"summon": "imp"}),
        json!({"harm": {"amount": 99, "pierces": true}}),
    );
    let last_acts = [
        json!({"target": "allies", "never_misses": true, "does": [summon, harm]}),
        json!({"target": "allies", "never_misses": true, "does": [summon, summon, summon, harm]}),
        json!({"target": "fallen", "never_misses": true, "does": [{"heal": 1}, {"status": "spite"}, harm]}),
        json!({"target": "itself", "does": [summon]}),
    ];
    for last_act in last_acts {
        let content = accepted(&mod_of(json!({
            "battle/statuses.json": [{"id": "spite", "name": "Spite", "blurb": "So.", "when_slain": last_act}],
            "battle/foes.json": [foe("imp", json!(["spite"]), json!({"target": "itself", "does": ["cleanse"]}))]
        })));
        for count in [1, 3, 6] {
            result_against(&content, json!(vec!["m:imp"; count]));
        }
    }
}

#[test]
fn a_fight_that_neither_side_can_win_wears_the_party_down() {
    let mut wall = foe(
        "wall",
        json!([]),
        json!({"target": "itself", "does": [{"heal": 9999}]}),
    );
    wall["effects"][0]["amount"] = json!(9999);
    let content = accepted(&mod_of(json!({"battle/foes.json": [wall]})));
    assert_eq!(
        result_against(&content, json!(["m:wall"])),
        BattleResult::Defeat
    );
}

#[test]
fn content_that_could_never_be_played_through_is_refused() {
    let costly = json!({"mana": 5});
    for (files, said) in [
        (
            json!({"saga/strongholds.json": [{"patch": "margrave", "clues": 4_000_000_000_u32}]}),
            "clues: is 4000000000, and must be from 0 to 2000",
        ),
        (
            json!({"origins/deserter.json": {"patch": "deserter", "begins_with": [{"pursuit": 60}, {"pursuit": 40}]}}),
            "begins_with: brings pursuit to 100",
        ),
        (
            json!({"battle/basics.json": {"tackle": costly, "defend": costly}}),
            "must always be usable",
        ),
    ] {
        let errors = errors(&[&BASE, &mod_of(files)]);
        assert!(
            errors
                .iter()
                .any(|error| error.starts_with("m/") && error.contains(said)),
            "{errors:?}"
        );
    }
}

#[test]
fn a_tackle_that_cannot_be_paid_for_is_greyed_with_its_reason() {
    let content = accepted(&mod_of(
        json!({"battle/basics.json": {"tackle": {"mana": 999}}}),
    ));
    let campaign = scenario(json!({"foes": ["levy"]})).start(&content).unwrap();
    let (tackle, _) = &Menu::Commands.entries(Battlefield::of(&content, &campaign).unwrap())[0];
    assert!(tackle.disabled && !tackle.note.is_empty());
}

#[test]
fn a_stronghold_is_revealed_at_any_danger() {
    for danger in [47, 9999] {
        let patch = json!([{"patch": "quartermaster", "danger": danger}]);
        let content = accepted(&mod_of(json!({"saga/strongholds.json": patch})));
        let mut run = started(&content, 1);
        let found = (0..10).find_map(|_| {
            take_next_world(&mut run, &content);
            let mut targets = strongholds::targets(&content, run.campaign()).into_iter();
            targets.find(|(stronghold, _)| stronghold.id == "quartermaster")
        });
        assert_eq!(found.unwrap().1.danger, danger);
    }
}

#[test]
fn victory_comes_when_the_only_stronghold_left_is_switched_off() {
    let content = accepted(&LARGE_MOD);
    let mut run = started(&content, 1);
    while strongholds::next_to_find(shipped(), run.campaign()).is_some()
        || !strongholds::targets(shipped(), run.campaign()).is_empty()
    {
        take_next_world(&mut run, &content);
    }
    run.send(&content, &Command::Wait { hours: 24 }).unwrap();
    assert_eq!(run.campaign().saga().fate, None);
    run.set_sources(Vec::new());
    run.send(shipped(), &Command::Wait { hours: 24 }).unwrap();
    assert_eq!(run.campaign().saga().fate, Some(CampaignEnding::Victory));
}

#[test]
fn an_event_that_loses_its_answer_or_itself_can_be_left() {
    let content = accepted(&LARGE_MOD);
    let mut run = Run::new(
        scenario(json!({"event": "m:barge"}))
            .start(&content)
            .unwrap(),
    );
    run.send(&content, &Command::Answer(1)).unwrap();
    let mut shortened = content.clone();
    shortened.saga.events.last_mut().unwrap().choices.pop();
    for content in [&shortened, shipped()] {
        let view = EncounterView::new(content, run.campaign(), None);
        assert!(view.choices.is_empty() && !view.title.is_empty() && !view.prose.is_empty());
        run.clone().send(content, &Command::MoveOn).unwrap();
    }
}

#[test]
fn a_world_that_is_known_stays_what_it_was_when_a_mod_adds_kinds_and_names() {
    let mut modded = accepted(&LARGE_MOD);
    modded.planet_names.heads.reverse();
    let mut run = started(shipped(), 1);
    (0..12).for_each(|_| take_next_world(&mut run, shipped()));
    let worlds = |run: &Run, content, chunks: &[Chunk]| {
        let sky = run.campaign().sky(content);
        Vec::from_iter(chunks.iter().filter_map(|&chunk| sky.planet(chunk)))
    };
    let found = run
        .campaign()
        .saga()
        .strongholds
        .iter()
        .map(|&(_, chunk)| chunk);
    let known = Vec::from_iter(run.campaign().held_chunks().chain(found));
    assert_eq!(
        worlds(&run, &modded, &known),
        worlds(&run, shipped(), &known)
    );
    let unknown = Vec::from_iter(Chunk { x: 40, y: 0 }.around(3));
    assert!(
        worlds(&run, &modded, &unknown)
            .iter()
            .any(|planet| planet.kind.id == "m:salt")
    );

    let mut old: Run = kernel::store::read("tests/fixtures/save-1.json".as_ref())
        .unwrap()
        .document;
    old.chart_known_worlds(shipped());
    let held = Vec::from_iter(old.campaign().held_chunks());
    assert_eq!(worlds(&old, &modded, &held), worlds(&old, shipped(), &held));
}

/// [`LARGE_MOD`], with a few numbers and flags changed in its own entries or, by patches, in the game's.
fn mutated(dice: &mut Dice) -> ContentSource {
    let is_played =
        |kind: &&kernel::content::Kind| !["styles", "glossary", "names"].contains(&kind.id);
    let kinds = Vec::from_iter(RULESET.kinds.iter().filter(is_played));
    let mut source = LARGE_MOD.clone();
    for _ in 0..dice.roll(4) {
        let kind = *dice.pick(&kinds).unwrap();
        let entries = [
            SourceEditor::entries(&BASE, kind),
            SourceEditor::entries(&LARGE_MOD, kind),
        ]
        .concat();
        let Some(mut entry) = dice.pick(&entries).cloned() else {
            continue;
        };
        let mut places = Vec::new();
        pointers(&entry.value, String::new(), &mut places);
        places.retain(|place| !entry.value.pointer(place).unwrap().is_string());
        let Some(place) = dice.pick(&places) else {
            continue;
        };
        let value = match entry.value.pointer(place).unwrap() {
            Value::Bool(flag) => Some(json!(!flag)),
            Value::Number(_) => Some(json!(
                dice.pick(&[0, 1, -1, 47, 100, 127, 255, 2000, 65535, -32768])
            )),
            _ => None,
        };
        form::put(&mut entry.value, place, value);
        if let Some(id) = entry
            .value
            .as_object_mut()
            .and_then(|fields| fields.shift_remove("id"))
        {
            entry.value["patch"] = id;
        }
        let (path, file) = match (kind.layout, source.files.get(kind.path)) {
            (Layout::List, own) => {
                let mut list = own.map_or(json!([]), |bytes| parse_value("", bytes).unwrap());
                list.as_array_mut().unwrap().push(entry.value);
                (entry.path, list)
            }
            (Layout::Folder, _) => (entry.path.replace(".json", "_patch.json"), entry.value),
            (Layout::Single, _) => (entry.path, entry.value),
        };
        source
            .files
            .insert(path, pretty_json(&file).into_bytes().into());
    }
    source
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 8, max_shrink_iters: 0, ..seeded() })]

    #[test]
    fn slow_with_an_accepted_mod_switched_on_and_off_the_bot_always_has_a_command_and_reaches_an_ending(seed in 0..1_i64 << 40) {
        let mut dice = Dice::new(seed, 0);
        let source = std::iter::repeat_with(|| mutated(&mut dice)).find(|source| errors(&[&BASE, source]).is_empty()).unwrap();
        let modded = accepted(&source);
        let (mut content, mut bot) = (&modded, Bot::default());
        let Some(mut run) = trial::start(content, seed, None, None).map(Run::new) else { return Ok(()) };
        for count in 0.. {
            prop_assert!(count < MAX_COMMANDS, "no ending by day {}", run.campaign().clock().day());
            // An event lasts two commands, so it would seldom be caught by chance.
            let odds = if run.campaign().saga().encounter.is_some() { 4 } else { 150 };
            if dice.roll(odds) == 1 {
                content = if content.sources.is_empty() { &modded } else { shipped() };
                run.set_sources(content.sources.clone());
                bot = Bot::default();
            }
            if run.campaign().saga().encounter.is_some() {
                let view = EncounterView::new(content, run.campaign(), None);
                let can_leave = check(content, run.campaign(), &Command::MoveOn).is_ok();
                let can_choose = view.choices.iter().any(|choice| choice.refusal.is_none());
 let has_one_way_out = if can_leave { view.choices.is_empty() } else { can_choose };
 prop_assert!(has_one_way_out);
            }
            let Some(command) = bot.next(content, run.campaign()) else { break };
            let sent = run.send(content, &command);
            prop_assert!(sent.is_ok(), "{command:?}: {sent:?}");
            if count % 200 == 0 {
                prop_assert_eq!(kernel::store::Document::validation_error(&run), None);
            }
        }
        prop_assert_eq!(kernel::store::Document::validation_error(&run), None);
    }
}
