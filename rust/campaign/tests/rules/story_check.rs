//! What the content check says of mistakes in stories, perks, ties and rewards.

use kernel::content::pretty_json;
use serde_json::{Value, json};

use crate::mods::{BASE, EXAMPLE, errors};
use crate::story_support::{befalling, choice, definition, event, merged, sequel};

/// Checks a mod whose file `path` has these entries. Each must get its one message, or none.
#[track_caller]
fn assert_messages(path: &str, cases: &[(Value, Option<&str>)]) {
    let mut source = EXAMPLE.clone();
    let file = pretty_json(&Value::from_iter(
        cases.iter().map(|(entry, _)| entry.clone()),
    ));
    source.files.insert(path.into(), file.into_bytes().into());
    let errors = errors(&[&BASE, &source]);
    let expected = Vec::from_iter(
        cases
            .iter()
            .filter_map(|(entry, message)| Some((entry["id"].as_str()?, (*message)?))),
    );
    for (id, message) in &expected {
        let is_it = |error: &String| [path, id, message].iter().all(|part| error.contains(part));
        assert!(errors.iter().any(is_it), "{id}: {message}\n{errors:#?}");
    }
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
}

fn with_choices(id: &str, choices: Value) -> Value {
    event(id, json!({"roles": [{"id": "mate"}], "choices": choices}))
}

fn plain(fields: Value) -> Value {
    merged(choice(json!([])), fields)
}

#[test]
fn a_mistake_in_an_events_roles_or_texts_is_named() {
    let roles =
        |ids: &[&str]| json!({"roles": Vec::from_iter(ids.iter().map(|id| json!({"id": id})))});
    assert_messages(
        "saga/events.json",
        &[
            (
                event(
                    "sound",
                    json!({"blurb": "{leader}, {mate}, {planet}.", "roles": [{"id": "mate"}]}),
                ),
                None,
            ),
            (
                event("crowded", roles(&["a", "b", "c", "d"])),
                Some("has more than 3 roles"),
            ),
            (
                event("twins", roles(&["a", "a"])),
                Some("has the role `a`, whose id is taken"),
            ),
            (
                event("reserved", roles(&["planet"])),
                Some("has the role `planet`, whose id is taken"),
            ),
            (
                event("early", json!({"blurb": "{name} waits."})),
                Some("has the marker `name`, but can use only leader, planet"),
            ),
            (
                event("titled", json!({"name": "For {mate}"})),
                Some("has the marker `mate`"),
            ),
            (
                with_choices("label", json!([plain(json!({"label": "Ask {maet}"}))])),
                Some("has the marker `maet`"),
            ),
            (
                with_choices(
                    "record",
                    json!([plain(
                        json!({"outcome": {"text": "So.", "record": "{who} did."}})
                    )]),
                ),
                Some("has the marker `who`"),
            ),
            (
                with_choices("actor", json!([plain(json!({"by": "cook"}))])),
                Some("names the role `cook`, but has only leader, mate"),
            ),
            (
                with_choices("victim", json!([befalling("bosun", json!([{"harm": 1}]))])),
                Some("names the role `bosun`"),
            ),
            (
                event(
                    "forward",
                    json!({"roles": [{"id": "a", "is": [{"bond": "b"}]}, {"id": "b"}]}),
                ),
                Some("names the role `b`"),
            ),
            (
                event("flagged", json!({"when": [{"flag": "never_set"}]})),
                Some("which nothing sets"),
            ),
        ],
    );
}

