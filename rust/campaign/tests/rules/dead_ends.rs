//! The warnings about stories that pass the content check, and still can't go as written.

use serde_json::{Value, json};
use starmarch_campaign::content::Content;
use starmarch_campaign::story_graph::dead_ends;

use crate::shipped;
use crate::story_support::{befalling, choice, event, merged, parsed, sequel};

/// Each of `expected` is an event's id and a pointer, and a part of the warning there.
#[track_caller]
fn assert_warnings(events: &[Value], expected: &[(&str, &str)]) {
    let mut content = Content::default();
    content.saga.events = parsed(events);
    let found = dead_ends::find(&content).into_iter();
    let found =
        Vec::from_iter(found.map(|end| (format!("{}{}", end.event, end.pointer), end.problem)));
    for (place, words) in expected {
        let is_it = |(other, problem): &(String, String)| other == place && problem.contains(words);
        assert!(found.iter().any(is_it), "{place}: {words}\n{found:#?}");
    }
    assert_eq!(found.len(), expected.len(), "{found:#?}");
}

fn bringing(id: &str, brings: Value) -> Value {
    event(id, json!({"choices": [choice(brings)]}))
}

fn leading_to(id: &str, after: u16) -> Value {
    json!({"sequel": {"event": id, "after": after}})
}

#[test]
fn an_event_that_nothing_can_reach_is_named_and_so_is_what_follows_it() {
    let needs = |flag: &str, sets: &str| json!({"when": [{"flag": flag}], "choices": [choice(json!([{"flag": sets}]))]});
    assert_warnings(
        &[
            sequel(
                "orphan",
                json!({"choices": [choice(json!([leading_to("child", 1)]))]}),
            ),
            sequel("child", json!({})),
            event("hen", needs("egg", "hen")),
            event("egg", needs("hen", "egg")),
            bringing("first", json!([{"flag": "met"}])),
            event("second", json!({"when": [{"flag": "met"}]})),
        ],
        &[
            ("orphan", "nothing that can happen leads to it"),
            ("child", "nothing that can happen leads to it"),
            ("hen", "requires the flag `egg`"),
            ("egg", "requires the flag `hen`"),
        ],
    );
}

#[test]
fn conditions_that_can_not_hold_are_named() {
    let late = merged(choice(json!([])), json!({"when": [{"day": 9}]}));
    assert_warnings(
        &[
            event(
                "window",
                json!({"when": [{"day": 3}], "unless": [{"day": 5}]}),
            ),
            event(
                "shut",
                json!({"when": [{"day": 5}], "unless": [{"day": 3}]}),
            ),
            event("both", json!({"when": [{"origin": "a"}, {"origin": "b"}]})),
            event("in_port", json!({"when": [{"battle": "victory"}]})),
            event(
                "after",
                json!({"at": ["battle"], "when": [{"battle": "victory"}]}),
            ),
            event("never", json!({"at": []})),
            event("fallen", json!({"roles": [{"id": "mate", "is": ["fell"]}]})),
            event(
                "early",
                json!({"unless": [{"day": 5}], "choices": [choice(json!([])), late]}),
            ),
        ],
        &[
            ("shut", "it also forbids"),
            ("both", "only one can be true"),
            ("in_port", "known only at `battle`"),
            ("never", "no moment"),
            ("fallen", "must have just fallen"),
            ("early/choices/1", "can never be made"),
        ],
    );
}

#[test]
fn an_event_whose_open_choice_the_leader_alone_can_not_make_can_be_locked() {
    let by_the_leader = merged(choice(json!(["dies"])), json!({"by": "leader"}));
    assert_warnings(
        &[
            bringing("alone", json!(["leaves"])),
            event(
                "with_a_mate",
                json!({"roles": [{"id": "mate"}], "choices": [choice(json!(["leaves"]))]}),
            ),
            event(
                "martyr",
                json!({"choices": [choice(json!([])), by_the_leader]}),
            ),
        ],
        &[
            ("alone/choices", "can all be locked"),
            ("martyr/choices/1", "it is the leader's"),
        ],
    );
}

