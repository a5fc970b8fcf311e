//! The writer's graph: what it shows of a mod's stories, and what each edit writes.

use std::sync::Arc;

use kernel::content::{ContentSource, form, id_from_name, parse_value, pretty_json};
use serde_json::{Value, json};
use starmarch_campaign::content::Content;
use starmarch_campaign::ruleset::RULESET;
use starmarch_campaign::story_graph::{
    Change, Edit, Input, MAX_CARDS, NodeId, Offer, Severity, Story, StoryGraph, WrittenEvent,
};

use crate::mods::{BASE, EXAMPLE};
use crate::story_support::{choice, event, merged, parsed, sequel};

const FILE: &str = "saga/events.json";
const OUTCOME: &str = "/choices/0/outcome";

/// A mod's events, and their graph.
struct Desk {
    events: Vec<Value>,
    graph: StoryGraph,
}

impl Desk {
    fn new(events: Vec<Value>) -> Self {
        let mut source = EXAMPLE.clone();
        source
            .files
            .insert(FILE.into(), pretty_json(&json!(events)).into_bytes().into());
        let written = |source: &ContentSource| {
            let events: Vec<Value> = parsed(parse_value(FILE, &source.files[FILE]).unwrap());
            let is_own = !source.is_base();
            events.into_iter().map(move |value| WrittenEvent {
                id: parsed(&value["id"]),
                value,
                is_own,
            })
        };
        let errors = RULESET.check(&[&BASE, &source]).errors().into_iter();
        let errors = errors
            .filter(|error| error.file.ends_with(FILE))
            .map(|error| {
                let field = error.field.unwrap();
                let (id, field) = field.split_once('.').unwrap_or((&field, ""));
                (id.to_owned(), field.to_owned(), error.problem.to_string())
            });
        let content = Arc::new(Content::from_sources(&[&BASE, &source]).0);
        let all = written(&source).chain(written(&BASE)).collect();
        Self {
            graph: StoryGraph::new(content, "salt_road", all, errors),
            events,
        }
    }

    fn after(&self, edit: impl serde::Serialize) -> Vec<Value> {
        let mut events = self.events.clone();
        for change in self.graph.changes(&parsed(edit)).unwrap() {
            match change {
                Change::Add { name, value } => {
                    events.push(merged(json!({"id": id_from_name(&name)}), value))
                }
                Change::Remove { id } => events.retain(|event| event["id"] != id),
                Change::Put { id, fields } => {
                    let event = events.iter_mut().find(|event| event["id"] == id).unwrap();
                    for (pointer, value) in fields {
                        form::put(
                            event,
                            &pointer,
                            Some(value).filter(|value| !value.is_null()),
                        )
                        .unwrap();
                    }
                }
            }
        }
        events
    }

    fn then(&self, edit: Value) -> Self {
        Self::new(self.after(edit))
    }

    fn story(&self) -> Story {
        self.graph.story(&[parsed(&self.events[0]["id"])], true)
    }

    fn findings(&self, severity: Severity) -> Vec<String> {
        let findings = self
            .story()
            .findings
            .into_iter()
            .filter(|finding| finding.severity == severity);
        findings
            .map(|finding| {
                format!(
                    "{}{}",
                    json!(finding.node).as_str().unwrap(),
                    finding.pointer
                )
            })
            .collect()
    }

    fn refusal(&self, edit: Value) -> String {
        self.graph.changes(&parsed(edit)).unwrap_err()
    }
}

fn port(event: &str, pointer: &str) -> Value {
    json!(NodeId::event(event).port(pointer))
}

fn flag(name: &str) -> Value {
    json!(NodeId::flag(name).port(""))
}

fn add(name: &str, from: Value, kind: &str) -> Value {
    json!({"add_event": {"name": name, "from": from, "kind": kind}})
}

#[test]
fn a_card_names_the_mods_own_entries() {
    let brings = json!([{"fight": ["salt_runner", "levy"]}]);
    let desk = Desk::new(vec![event("toll", json!({"choices": [choice(brings)]}))]);
    assert!(
        json!(desk.story().cards)
            .to_string()
            .contains("Salt Runner, Levy")
    );
}

