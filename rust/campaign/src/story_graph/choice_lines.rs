//! The lines of a sheet on which a choice and its outcomes are written.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Edit;
use super::edit::blank_choice;
use super::inputs::{Control, Offer};
use super::sheet::{CONSEQUENCE, FACT, LineStyle, Sheet, menu};
use super::written::{UNWRITTEN, name_in};
use crate::common::tables::MAX_CHOICES;
use crate::content::Consequence;

impl Sheet<'_> {
    pub fn choice(&mut self, index: usize, count: usize) {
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
            Some(self.controls.put(&field("needs"), value))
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
            let theirs = others
                .iter()
                .find(|(_, other)| name_in(&other["role"]) == role);
            let add = |value: Value| {
                let brought = Consequence::deserialize(&value).ok()?;
                (brought.is_personal() || brought == Consequence::Freed).then(|| match theirs {
                    Some((other, _)) => self.controls.append(&format!("{other}/brings"), value),
                    None => self
                        .controls
                        .append(&befalls, json!({"role": role, "brings": [value]})),
                })
            };
            let label = format!("Befalls {{{role}}}");
            offers.push(Offer::group(&label, self.controls.offers(CONSEQUENCE, add)));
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

    pub fn add_choice(&mut self, count: usize) {
        let edit = (count < MAX_CHOICES).then(|| self.controls.append("/choices", blank_choice()));
        let about = format!("An event has at most {MAX_CHOICES} choices");
        let button = Control {
            label: "Add a choice".into(),
            ..Control::button("/choices", "Add", &about, edit)
        };
        self.add("/choices", LineStyle::Field, "", [button]);
    }
}
