//! What each node of the graph shows.

use std::collections::BTreeMap;

use kernel::text::Text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::links::{NEGATED, NodeId};
use super::written::{Clause, WrittenEvent, in_words, is_within, is_written, name_in};
use super::{Finding, Severity, StoryGraph};
use crate::content::{Consequence, Definition};
use crate::story::surroundings;

/// The most letters of prose that a row is given. It has room for fewer.
const EXCERPT: usize = 240;

/// One node: an event, a flag, or the other content that starts a story.
#[derive(Clone, Debug, Serialize)]
pub struct Card {
    pub node: NodeId,
    /// `flag`, or a kind of content.
    pub kind: String,
    pub id: String,
    pub title: String,
    pub rows: Vec<CardRow>,
}

/// A row of a card. A link can end on its left if it `has_input`, and start on its right.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CardRow {
    /// The pointer of its ports, and of the place in the event that it shows.
    pub pointer: String,
    /// `note`, `prose`, `choice`, `outcome`, `success`, `failure`, `lapse`, `flag` or `negated`.
    pub style: &'static str,
    pub text: String,
    pub has_input: bool,
    pub has_output: bool,
    pub findings: Vec<Finding>,
}

impl CardRow {
    fn new(pointer: &str, style: &'static str, text: &str) -> Self {
        Self {
            pointer: pointer.into(),
            style,
            text: Text::verbatim(text).truncated(EXCERPT).to_string(),
            has_input: matches!(style, "choice" | "flag" | "negated"),
            has_output: !matches!(style, "note" | "prose" | "choice"),
            findings: Vec::new(),
        }
    }
}

impl StoryGraph {
    pub(super) fn card(&self, node: &NodeId) -> Card {
        let (kind, id) = node.kind_and_id();
        let (title, rows) = match (node.as_event().and_then(|id| self.events.get(id)), kind) {
            (Some(event), _) => (event.name().to_owned(), self.event_rows(event)),
            (_, "flag") => (id.to_owned(), self.flag_rows(node)),
            _ => self.giver(kind, id),
        };
        Card {
            node: node.clone(),
            kind: kind.into(),
            id: id.into(),
            title,
            rows,
        }
    }

    fn event_rows(&self, event: &WrittenEvent) -> Vec<CardRow> {
        let mut rows = vec![CardRow {
            has_input: true,
            ..CardRow::new("", "note", &occasion(event))
        }];
        for (pointer, role) in event.items("/roles") {
            let who = role.get("who").map_or("companion".into(), in_words);
            let name = format!("{{{}}}: {who}", name_in(&role["id"]));
            let facts = [("is", ""), ("is_not", "not ")]
                .map(|(list, word)| listed(event, &format!("{pointer}/{list}"), word));
            rows.push(CardRow::new(
                &pointer,
                "note",
                &joined([name].into_iter().chain(facts)),
            ));
        }
        rows.push(CardRow::new(
            "/blurb",
            "prose",
            prose(&event.value["blurb"]),
        ));
        for (pointer, choice) in event.items("/choices") {
            rows.push(CardRow::new(&pointer, "choice", prose(&choice["label"])));
            let terms = terms(event, &pointer);
            rows.extend((!terms.is_empty()).then(|| CardRow::new(&pointer, "note", &terms)));
            for outcome in event.outcomes_of(&pointer) {
                let style = match (outcome.ends_with("failure"), choice.get("test")) {
                    (true, _) => "failure",
                    (_, Some(_)) => "success",
                    _ => "outcome",
                };
                rows.extend(self.outcome_rows(event, &outcome, style));
            }
        }
        let node = NodeId::event(&event.id);
        for finding in self.findings.iter().filter(|finding| finding.node == node) {
            let around = rows
                .iter_mut()
                .rev()
                .filter(|row| is_within(&finding.pointer, &row.pointer));
            if let Some(row) = around.max_by_key(|row| row.pointer.len()) {
                row.findings.push(finding.clone());
            }
        }
        rows
    }

    fn outcome_rows(
        &self,
        event: &WrittenEvent,
        outcome: &str,
        style: &'static str,
    ) -> Vec<CardRow> {
        let brought = event.consequences(outcome);
        let (choice, _) = outcome.rsplit_once('/').unwrap_or_default();
        let actor = event.at(choice)["by"].as_str();
        let summary = joined(
            brought
                .iter()
                .map(|(role, clause)| self.brief(role.as_deref().or(actor), clause)),
        );
        let text = if summary.is_empty() {
            prose(&event.at(outcome)["text"])
        } else {
            &summary
        };
        let placed = brought.iter().filter(|(_, clause)| clause.is_placed());
        let lapses = placed.map(|(_, clause)| {
            let text = format!(
                "if not reached in {} h",
                in_words(&clause.argument["within"])
            );
            CardRow::new(
                &format!("{}/lapse", clause.argument_pointer),
                "lapse",
                &text,
            )
        });
        [CardRow::new(outcome, style, text)]
            .into_iter()
            .chain(lapses)
            .collect()
    }

