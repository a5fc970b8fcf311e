//! Saves and mods from before the stories open whole.

use std::path::Path;

use kernel::content::open_source;
use kernel::store::Document;
use serde_json::{Value, json};
use starmarch_campaign::battle::BattleCommand;
use starmarch_campaign::content::Content;
use starmarch_campaign::person::perks;
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::save::Run;
use starmarch_campaign::state::PersonId;

use crate::battle_support::auto;
use crate::game::Game;
use crate::mods::{BASE, scenario};
use crate::shipped;
use crate::story_support::{assert_no_marker, choice, event, merged};

/// Opens the fixture of format 4, as if it had been written with this change.
fn opened(change: impl FnOnce(&mut Value)) -> Game {
    let file = std::fs::read("tests/fixtures/save-4.json").unwrap();
    let mut stored = serde_json::from_slice::<Value>(&file).unwrap()["data"].take();
    change(&mut stored["campaign"]);
    Run::MIGRATIONS[3..]
        .iter()
        .for_each(|migrate| migrate(&mut stored));
    let run: Run = serde_json::from_value(stored).unwrap();
    assert_eq!(run.validation_error(), None);
    Game {
        content: shipped(),
        campaign: run.campaign().clone(),
    }
}

fn inside(event: &str, answer: Value) -> Game {
    opened(|campaign| {
        (campaign["battle"], campaign["landing"]) = (Value::Null, Value::Null);
        campaign["saga"]["encounter"] = json!({"event": event, "answer": answer});
    })
}

/// The events that a save of format 4 can name: those that are drawn in the sky, and one that is cut.
fn old_events() -> impl Iterator<Item = &'static str> {
    let events = shipped().saga.events.iter();
    let in_the_sky = events.filter(|event| json!(event.at) == json!(["sky"]));
    in_the_sky
        .map(|event| event.id.as_str())
        .chain(["rats_in_the_meal"])
}

#[test]
fn a_battle_that_was_under_way_is_fought_to_its_end() {
    let mut game = opened(|_| {});
    game.fight_to_end(auto);
    game.battle_command(BattleCommand::Leave);
    assert!(game.campaign.battle().is_none());
    assert_no_marker(&game.chronicle_text());
}

#[test]
fn everyone_is_owed_the_perks_that_their_ranks_and_breakthroughs_had_earned() {
    let skill = |progress, lifts| json!({"progress": progress, "lifts": lifts, "practised": 0, "last_trained_hour": null, "last_breakthrough_day": null});
    let game = opened(|campaign| {
        campaign["company"]["people"][0]["skills"] =
            json!({"stealth": skill(50_000, 1), "arcana": skill(1, 0)});
    });
    let rank = game
        .leader()
        .skills
        .values()
        .map(|skill| skill.rank())
        .max()
        .unwrap() as usize;
    assert!(rank >= 2);
    // Each rank but the first earns one, and so does the breakthrough.
    assert_eq!(
        json!(game.leader().perk_choices),
        json!(vec!["stealth"; rank])
    );
    assert_eq!(
        perks::offer(shipped(), &game.campaign, PersonId::LEADER).len(),
        3
    );
}

#[test]
fn slow_an_event_that_was_under_way_shows_no_marker_and_can_be_left() {
    for id in old_events() {
        for answer in [
            Value::Null,
            json!({"choice": 1, "is_success": false, "by": 1}),
        ] {
            let mut game = inside(id, answer);
            assert_no_marker(&game.scene_text());
            let mut choices = game.scene().choices.into_iter();
            if let Some(open) = choices.find(|choice| choice.refusal.is_none()) {
                game.run(open.command);
                assert_no_marker(&game.scene_text());
            }
            game.run(Command::MoveOn);
            assert_no_marker(&game.chronicle_text());
        }
    }
}

#[test]
fn the_leader_can_act_in_an_event_that_was_under_way() {
    let choices = [merged(choice(json!([])), json!({"by": "leader"}))];
    let game = inside("old", Value::Null).with_events(&[event("old", json!({"choices": choices}))]);
    assert_eq!(game.scene().choices[0].refusal, None);
}

#[test]
fn the_chronicle_tells_old_events_that_have_since_been_cut_or_given_roles() {
    let met = old_events().flat_map(|event| {
        (0..10).map(move |way| json!([1, {"met": {"event": event, "choice": way / 2, "is_success": way % 2 == 0, "by": "Old Tam"}}]))
    });
    let text = opened(|campaign| campaign["saga"]["annals"] = met.collect()).chronicle_text();
    assert!(text.contains("Old Tam") && text.contains("one of the company"));
    assert_no_marker(&text);
}

#[test]
fn the_event_of_a_first_format_mod_is_played_and_remembered() {
    let old = open_source(Path::new("tests/fixtures/mod-1.zip")).unwrap();
    let content: &Content = Box::leak(Content::from_sources(&[&BASE, &old]).0.into());
    let staged = scenario(json!({"event": "salt_road:salt_barge", "ore": 500}));
    let game = Game {
        content,
        campaign: staged.start(content).unwrap(),
    };
    let choices = game.scene().choices;
    assert!(!choices.is_empty());
    for choice in choices {
        let mut game = game.clone();
        game.run(choice.command);
        let outcome = game.scene().outcome.to_string();
        assert_no_marker(&game.scene_text());
        game.run(Command::MoveOn);
        assert!(!outcome.is_empty() && game.chronicle_text().contains(&outcome));
    }
}
