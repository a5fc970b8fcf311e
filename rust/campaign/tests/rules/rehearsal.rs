//! Trying a story: its sequels follow at once, by the branches that the writer chooses.

use serde_json::{Value, json};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::Absence;

use crate::game::{Game, content_with};
use crate::mods::scenario;
use crate::shipped;
use crate::story_support::{FIRST, choice, crew, event, merged, parsed, sequel};

/// Starts in the first of `events`, or in a shipped event if `fields` name one.
fn started(events: &[Value], fields: Value) -> Game {
    let content = content_with(|content| {
        content.saga.events = [parsed(events), shipped().saga.events.clone()].concat();
    });
    let first = json!({"event": content.saga.events[0].id});
    let campaign = scenario(merged(first, fields)).start(content).unwrap();
    Game { content, campaign }
}

fn story() -> Vec<Value> {
    let later = json!([{"sequel": {"event": "later", "after": 200}}, {"flag": "met"}]);
    let waits = json!([{"waits": {"event": "there", "within": 90, "lapse": "missed"}}]);
    vec![
        event(
            "start",
            json!({"roles": [{"id": "mate"}], "choices": [choice(later), choice(waits)]}),
        ),
        sequel(
            "later",
            json!({"roles": [{"id": "mate"}], "when": [{"day": 30}]}),
        ),
        sequel("there", json!({})),
        sequel("missed", json!({})),
        event(
            "remembered",
            json!({"when": [{"flag": "met"}], "unless": [{"flag": "barred"}]}),
        ),
    ]
}

#[test]
fn sequels_and_unlocked_events_follow_at_once_with_the_same_cast() {
    let mut game = started(&story(), json!({"rehearsal": {}}));
    let mate = game.in_role("mate");
    assert_eq!(game.settle(0), Some("later"));
    assert_eq!(game.in_role("mate"), mate);
    assert_eq!(game.settle(0), Some("remembered"));
    assert_eq!(game.settle(0), None, "the origin's thread is another story");
}

#[test]
fn flags_still_decide_and_without_a_rehearsal_nothing_is_hurried() {
    let mut game = started(&story(), json!({"rehearsal": {}, "flags": ["barred"]}));
    assert_eq!(game.settle(0), Some("later"));
    assert_eq!(game.settle(0), None);
    assert_eq!(started(&story(), json!({})).settle(0), None);
}

#[test]
fn the_writer_says_whether_a_deadline_is_met() {
    for (is_late, next) in [(false, "there"), (true, "missed")] {
        let mut game = started(&story(), json!({"rehearsal": {"is_late": is_late}}));
        assert_eq!(game.settle(1), Some(next));
        assert_eq!(game.settle(0), None);
    }
}

#[test]
fn the_writer_says_how_tests_go_and_can_follow_a_captive_to_the_end() {
    for seed in 0..4 {
        let tea = |passes: bool| {
            let rehearsal = json!({"passes_tests": passes, "is_late": true});
            started(
                &[],
                json!({"event": "want_aunt_3", "seed": seed, "rehearsal": rehearsal}),
            )
        };
        assert_eq!(tea(true).settle(0), None);
        let mut game = tea(false);
        let subject = game.in_role("subject");
        assert_eq!(game.settle(0), Some("want_aunt_cellar_lapse"));
        game.settle(0);
        assert_eq!(game.absence(subject), Some(Absence::Dead));
    }
}

/// The bot's campaigns never come to these two, so they are played here by the ordinary rules.
#[test]
fn the_two_rarest_shipped_events_happen_to_one_who_takes_the_way_there() {
    let with_only = |ids: &[&str]| {
        let events = shipped()
            .saga
            .events
            .iter()
            .filter(|event| ids.contains(&event.id.as_str()));
        crew(1).changed(|content| content.saga.events = events.cloned().collect())
    };
    let outcome_of = |id: &str, choice: usize, is_success| {
        let event = shipped()
            .saga
            .events
            .iter()
            .find(|event| event.id.as_str() == id)
            .unwrap();
        let outcome = event.choices[choice].outcome_for(is_success);
        json!(Vec::from_iter(
            outcome.consequences().map(|(_, brought)| brought)
        ))
    };
    let mut game = with_only(&["port_bailiff"]);
    game.befall(FIRST, outcome_of("collector_calls", 1, true));
    assert_eq!(game.call_at_port(4), Some("port_bailiff"));

    let mut game = with_only(&["want_aunt_cellar", "want_aunt_cellar_lapse"]);
    game.befall(FIRST, outcome_of("want_aunt_3", 0, false));
    game.run(Command::Wait { hours: 24 });
    game.run(Command::Wait { hours: 24 });
    assert_eq!(game.call_at_port(8), Some("want_aunt_cellar_lapse"));
}