#[test]
fn a_sketch_made_from_nothing_can_be_played_and_lists_what_is_unwritten() {
    let desk = Desk::new(vec![])
        .then(add("The Toll", Value::Null, "directly"))
        .then(add("Paid", port("the_toll", OUTCOME), "later"));
    assert_eq!(desk.findings(Severity::Error), [""; 0]);
    assert_eq!(
        desk.findings(Severity::Unwritten),
        ["events/paid/blurb", "events/the_toll/blurb"]
    );
    assert_eq!(desk.events[1]["occurs"], "when_scheduled");
    assert!(
        desk.refusal(add("Paid", Value::Null, "later"))
            .contains("already")
    );
    assert!(
        desk.refusal(add("?", Value::Null, "later"))
            .contains("a letter or a digit")
    );
}

#[test]
fn a_new_prison_casts_its_captive_and_says_what_it_lacks() {
    let arrest = event(
        "arrest",
        json!({"choices": [choice(json!([])), choice(json!([]))]}),
    );
    let desk = Desk::new(vec![arrest]).then(add("Gaol", port("arrest", OUTCOME), "in_a_prison"));
    assert_eq!(
        desk.findings(Severity::Error),
        ["events/arrest/choices/0/outcome"]
    );
    let lapse = port("arrest", &format!("{OUTCOME}/brings/0/captured/lapse"));
    let desk = desk.then(add("Gallows", lapse, "directly"));
    for event in &desk.events[1..] {
        assert_eq!(
            event["roles"],
            json!([{"id": "volunteer", "who": "captive"}])
        );
    }
    assert_eq!(
        (
            desk.findings(Severity::Error).len(),
            desk.findings(Severity::Warning).len()
        ),
        (0, 2)
    );
}

#[test]
fn flags_join_a_story_and_cutting_a_link_leaves_the_file_as_it_was() {
    let plain = json!({"choices": [{"label": "Go", "outcome": {"text": "Gone."}}]});
    let apart = Desk::new(vec![event("first", plain.clone()), event("second", plain)]);
    let sets = json!({"from": port("first", OUTCOME), "to": flag("met")});
    let set = apart.then(json!({"link": sets}));
    assert_eq!(
        set.findings(Severity::Warning),
        ["events/first/choices/0/outcome"]
    );
    assert_eq!(set.after(json!({"cut": sets})), apart.events);

    let joined = set.then(json!({"link": {"from": flag("met"), "to": port("second", "")}}));
    assert_eq!(
        (joined.story().cards.len(), joined.story().findings.len()),
        (3, 0)
    );
    assert_eq!(
        joined.after(json!({"delete": {"nodes": ["flag/met"]}})),
        apart.events
    );
    assert_eq!(joined.graph.story(&["first".into()], false).cards.len(), 2);
    let unset = joined
        .then(json!({"cut": sets}))
        .graph
        .story(&["second".into()], true);
    assert_eq!(unset.findings[0].pointer, "/when/0");
    assert_eq!(
        unset.cards[1].rows[2].findings[0].message,
        "Nothing sets it"
    );
}

#[test]
fn deleting_an_event_cuts_every_link_to_it_and_nothing_else() {
    let to = |id| json!({"sequel": {"event": id, "after": 1}});
    // The links are at 2 and 10, which are in the wrong order as text.
    let mut left = vec![json!({"ore": 1}); 9];
    left.push(to("kept"));
    let mut brings = left.clone();
    brings.insert(2, to("gone"));
    brings.insert(10, to("gone"));
    let start = event("start", json!({"choices": [choice(json!(brings))]}));
    let desk = Desk::new(vec![
        start,
        sequel("gone", json!({})),
        sequel("kept", json!({})),
    ]);
    let events = desk.after(json!({"delete": {"nodes": ["events/gone"]}}));
    assert_eq!(
        (events.len(), &events[0]["choices"][0]["outcome"]["brings"]),
        (2, &json!(left))
    );
    assert!(
        desk.refusal(json!({"delete": {"nodes": ["events/port_bailiff"]}}))
            .contains("the game's own")
    );
}

#[test]
fn a_link_back_to_the_start_is_delayed_so_that_it_is_no_error() {
    let desk = Desk::new(vec![])
        .then(add("Start", Value::Null, "directly"))
        .then(add("Next", port("start", OUTCOME), "directly"))
        .then(json!({"link": {"from": port("next", OUTCOME), "to": port("start", "")}}));
    assert_eq!(
        (desk.findings(Severity::Error), desk.events[0].get("occurs")),
        (vec![], None)
    );
    assert_eq!(
        desk.findings(Severity::Warning),
        ["events/start", "events/next"]
    );
}

