//! The studio's three pages: the sources, one source, and one entry.

mod form_field;
mod forms;
mod options;
mod rule_forms;

use kernel::text;
use kernel::text::Text;
use serde_json::Value;

use self::form_field::{Blank, plain};
use self::forms::{Form, manifest};
use self::rule_forms::Part;
use super::intent::{Intent, Question, Topic};
use super::widgets::button::Button;
use super::widgets::entry::Entry;
use super::widgets::field_input::text_in;
use super::widgets::overlay::{Dialog, Field, FieldKind, Overlay};
use super::widgets::page::{Frame, Page, Section};
use crate::app_command::{Errand, Format};
use crate::studio::{Bench, Craft, Step, Studio, belongs_to};
use crate::text_helpers::{dotted, typed, words};

impl Studio {
    pub fn frame(&self) -> Frame {
        let studio = text!("Homebrew studio");
        let Some(bench) = &self.bench else {
            let next = Some(asks(text!("New source…"), Question::NewSource));
            return Frame {
                title: studio,
                line: text!("Your table's own rules"),
                back: text!("Back"),
                next,
            };
        };
        let within = bench
            .place
            .iter()
            .flat_map(|(craft, _)| [typed(&bench.source.manifest.name), craft.names().0]);
        Frame {
            title: typed(&plain(&bench.subject()["name"])),
            line: dotted(
                [studio]
                    .into_iter()
                    .chain(within)
                    .chain([text!("saved as you go")]),
            ),
            back: text!("Back"),
            next: None,
        }
    }

    pub fn page(&self) -> Page {
        match &self.bench {
            None => self.listing(),
            Some(bench) if bench.place.is_none() => bench.contents(),
            Some(bench) => bench.entry_page(),
        }
    }

    pub fn overlay(&self, question: &Question) -> Option<Overlay> {
        let named = |title, step: Box<dyn Fn(String) -> Step>| {
            Overlay::Dialog(Dialog {
                title,
                fields: vec![Field::new(text!("Name"), "", FieldKind::Line)],
                buttons: vec![
                    Button::submits(text!("Make it"), move |fields| {
                        Ok(Intent::Studio(step(text_in(fields, 0))))
                    })
                    .primary(),
                ],
                ..Dialog::default()
            })
        };
        Some(match *question {
            Question::NewSource => named(text!("New source…"), Box::new(Step::Found)),
            Question::NewEntry(craft) => named(
                craft.names().1,
                Box::new(move |name| Step::Add(craft, name)),
            ),
            Question::Blank(ref pointer) => {
                let bench = self.bench.as_ref()?;
                let (subject, form) = (bench.subject(), bench.form());
                let of_parts = form.parts.iter().flat_map(|part| {
                    part.places(&subject)
                        .into_iter()
                        .flat_map(|at| placed(part, &at))
                });
                form.blanks
                    .into_iter()
                    .chain(of_parts)
                    .find(|it| it.at == *pointer)?
                    .overlay(&subject)
            }
        })
    }

    fn listing(&self) -> Page {
        let sources = self.sources.iter().map(|it| {
            Entry::from(takes(
                typed(&it.manifest.name),
                Step::Open(it.manifest.id.clone()),
            ))
            .note(typed(&it.manifest.blurb).brief(160))
        });
        let begin = [
            Entry::from(asks(text!("New source…"), Question::NewSource)).note(text!(
                "A named collection of items, spells, feats and more."
            )),
            Entry::from(Button::new(text!("Import a source…"), Intent::ChooseFile)).note(text!(
                "One exported from here, or a zipped folder. Classes come in this way."
            )),
        ];
        let how = Entry::new(text!("Using it")).note(text!("Open a character, and switch the source on under Sources, on the Build page. Its entries then appear beside the SRD's."));
        [
            vec![Section::of(text!("Begin"), begin)],
            vec![Section::of(text!("Sources"), sources)],
            vec![Section::of(text!("How it goes"), [how])],
        ]
    }
}

impl Bench {
    fn form(&self) -> Form {
        let (Some((craft, id)), subject) = (&self.place, self.subject()) else {
            return manifest();
        };
        let written = subject.to_string();
        let fresh_id = (1_u64..)
            .map(|it| format!("{}_{id}_{it}", self.source.manifest.id))
            .find(|it| !written.contains(&format!("\"{it}\"")));
        craft.form(&self.compendium, &subject, &fresh_id.unwrap_or_default())
    }

    fn undo_entry(&self) -> Entry {
        let refusal = self
            .earlier
            .is_empty()
            .then(|| text!("There is nothing to undo."));
        Button {
            refusal,
            ..takes(text!("Undo"), Step::Undo)
        }
        .into()
    }

