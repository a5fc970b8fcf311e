//! The chronicle tells what happened, as threads and chapters.

use serde_json::{Value, json};
use starmarch_campaign::pipeline::Command;
use starmarch_campaign::state::PersonId;

use crate::game::Game;
use crate::story_support::{FIRST, assert_no_marker, crew, event, sequel};

fn recording(record: &str, brings: Value) -> Value {
    json!([{"label": "Go on", "outcome": {"text": "Never kept.", "record": record, "brings": brings}}])
}

fn passages(game: &Game) -> Vec<(String, String)> {
    let chapters = game.chronicle().chapters.into_iter();
    let passages = chapters.flat_map(|chapter| chapter.passages);
    passages
        .map(|passage| (passage.title.to_string(), passage.text.to_string()))
        .collect()
}

#[test]
fn a_record_names_its_cast_and_its_world_even_after_they_are_gone() {
    let choices = recording(
        "{name} met {friend} on {planet}, and {leader} saw.",
        json!([]),
    );
    let mut game = crew(1).with_events(&[event(
        "meeting",
        json!({"roles": [{"id": "friend"}], "choices": choices}),
    )]);
    game.call_at_port(0);
    game.run(Command::AnswerBy {
        choice: 0,
        person: PersonId::LEADER,
    });
    game.run(Command::MoveOn);
    game.befall(FIRST, json!(["dies"]));
    let [leader, friend] = [PersonId::LEADER, FIRST].map(|id| game.short_name(id));
    let told = format!(
        "{leader} met {friend} on {}, and {leader} saw.",
        game.planets()[0].name
    );
    assert_eq!(passages(&game).pop(), Some(("meeting".into(), told)));
    let people = game.chronicle().people;
    assert_eq!([people[0].is_gone, people[1].is_gone], [false, true]);
    assert!(people[1].summary.to_string().ends_with("dead"));
}

#[test]
fn the_steps_of_a_story_are_one_passage_whatever_came_between() {
    let later = json!([{"sequel": {"event": "end", "after": 6}}]);
    let mut game = crew(0).with_events(&[
        event("start", json!({"choices": recording("It began.", later)})),
        event("aside", json!({})),
        sequel("end", json!({"choices": recording("It ended.", json!([]))})),
    ]);
    for expected in ["start", "aside", "end"] {
        assert_eq!(game.call_at_port(3), Some(expected));
        game.settle(0);
    }
    let told = [("start", "It began. It ended."), ("aside", "It is done.")];
    assert!(
        passages(&game).ends_with(&told.map(|(title, text)| (title.into(), text.into()))),
        "{:?}",
        passages(&game)
    );
}

#[test]
fn a_run_of_plain_entries_is_one_passage_until_someone_joins() {
    let mut game = crew(0);
    let annals = json!([[1, {"conquered": "A"}], [1, {"conquered": "B"}], [1, {"joined": 0}], [2, {"conquered": "C"}]]);
    game.edit(|campaign| campaign["saga"]["annals"] = annals);
    let joined = format!("{} came aboard.", game.leader().name());
    let told = Vec::from_iter(passages(&game).into_iter().map(|(_, text)| text));
    assert!(
        told.ends_with(&[
            "You took A. You took B.".into(),
            joined,
            "You took C.".into()
        ]),
        "{told:?}"
    );
}

#[test]
fn each_stronghold_that_falls_ends_a_chapter() {
    let mut game = crew(0);
    assert_eq!(game.chronicle().chapters.len(), 1);
    game.take_the_seat();
    let chapters = game.chronicle().chapters;
    assert_eq!(chapters.len(), game.content.saga.strongholds.len());
    for chapter in chapters {
        assert!(
            chapter
                .passages
                .last()
                .unwrap()
                .text
                .to_string()
                .contains("You brought down")
        );
    }
    assert_no_marker(&game.chronicle_text());
}

#[test]
fn an_event_that_a_mod_has_since_given_a_role_shows_no_marker() {
    let mut game = crew(1).with_events(&[event("meeting", json!({}))]);
    game.call_at_port(0);
    let choices = recording("{name} met {friend}.", json!([]));
    let fields = json!({"name": "With {friend}", "blurb": "{friend} waves.", "roles": [{"id": "friend"}], "choices": choices});
    let mut game = game.with_events(&[event("meeting", fields)]);
    assert_no_marker(&game.scene_text());
    game.settle(0);
    assert!(game.chronicle_text().contains("met one of the company."));
    assert_no_marker(&game.chronicle_text());
}
