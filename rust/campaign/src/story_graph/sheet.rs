//! The sheet beside the graph, on which one event is written from top to bottom.

use std::collections::BTreeSet;

use kernel::content::form::IdLookup;
use serde::Serialize;
use serde_json::{Value, json};

use super::controls::Controls;
use super::inputs::{Control, Input, Offer};
use super::links::NodeId;
use super::written::{is_within, name_in};
use super::{Finding, StoryGraph, dead_ends};
use crate::common::tables::{MAX_ROLES, MAX_SPEAKERS, Table};
use crate::content::{Moment, markers_in};
use crate::story::encounter::ACTOR_ROLE;

/// Where the sample event has a fact, a fact about a person, and a consequence.
pub(super) const FACT: &str = "/when/0";
const PERSON_FACT: &str = "/roles/0/is/0";
pub(super) const CONSEQUENCE: &str = "/choices/0/outcome/brings/0";

/// One line of a sheet. No two have the same pointer.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    pub pointer: String,
    pub style: LineStyle,
    pub label: String,
    pub controls: Vec<Control>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LineStyle {
    Heading,
    Subheading,
    Field,
    /// Only its label, which may be long.
    Note,
}

impl StoryGraph {
    /// Returns an event's sheet, which is empty if there is no such event.
    pub fn sheet(&self, id: &str, ids: IdLookup) -> Vec<Line> {
        let Some(event) = self.events.get(id) else {
            return Vec::new();
        };
        let story = self.story(&[id.into()], true);
        let ends = self
            .links
            .iter()
            .flat_map(|link| [&link.from.node, &link.to.node]);
        let mut flags = Vec::from_iter(BTreeSet::from_iter(ends.filter_map(NodeId::as_flag)));
        flags.sort_by_key(|&flag| {
            !story
                .cards
                .iter()
                .any(|card| card.node.as_flag() == Some(flag))
        });
        let mut sheet = Sheet {
            controls: Controls::new(event, flags, ids),
            lines: Vec::new(),
        };
        sheet.scene();
        let choices = event.items("/choices").len();
        (0..choices).for_each(|index| sheet.choice(index, choices));
        sheet.add_choice(choices);
        sheet.occasion();
        sheet.add("/way", LineStyle::Note, &self.way_to(id), []);
        let node = NodeId::event(id);
        for finding in self.findings.iter().filter(|finding| finding.node == node) {
            let around = sheet
                .lines
                .iter_mut()
                .filter(|line| is_within(&finding.pointer, &line.pointer));
            if let Some(line) = around.max_by_key(|line| line.pointer.len()) {
                line.findings.push(finding.clone());
            }
        }
        sheet.lines
    }

    fn way_to(&self, id: &str) -> String {
        let mut events = self.content.saga.events.iter();
        let is_it = |full_id: &str| {
            self.events
                .by_full_id(full_id)
                .is_some_and(|event| event.id == id)
        };
        let event = events.find(|event| is_it(event.id.as_str()));
        let steps = event
            .map(|event| dead_ends::way_to(&self.content, &event.id))
            .unwrap_or_default();
        if steps.is_empty() {
            String::new()
        } else {
            format!("The shortest way here:\n{}", steps.join("\n"))
        }
    }
}

pub(super) struct Sheet<'a> {
    pub controls: Controls<'a>,
    lines: Vec<Line>,
}

