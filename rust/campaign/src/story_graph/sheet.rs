//! The sheet beside the graph, on which one event is written from top to bottom.

use std::collections::BTreeSet;

use kernel::content::form::IdLookup;
use serde::Serialize;
use serde_json::{Value, json};

use super::controls::{Control, Controls, Input, Offer};
use super::edit::blank_choice;
use super::links::NodeId;
use super::written::{UNWRITTEN, is_within, name_in};
use super::{Edit, Finding, StoryGraph, dead_ends};
use crate::common::tables::{MAX_CHOICES, MAX_ROLES, MAX_SPEAKERS, Table};
use crate::content::Moment;

/// Where the sample event has a fact, a fact about a person, and a consequence.
const FACT: &str = "/when/0";
const PERSON_FACT: &str = "/roles/0/is/0";
const CONSEQUENCE: &str = "/choices/0/outcome/brings/0";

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
        let story = self.story(&[id.into()]);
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

struct Sheet<'a> {
    controls: Controls<'a>,
    lines: Vec<Line>,
}

impl Sheet<'_> {
    fn add(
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

    fn prose(&mut self, pointer: &str, hint: &str) {
        self.add(
            pointer,
            LineStyle::Field,
            "",
            [self.controls.text(pointer, hint, true)],
        );
    }

    /// Adds a line for the field at `pointer`, if the event has it.
    fn clause(&mut self, pointer: &str, label: &str) {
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

    fn clauses(&mut self, list: &str, label: &str) {
        for (pointer, _) in self.controls.event.items(list) {
            self.clause(&pointer, label);
        }
    }

    /// Offers what can be added to `list`, which is like the sample's at `sample_pointer`.
    fn additions(&self, label: &str, list: &str, sample_pointer: &str) -> Offer {
        Offer::group(
            label,
            self.controls
                .offers(sample_pointer, |value| self.controls.append(list, value)),
        )
    }

    fn scene(&mut self) {
        let (controls, event) = (&self.controls, self.controls.event);
        let mut offers = Vec::new();
        let roles = controls.roles();
        let name = ["companion", "second", "third", "fourth"]
            .into_iter()
            .find(|name| !roles.iter().any(|role| role == name));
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

    fn choice(&mut self, index: usize, count: usize) {
        let (pointer, event) = (format!("/choices/{index}"), self.controls.event);
        let field = |name: &str| format!("{pointer}/{name}");
        let lacks = |name: &str| event.at(&field(name)).is_null();
        let set_test = |has_test| Edit::SetTest {
            event: event.id.clone(),
            choice: pointer.clone(),
            has_test,
        };
        let swap = |icon, about, other: Option<usize>| {
            let swap = |second| Edit::SwapChoices {
                event: event.id.clone(),
                first: index,
                second,
            };
            Control::button(
                &pointer,
                icon,
                about,
                other.filter(|&other| other < count).map(swap),
            )
        };
        let by = |role: &String| Offer::new(role, self.controls.put(&field("by"), json!(role)));
        let needs = self.controls.offers("/choices/0/needs", |value| {
            self.controls.put(&field("needs"), value)
        });
        let offers = [
            lacks("test").then(|| Offer::new("Skill test", set_test(true))),
            lacks("needs").then(|| Offer::group("Needs", needs)),
            lacks("by")
                .then(|| Offer::group("Made by", self.controls.roles().iter().map(by).collect())),
            Some(self.additions("Only if", &field("when"), FACT)),
            Some(self.additions("Unless", &field("unless"), FACT)),
        ];
        let tools = [
            menu(&pointer, offers.into_iter().flatten().collect()),
            swap("MoveUp", "Move up", index.checked_sub(1)),
            swap("MoveDown", "Move down", Some(index + 1)),
            self.controls.remove(&pointer),
        ];
        self.add(
            &pointer,
            LineStyle::Heading,
            &format!("Choice {}", index + 1),
            tools,
        );
        self.add(
            &field("label"),
            LineStyle::Field,
            "",
            [self
                .controls
                .text(&field("label"), "What the button says", false)],
        );
        self.clause(&field("by"), "Made by");
        self.clause(&field("needs"), "Needs");
        self.clauses(&field("when"), "Only if");
        self.clauses(&field("unless"), "Unless");
        if !lacks("test") || !lacks("failure") {
            let remove = Control::button(
                &field("test"),
                "Remove",
                "Remove the test and its failure",
                Some(set_test(false)),
            );
            self.add(
                &field("test"),
                LineStyle::Field,
                "Tests",
                self.controls
                    .within(&field("test"))
                    .into_iter()
                    .chain([remove]),
            );
        }
        let labels = if lacks("failure") {
            ["Outcome"; 2]
        } else {
            ["On a success", "On a failure"]
        };
        for (outcome, label) in event.outcomes_of(&pointer).iter().zip(labels) {
            self.outcome(outcome, label);
        }
    }

    fn outcome(&mut self, pointer: &str, label: &str) {
        let (event, record) = (self.controls.event, format!("{pointer}/record"));
        let (brings, befalls) = (format!("{pointer}/brings"), format!("{pointer}/befalls"));
        let others = event.items(&befalls);
        let mut offers = vec![self.additions("Brings", &brings, CONSEQUENCE)];
        for role in self.controls.roles() {
            let label = format!("Befalls {{{role}}}");
            let first = |value| {
                self.controls
                    .append(&befalls, json!({"role": role, "brings": [value]}))
            };
            offers.push(
                match others
                    .iter()
                    .find(|(_, other)| name_in(&other["role"]) == role)
                {
                    Some((other, _)) => {
                        self.additions(&label, &format!("{other}/brings"), CONSEQUENCE)
                    }
                    None => Offer::group(&label, self.controls.offers(CONSEQUENCE, first)),
                },
            );
        }
        let has_record = !event.at(&record).is_null();
        offers.extend((!has_record).then(|| {
            Offer::new(
                "A line for the chronicle",
                self.controls.put(&record, json!(UNWRITTEN)),
            )
        }));
        self.add(
            pointer,
            LineStyle::Subheading,
            label,
            [menu(pointer, offers)],
        );
        self.prose(
            &format!("{pointer}/text"),
            "What happens. {name} is whoever acted.",
        );
        if has_record {
            let text =
                self.controls
                    .text(&record, "What the chronicle says, in the past tense", true);
            self.add(
                &record,
                LineStyle::Field,
                "Chronicle",
                [text, self.controls.remove(&record)],
            );
        }
        self.clauses(&brings, "Brings");
        for (other, _) in others {
            let role = self.controls.field(&format!("{other}/role"), "");
            self.add(
                &other,
                LineStyle::Field,
                "Befalls",
                role.into_iter().chain([self.controls.remove(&other)]),
            );
            self.clauses(&format!("{other}/brings"), "    ");
        }
    }

    fn add_choice(&mut self, count: usize) {
        let edit = (count < MAX_CHOICES).then(|| self.controls.append("/choices", blank_choice()));
        let about = format!("An event has at most {MAX_CHOICES} choices");
        let button = Control {
            label: "Add a choice".into(),
            ..Control::button("/choices", "Add", &about, edit)
        };
        self.add("/choices", LineStyle::Field, "", [button]);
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

fn menu(pointer: &str, offers: Vec<Offer>) -> Control {
    Control::new(pointer, "Add", Input::Menu { offers })
}