#[test]
fn an_event_that_could_trap_or_rob_the_player_is_named() {
    let (open, dies) = (choice(json!([])), befalling("mate", json!(["dies"])));
    let then = |next, after| json!([choice(json!([{"sequel": {"event": next, "after": after}}]))]);
    let prison = |lapse: Option<&str>| {
        befalling(
            "mate",
            json!([{"captured": {"event": "warned", "within": 9, "lapse": lapse}}]),
        )
    };
    assert_messages(
        "saga/events.json",
        &[
            (
                with_choices("many", json!(vec![&open; 5])),
                Some("has more than 4 choices"),
            ),
            (
                with_choices("shut", json!([plain(json!({"needs": {"ore": 1}}))])),
                Some("needs a choice that is always open"),
            ),
            (
                with_choices(
                    "untested",
                    json!([plain(json!({"failure": {"text": "No."}}))]),
                ),
                Some("has a `test` without a `failure`, or the reverse"),
            ),
            (
                with_choices("doomed", json!([dies])),
                Some("can take someone from the company, and has no open choice that doesn't"),
            ),
            (
                with_choices("warned", json!([open, dies, prison(Some("overdue"))])),
                None,
            ),
            (
                sequel(
                    "overdue",
                    json!({"roles": [{"id": "mate"}], "choices": [dies]}),
                ),
                None,
            ),
            (
                with_choices("oubliette", json!([open, prison(None)])),
                Some("takes someone to a prison that has no `lapse`"),
            ),
            (
                with_choices("dangling", then("nowhere", 1)),
                Some("refers to `nowhere`"),
            ),
            (with_choices("daily", then("daily", 24)), None),
            (
                with_choices("ping", then("pong", 0)),
                Some("follow each other directly for ever"),
            ),
            (with_choices("pong", then("ping", 0)), None),
        ],
    );
}

#[test]
fn a_perk_that_could_do_nothing_is_named() {
    let perk = |id, fields| {
        let reaction = json!({"text": "It takes {amount}.", "on": "hit", "whom": "other", "does": [{"harm": {"amount": 1}}]});
        definition(
            id,
            json!({"skill": "stealth", "reactions": [merged(reaction, fields)]}),
        )
    };
    assert_messages(
        "people/perks.json",
        &[
            (perk("sound", json!({})), None),
            (
                definition("idle", json!({"skill": "stealth"})),
                Some("has no effects or reactions"),
            ),
            (
                perk("lonely", json!({"on": "defend"})),
                Some("speaks of the other party, but its trigger has none"),
            ),
            (
                perk("hollow", json!({"does": []})),
                Some("has a reaction that does nothing"),
            ),
            (
                perk("wordy", json!({"text": "{damage}"})),
                Some("has the marker `damage`"),
            ),
        ],
    );
}

#[test]
fn a_reward_can_not_bring_what_only_an_event_can() {
    let reward = |id, brings| definition(id, json!({"emblem": "purse", "brings": [brings]}));
    let message = Some("which only a story event can");
    assert_messages(
        "battle/rewards.json",
        &[
            (reward("lesson", "perk"), None),
            (reward("curse", "dies"), message),
            (reward("key", "freed"), message),
        ],
    );
}

#[test]
fn an_ending_needs_facts_and_knows_only_the_leaders_name() {
    let ending = |id, blurb, when: Value| {
        definition(
            id,
            json!({"emblem": "ui/victory", "blurb": blurb, "when": when}),
        )
    };
    assert_messages(
        "saga/endings.json",
        &[
            (ending("sound", "{name} won.", json!([{"day": 9}])), None),
            (
                ending("always", "So.", json!([])),
                Some("has no `when`, so it would never be shown"),
            ),
            (
                ending("wordy", "{leader} won.", json!([{"day": 9}])),
                Some("has the marker `leader`"),
            ),
        ],
    );
}

#[test]
fn a_ties_texts_have_only_their_own_markers() {
    let tie = |id, formed, weakness| {
        let weakness = json!({"text": weakness, "on": "friend_falls", "whom": "bearer", "does": [{"harm": {"amount": 1}}]});
        let forms = json!({"on": "rescue", "chance": 1, "text": formed});
        definition(
            id,
            json!({"joint_move": crate::shipped().people.ties[0].joint_move, "weakness": weakness, "forms": forms}),
        )
    };
    assert_messages(
        "people/ties.json",
        &[
            (tie("sound", "{name}, {other}.", "{amount}."), None),
            (
                tie("formed", "{friend}.", "So."),
                Some("has the marker `friend`"),
            ),
            (tie("weak", "So.", "{name}."), Some("has the marker `name`")),
        ],
    );
}