    fn brief(&self, role: Option<&str>, clause: &Clause) -> String {
        let name = format!("{{{}}}", role.unwrap_or("name"));
        match (clause.kind.as_str(), clause.argument["after"].as_u64()) {
            ("flag", _) => format!("Sets {}", name_in(clause.argument)),
            ("unflag", _) => format!("Clears {}", name_in(clause.argument)),
            ("sequel", None | Some(0)) => "Leads straight on".into(),
            ("sequel", Some(hours)) => format!("Leads on after {hours} h"),
            ("waits", _) => "Marks a world".into(),
            ("captured", _) => format!("{name} is captured"),
            _ => Consequence::deserialize(self.with_full_ids(clause.value)).map_or_else(
                |_| in_words(clause.value),
                |brought| {
                    brought
                        .text(&self.content, &Text::verbatim(name))
                        .to_string()
                },
            ),
        }
    }

    /// Writes out the ids of the mod's own entries in a consequence, so that their names are found.
    fn with_full_ids(&self, written: &Value) -> Value {
        let (people, battle) = (&self.content.people, &self.content.battle);
        match written {
            Value::String(name) => {
                let id = self.events.own_id(name);
                let is_own = has(&battle.foes, &id)
                    || has(&battle.goods, &id)
                    || has(&people.items, &id)
                    || has(&people.traits, &id)
                    || has(&people.ailments, &id)
                    || has(&people.ties, &id);
                if is_own { id.into() } else { written.clone() }
            }
            Value::Array(items) => items.iter().map(|item| self.with_full_ids(item)).collect(),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, field)| (key, self.with_full_ids(field)))
                .collect(),
            other => other.clone(),
        }
    }

    fn flag_rows(&self, node: &NodeId) -> Vec<CardRow> {
        let mut rows = vec![
            CardRow::new("", "flag", "set · require"),
            CardRow::new(NEGATED, "negated", "clear · forbid"),
        ];
        let mut readers: BTreeMap<&str, usize> = BTreeMap::new();
        let read = surroundings::flags_read(&self.content);
        for (reader, _) in read.filter(|&(_, flag)| Some(flag) == node.as_flag()) {
            *readers.entry(reader).or_default() += 1;
        }
        let counted =
            |(reader, &count)| format!("{count} {reader}{}", if count == 1 { "" } else { "s" });
        let is_set = self.links.iter().any(|link| link.to == node.port(""));
        let is_read = !readers.is_empty() || self.links.iter().any(|link| link.from.node == *node);
        let mut note = |text: &str, severity: Option<Severity>| {
            let finding = severity.map(|severity| Finding {
                node: node.clone(),
                pointer: String::new(),
                place: String::new(),
                message: text.into(),
                severity,
            });
            rows.push(CardRow {
                findings: Vec::from_iter(finding),
                ..CardRow::new("", "note", if severity.is_some() { "" } else { text })
            });
        };
        if !readers.is_empty() {
            note(
                &format!("Read by {}", joined(readers.iter().map(counted))),
                None,
            );
        }
        if !is_set && is_read {
            note("Nothing sets it", Some(Severity::Error));
        }
        if !is_read {
            note("Nothing reads it", Some(Severity::Warning));
        }
        rows
    }

    fn giver(&self, kind: &str, id: &str) -> (String, Vec<CardRow>) {
        let mut givers = surroundings::givers(&self.content);
        let giver = givers.find(|giver| giver.kind == kind && self.events.local_id(giver.id) == id);
        let name = giver.map_or(id.to_owned(), |giver| giver.name.to_string());
        let title = Text::verbatim(kind.trim_end_matches('s')).capitalised();
        (title.to_string(), vec![CardRow::new("", "outcome", &name)])
    }
}

fn occasion(event: &WrittenEvent) -> String {
    let how = match name_in(&event.value["occurs"]).as_str() {
        "when_scheduled" => "A sequel".into(),
        occurs => {
            let moments =
                Some(listed(event, "/at", "")).filter(|_| event.value.get("at").is_some());
            let how = if occurs == "at_once" {
                "At once"
            } else {
                "By chance"
            };
            format!("{how}: {}", moments.as_deref().unwrap_or("sky"))
        }
    };
    let danger = event.value["least_danger"]
        .as_u64()
        .filter(|&danger| danger > 1);
    let danger = danger
        .map(|danger| format!("danger {danger}"))
        .unwrap_or_default();
    joined([how, danger, terms(event, "")])
}

/// Says what an event or a choice asks for.
fn terms(event: &WrittenEvent, owner: &str) -> String {
    let value = event.at(owner);
    let test = value.get("test").map(|test| {
        format!(
            "tests {} {}",
            in_words(&test["skill"]),
            in_words(&test["difficulty"])
        )
    });
    let needs = value
        .get("needs")
        .map(|needs| format!("needs {}", in_words(needs)));
    let facts = [("when", "if "), ("unless", "unless ")]
        .map(|(list, word)| listed(event, &format!("{owner}/{list}"), word));
    joined(test.into_iter().chain(needs).chain(facts))
}

fn listed(event: &WrittenEvent, pointer: &str, word: &str) -> String {
    let in_words = |fact: Clause| match fact.kind.as_str() {
        "flag" => format!("{word}{}", name_in(fact.argument)),
        _ => format!("{word}{}", in_words(fact.value)),
    };
    joined(event.clauses(pointer).into_iter().map(in_words))
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
}

fn prose(value: &Value) -> &str {
    value
        .as_str()
        .filter(|prose| is_written(prose))
        .unwrap_or(super::UNWRITTEN)
}

fn has(entries: &[impl Definition], id: &str) -> bool {
    entries.iter().any(|entry| entry.id() == id)
}