impl Sheet<'_> {
    pub fn add(
        &mut self,
        pointer: &str,
        style: LineStyle,
        label: &str,
        controls: impl IntoIterator<Item = Control>,
    ) {
        let controls = Vec::from_iter(controls);
        if !label.is_empty() || !controls.is_empty() {
            self.lines.push(Line {
                pointer: pointer.into(),
                style,
                label: label.into(),
                controls,
                findings: Vec::new(),
            });
        }
    }

    pub fn prose(&mut self, pointer: &str, hint: &str) {
        self.add(
            pointer,
            LineStyle::Field,
            "",
            [self.controls.text(pointer, hint, true)],
        );
    }

    /// Adds a line for the field at `pointer`, if the event has it.
    pub fn clause(&mut self, pointer: &str, label: &str) {
        if !self.controls.event.at(pointer).is_null() {
            let controls = self.controls.within(pointer).into_iter();
            self.add(
                pointer,
                LineStyle::Field,
                label,
                controls.chain([self.controls.remove(pointer)]),
            );
        }
    }

    pub fn clauses(&mut self, list: &str, label: &str) {
        for (pointer, _) in self.controls.event.items(list) {
            self.clause(&pointer, label);
        }
    }

    /// Offers what can be added to `list`, which is like the sample's at `sample_pointer`.
    pub fn additions(&self, label: &str, list: &str, sample_pointer: &str) -> Offer {
        Offer::group(
            label,
            self.controls.offers(sample_pointer, |value| {
                Some(self.controls.append(list, value))
            }),
        )
    }

    fn scene(&mut self) {
        let (controls, event) = (&self.controls, self.controls.event);
        let mut offers = Vec::new();
        let roles = controls.roles();
        // A marker that the scene already uses is most likely the role that is wanted.
        let used = markers_in(event.at("/blurb").as_str().unwrap_or_default());
        let is_free = |name: &&str| {
            !["planet", ACTOR_ROLE].contains(name) && !roles.iter().any(|role| role == name)
        };
        let name = used.chain(["companion", "second", "third"]).find(is_free);
        if event.items("/roles").len() < MAX_ROLES {
            offers.push(Offer::new(
                "Role",
                controls.append("/roles", json!({"id": name})),
            ));
        }
        if event.items("/speakers").len() < MAX_SPEAKERS {
            offers.push(self.additions("Speaker", "/speakers", "/speakers/0"));
        }
        offers.extend([
            self.additions("Only if", "/when", FACT),
            self.additions("Unless", "/unless", FACT),
        ]);
        self.add(
            "",
            LineStyle::Field,
            "",
            [
                controls.text("/name", "The event's name", false),
                menu("", offers),
            ],
        );
        self.prose(
            "/blurb",
            "Set the scene. It may use {leader}, {planet} and its roles.",
        );
        for (role, _) in event.items("/roles") {
            let (is, is_not) = (format!("{role}/is"), format!("{role}/is_not"));
            let offers = vec![
                self.additions("Who is or has", &is, PERSON_FACT),
                self.additions("Who is not", &is_not, PERSON_FACT),
            ];
            let fields =
                ["id", "who"].map(|field| self.controls.field(&format!("{role}/{field}"), ""));
            let controls = fields
                .into_iter()
                .flatten()
                .chain([menu(&role, offers), self.controls.remove(&role)]);
            self.add(&role, LineStyle::Field, "Role", controls);
            self.clauses(&is, "    is");
            self.clauses(&is_not, "    is not");
        }
        self.clauses("/speakers", "Speaker");
        self.clauses("/when", "Only if");
        self.clauses("/unless", "Unless");
    }

    fn occasion(&mut self) {
        self.add("/occasion", LineStyle::Heading, "When and where", []);
        let at = self
            .controls
            .event
            .value
            .get("at")
            .and_then(Value::as_array);
        let at = at.map_or(vec![Moment::Sky.id().to_owned()], |at| {
            at.iter().map(name_in).collect()
        });
        let toggle = |moment: &Moment| {
            let has = |moment: &Moment| at.iter().any(|id| id == moment.id());
            let toggled = Moment::ALL
                .iter()
                .filter(|&other| has(other) != (other == moment));
            let edit = self
                .controls
                .put("/at", toggled.map(|other| other.id()).collect());
            Offer {
                is_checked: Some(has(moment)),
                ..Offer::new(moment.id(), edit)
            }
        };
        let moments = Input::Picker {
            value: at.join(", "),
            offers: Moment::ALL.iter().map(toggle).collect(),
        };
        self.add(
            "/at",
            LineStyle::Field,
            "At",
            [Control::new("/at", "", moments)],
        );
        for (pointer, label) in [
            ("/occurs", "Occurs"),
            ("/least_danger", "Least danger"),
            ("/is_trouble", "Is trouble"),
            ("/repeats", "Repeats"),
            ("/emblem", "Emblem"),
            ("/backdrop", "Backdrop"),
        ] {
            self.add(
                pointer,
                LineStyle::Field,
                label,
                self.controls.field(pointer, ""),
            );
        }
    }
}

pub(super) fn menu(pointer: &str, offers: Vec<Offer>) -> Control {
    Control::new(pointer, "Add", Input::Menu { offers })
}