#[test]
fn an_outcome_that_rules_out_its_own_sequel_is_named() {
    let choices = [
        befalling("mate", json!(["dies", leading_to("talk", 9)])),
        befalling("mate", json!(["dies", leading_to("wake", 9)])),
        choice(json!([leading_to("wake", 0)])),
        choice(json!([leading_to("talk", 0), {"flag": "done"}])),
        choice(json!([leading_to("talk", 0)])),
    ];
    assert_warnings(
        &[
            event(
                "start",
                json!({"roles": [{"id": "mate"}], "choices": choices}),
            ),
            sequel(
                "talk",
                json!({"roles": [{"id": "mate"}], "unless": [{"flag": "done"}]}),
            ),
            sequel("wake", json!({"roles": [{"id": "mate", "who": "dead"}]})),
        ],
        &[
            (
                "start/choices/0/outcome",
                "wants `mate` to be a companion, who is dead",
            ),
            (
                "start/choices/2/outcome",
                "wants `mate` to be dead, who is a companion",
            ),
            ("start/choices/3/outcome", "forbids the flag `done`"),
        ],
    );
}

#[test]
fn a_loop_with_no_way_out_is_named() {
    let again = |id| choice(json!([leading_to(id, 9)]));
    assert_warnings(
        &[
            event("wheel", json!({"choices": [again("wheel")]})),
            event(
                "door",
                json!({"choices": [again("door"), choice(json!([]))]}),
            ),
        ],
        &[("wheel", "can never end")],
    );
}

fn prison(choices: Value, more: &[Value]) -> Vec<Value> {
    let captured = json!([{"captured": {"event": "gaol", "within": 9, "lapse": "gallows"}}]);
    let story = [
        event(
            "arrest",
            json!({"roles": [{"id": "mate"}], "choices": [befalling("mate", captured)]}),
        ),
        about_the_captive("gaol", choices),
        about_the_captive("gallows", json!([befalling("mate", json!(["dies"]))])),
    ];
    [&story, more].concat()
}

fn about_the_captive(id: &str, choices: Value) -> Value {
    sequel(
        id,
        json!({"roles": [{"id": "mate", "who": "captive"}], "choices": choices}),
    )
}

#[test]
fn a_prison_must_resolve_its_captive_on_every_branch() {
    let free = befalling("mate", json!(["freed"]));
    let trial = [about_the_captive("trial", json!([free]))];
    let gaol_with = |other: Value, more: &[Value]| prison(json!([free, other]), more);
    assert_warnings(&prison(json!([free]), &[]), &[]);
    assert_warnings(
        &gaol_with(choice(json!([leading_to("trial", 5)])), &trial),
        &[],
    );
    assert_warnings(
        &gaol_with(merged(choice(json!(["freed"])), json!({"by": "mate"})), &[]),
        &[],
    );

    // Whoever steps forward is not the captive.
    let never = [("arrest/choices/0/outcome", "“gaol” never resolves")];
    assert_warnings(&prison(json!([choice(json!(["freed"]))]), &[]), &never);
    let stranded = [("gaol/choices/1/outcome", "held for ever")];
    assert_warnings(&gaol_with(choice(json!([])), &[]), &stranded);
    let again = json!([{"captured": {"event": "gaol", "within": 9, "lapse": "gallows"}}]);
    assert_warnings(&gaol_with(befalling("mate", again), &[]), &stranded);
    let moved = choice(json!([{"waits": {"event": "trial", "within": 9}}]));
    assert_warnings(
        &gaol_with(moved, &trial),
        &[("gaol/choices/1/outcome", "if the ship is late")],
    );
}

#[test]
fn a_flag_that_nothing_reads_is_named_where_it_is_set() {
    assert_warnings(
        &[
            bringing("first", json!([{"flag": "read"}, {"flag": "unread"}])),
            event("second", json!({"unless": [{"flag": "read"}]})),
        ],
        &[("first/choices/0/outcome", "`unread`, which nothing reads")],
    );
}

#[test]
fn the_shipped_stories_have_no_dead_end() {
    let found = dead_ends::find(shipped());
    let found = Vec::from_iter(found.iter().map(ToString::to_string));
    assert!(found.is_empty(), "{}", found.join(" | "));
}

#[test]
fn the_way_to_a_rare_event_says_why_it_is_rare() {
    let way = |id: &str| dead_ends::way_to(shipped(), &id.into());
    assert_eq!(
        way("port_bailiff"),
        ["1. In “The Sum Outstanding”, at danger 3 or more, choose “Sign for it, and pay later”"]
    );
    let lapse = way("want_aunt_cellar_lapse");
    assert!(lapse[0].starts_with("1. The want"), "{lapse:#?}");
    assert!(
        lapse[lapse.len() - 1].ends_with("fail its test, then stay away for 55 hours"),
        "{lapse:#?}"
    );
}