#[test]
fn renaming_a_role_renames_it_in_the_prose_and_wherever_it_acts() {
    let with_role = |role: &str| {
        let outcome = json!({"text": format!("{{{role}}}, mate."), "befalls": [{"role": role, "brings": [{"untie": role}]}]});
        let choices = json!([{"label": "mate", "by": role, "outcome": outcome}]);
        vec![event(
            "start",
            json!({"roles": [{"id": role}, {"id": "cook"}], "choices": choices}),
        )]
    };
    let rename =
        |name| json!({"rename_role": {"event": "start", "pointer": "/roles/0/id", "name": name}});
    let desk = Desk::new(with_role("mate"));
    assert_eq!(desk.after(rename("Old Hand")), with_role("old_hand"));
    assert!(desk.refusal(rename("cook")).contains("taken"));
}

#[test]
fn an_event_that_can_not_be_read_keeps_its_card_its_links_and_its_sheet() {
    let brings = json!([{"Sequel": {"event": " NEXT"}}, {"pursuit": 9000}, 7]);
    let start = event(
        "start",
        json!({"roles": 3, "choices": [choice(brings), "?"]}),
    );
    let desk = Desk::new(vec![
        start,
        sequel("next", json!({"blurb": "{cook} waits."})),
    ]);
    assert_eq!((desk.story().cards.len(), desk.story().links.len()), (2, 1));
    assert!(
        desk.findings(Severity::Error)
            .contains(&"events/next/blurb".into())
    );
    assert_eq!(
        desk.findings(Severity::Warning),
        [""; 0],
        "`next` only seems stranded"
    );
    let sheet = desk.graph.sheet("start", &|_| Vec::new());
    let line = sheet
        .iter()
        .find(|line| line.pointer == format!("{OUTCOME}/brings/1"))
        .unwrap();
    assert!(line.findings[0].message.contains("is 9000"), "{line:#?}");
}

#[test]
fn a_story_past_the_limit_is_cut_short_around_the_chosen_event() {
    let step = |index: usize| {
        let next = json!([{"sequel": {"event": format!("step_{}", index + 1)}}]);
        event(&format!("step_{index}"), json!({"choices": [choice(next)]}))
    };
    let story = Desk::new((0..MAX_CARDS + 5).map(step).collect()).story();
    assert_eq!(
        (story.is_cut_short, story.cards.len(), story.links.len()),
        (true, MAX_CARDS, MAX_CARDS - 1)
    );
}

fn edits_in(offers: &[Offer]) -> Vec<Edit> {
    offers
        .iter()
        .flat_map(|offer| {
            offer
                .edit
                .clone()
                .into_iter()
                .chain(edits_in(&offer.offers))
        })
        .collect()
}

#[test]
fn all_that_a_sheet_offers_can_be_done_and_leaves_an_event_that_can_be_read() {
    let desk = Desk::new(vec![]);
    let library = RULESET.check(&[&BASE]);
    let ids = |name: &str| {
        library
            .ids(name)
            .into_iter()
            .take(2)
            .map(String::from)
            .collect()
    };
    let base: Vec<Value> = parsed(parse_value(FILE, &BASE.files[FILE]).unwrap());
    for id in ["want_aunt_3", "port_bailiff"] {
        let controls = desk
            .graph
            .sheet(id, &ids)
            .into_iter()
            .flat_map(|line| line.controls);
        let edits = Vec::from_iter(controls.flat_map(|control| match control.input {
            Input::Menu { offers } | Input::Picker { offers, .. } | Input::Flag { offers, .. } => {
                edits_in(&offers)
            }
            Input::Button { edit, .. } => Vec::from_iter(edit),
            _ => Vec::new(),
        }));
        assert!(edits.len() > 300);
        for edit in edits {
            let mut event = base.iter().find(|event| event["id"] == id).unwrap().clone();
            for change in desk.graph.changes(&edit).unwrap() {
                let Change::Put { fields, .. } = change else {
                    panic!("{change:?}")
                };
                for (pointer, value) in fields {
                    form::put(
                        &mut event,
                        &pointer,
                        Some(value).filter(|value| !value.is_null()),
                    )
                    .unwrap();
                }
            }
            let read = serde_json::from_value::<starmarch_campaign::content::EventDef>(event);
            assert!(read.is_ok(), "{edit:?}: {read:?}");
        }
    }
}