    fn listed(&self, craft: Craft, is_wanted: impl Fn(&Value) -> bool) -> Section {
        let entry = |it: &Value| {
            let edit = takes(
                typed(&plain(&it["name"])),
                Step::Edit(craft, it["id"].as_str()?.into()),
            );
            let level = it["level"]
                .as_i64()
                .map(|it| text!("level {level}", level = it));
            Some(
                Entry::from(edit)
                    .value(level.unwrap_or_default())
                    .note(typed(&plain(&it["text"])).brief(80)),
            )
        };
        let (title, new) = craft.names();
        Section::of(
            title,
            self.entries(craft)
                .iter()
                .filter(|it| is_wanted(it))
                .filter_map(entry)
                .chain([asks(new, Question::NewEntry(craft)).into()]),
        )
    }

    fn contents(&self) -> Page {
        let (subject, prefix) = (self.subject(), format!("{}:", self.source.manifest.id));
        let export = Entry::from(Button::new(
            text!("Export it"),
            Intent::Errand(Errand::Export(Format::Source)),
        ))
        .note(text!("One file, for the rest of your table to import."));
        let about = self
            .form()
            .blanks
            .into_iter()
            .map(|it| it.entry(&subject))
            .chain([
                export,
                Button::new(text!("Show the exports"), Intent::ShowExports).into(),
                self.undo_entry(),
            ]);
        let faults = self
            .faults
            .iter()
            .take(10)
            .map(|it| Entry::new(typed(&it.file)).note(typed(&it.to_string()).brief(220)));
        let classes = self
            .compendium
            .classes
            .iter()
            .filter(|it| it.id.starts_with(&prefix))
            .map(|it| {
                Entry::new(words(&it.name)).note(text!("Classes are edited in their files."))
            });
        let deleted = self.restorable().map(|deleted| {
            Entry::from(takes(
                typed(deleted.name()),
                Step::Restore(deleted.id().into()),
            ))
            .value(text!("restore"))
        });
        let [item, spell, feat, race, background, subclass, creature] =
            Craft::LISTED.map(|it| self.listed(it, |_| true));
        [
            vec![
                Section::of(text!("The source"), about),
                Section::of(text!("To mend before it can be used"), faults),
                Section::of(text!("Deleted"), deleted),
            ],
            vec![item, spell, feat],
            vec![
                race,
                background,
                subclass,
                creature,
                Section::of(text!("Classes"), classes),
            ],
        ]
    }

    fn entry_page(&self) -> Page {
        let (subject, Form { blanks, parts }) = (self.subject(), self.form());
        let filled = |part: &Part, at: String| {
            let remove = takes(text!("Remove"), Step::Put(at.clone(), None))
                .to(text!("Remove: {part}", part = part.title.clone()));
            let mut entries = Vec::from_iter(placed(part, &at).iter().map(|it| it.entry(&subject)));
            entries
                .first_mut()
                .into_iter()
                .for_each(|it| it.buttons.push(remove.clone()));
            Section::of(part.title.clone(), entries)
        };
        let mut given = Vec::from_iter(
            parts
                .iter()
                .flat_map(|part| part.places(&subject).into_iter().map(move |at| (part, at)))
                .map(|(part, at)| filled(part, at)),
        );
        if let Some((Craft::Subclass, id)) = &self.place {
            given.insert(0, self.listed(Craft::Feature, |it| belongs_to(it, id)));
        }
        if given.is_empty() {
            given.push(Section::of(
                text!("What it does"),
                [Entry::new(text!("Only text, so far")).note(text!(
                    "What you add is worked into the sheet of whoever has it."
                ))],
            ));
        }
        let addition = |part: &Part| {
            let had = subject
                .pointer(part.at)
                .and_then(Value::as_array)
                .cloned()
                .unwrap_or_default();
            let value = if part.is_single {
                part.model.clone()
            } else {
                had.into_iter().chain([part.model.clone()]).collect()
            };
            Entry::from(takes(
                text!("Add: {part}", part = part.title.clone().lower()),
                Step::Put(part.at.into(), Some(value)),
            ))
        };
        let additions = parts
            .iter()
            .filter(|it| !it.is_single || it.places(&subject).is_empty())
            .map(addition);
        let chores = [
            self.undo_entry(),
            takes(text!("Copy it"), Step::Copy).into(),
            takes(text!("Delete it"), Step::Remove)
                .to(text!("You are first told which characters have it."))
                .into(),
        ];
        [
            vec![Section::of(
                text!("What it is"),
                blanks.iter().map(|it| it.entry(&subject)),
            )],
            given,
            vec![
                Section::of(text!("More"), additions),
                Section::of(text!("This entry"), chores),
            ],
        ]
    }
}

/// Its blanks, with pointers from the top of the entry.
fn placed(part: &Part, at: &str) -> Vec<Blank> {
    part.blanks
        .iter()
        .map(|it| Blank {
            at: format!("{at}{}", it.at),
            ..it.clone()
        })
        .collect()
}

fn takes(label: Text, step: Step) -> Button {
    Button::new(label, Intent::Studio(step))
}

fn asks(label: Text, question: Question) -> Button {
    Button::opens(label, Topic::Studio(question))
}
