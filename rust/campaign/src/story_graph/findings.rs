//! Puts the content check's errors, and the dead ends, on the nodes where they are.

use serde::Serialize;

use super::dead_ends;
use super::links::NodeId;
use super::written::{Events, UNWRITTEN, WrittenEvent};
use crate::content::Content;

/// Something that is wrong with an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub node: NodeId,
    /// Where in the event it is.
    pub pointer: String,
    /// That place in words, such as "Choice 2, failure". It is empty for the event as a whole.
    pub place: String,
    pub message: String,
    pub severity: Severity,
}

/// How much a finding matters, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The mod won't load.
    Error,
    /// A dead end.
    Warning,
    /// Prose that is still to be written.
    Unwritten,
}

impl Finding {
    fn new(event: &WrittenEvent, pointer: String, message: String, severity: Severity) -> Self {
        Self {
            node: NodeId::event(&event.id),
            place: place_in_words(&pointer),
            pointer,
            message,
            severity,
        }
    }
}

pub(super) fn all(
    content: &Content,
    events: &Events,
    errors: impl IntoIterator<Item = (String, String, String)>,
) -> Vec<Finding> {
    let error = |(id, field, problem): (String, String, String)| {
        let steps = field.split(['.', '[', ']']).filter(|step| !step.is_empty());
        let pointer = steps.map(|step| format!("/{step}")).collect();
        Some(Finding::new(
            events.get(&id)?,
            pointer,
            problem,
            Severity::Error,
        ))
    };
    let errors = Vec::from_iter(errors.into_iter().filter_map(error));
    // An event that can't be read is missing from the content, and all after it would seem stranded.
    let is_readable = content.saga.events.len() == events.iter().count();
    let dead_ends = dead_ends::find(content).into_iter().filter(|_| is_readable);
    let warnings = dead_ends.filter_map(|dead_end| {
        let event = events.by_full_id(dead_end.event.as_str())?;
        Some(Finding::new(
            event,
            dead_end.pointer,
            dead_end.problem,
            Severity::Warning,
        ))
    });
    let is_news = |warning: &Finding| {
        let is_there =
            |error: &Finding| error.node == warning.node && error.pointer == warning.pointer;
        !errors.iter().any(is_there)
    };
    let warnings = Vec::from_iter(
        warnings
            .filter(is_news)
            .chain(events.iter().filter_map(unwritten)),
    );
    [errors, warnings].concat()
}

/// One finding for each event, at its first gap, so that a sketch doesn't bury what matters.
fn unwritten(event: &WrittenEvent) -> Option<Finding> {
    let mut texts = vec!["/name".to_owned(), "/blurb".to_owned()];
    for (choice, _) in event.items("/choices") {
        texts.push(format!("{choice}/label"));
        for outcome in event.outcomes_of(&choice) {
            texts.extend(["text", "record"].map(|field| format!("{outcome}/{field}")));
        }
    }
    let mut gaps = texts.into_iter().filter(|text| event.at(text) == UNWRITTEN);
    let first = gaps.next()?;
    let message = match gaps.count() {
        0 => "is not written yet".into(),
        more => format!("is not written yet, and {more} more to write"),
    };
    Some(Finding::new(event, first, message, Severity::Unwritten))
}

fn place_in_words(pointer: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    let mut steps = pointer.split('/').skip(1).peekable();
    while let Some(step) = steps.next() {
        let index = steps.peek().and_then(|next| next.parse::<usize>().ok());
        match (step, index) {
            ("choices", Some(index)) => words.push(format!("choice {}", index.saturating_add(1))),
            ("roles", Some(index)) => words.push(format!("role {}", index.saturating_add(1))),
            ("blurb", _) => words.push("scene".into()),
            ("brings" | "befalls", _) => break,
            _ if step.parse::<usize>().is_err() => words.push(step.replace('_', " ")),
            _ => {}
        }
    }
    words.join(", ")
}
