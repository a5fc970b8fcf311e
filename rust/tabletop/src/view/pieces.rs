//! What pages, dialogs and pickers are made of.

use std::iter::zip;
use std::rc::Rc;

use kernel::effects::Edge;
use kernel::text;
use kernel::text::Text;

use super::{Intent, Topic};
use crate::refusal::Refusal;

pub const MOST_BUTTONS: usize = 3;
const LONGEST_HINT: usize = 190;

#[derive(Clone, Default)]
pub struct Button {
    pub label: Text,
    /// What it does, for a hint and a screen reader.
    pub purpose: Text,
    pub intent: Option<Intent>,
    pub refusal: Option<Text>,
    pub is_on: bool,
    pub is_primary: bool,
}

#[derive(Clone, Default)]
pub struct Entry {
    /// The entry itself, whose label is its title.
    pub main: Button,
    pub value: Text,
    pub note: Text,
    pub badge: Option<Edge>,
    pub buttons: Vec<Button>,
    /// More text that a search looks through.
    pub body: Text,
    /// A picker lists it after all else.
    pub is_last_resort: bool,
}

#[derive(Clone, Default)]
pub struct Section {
    pub title: Text,
    pub note: Text,
    pub is_tiled: bool,
    pub entries: Vec<Entry>,
}

pub type Page = [Vec<Section>; 3];

#[derive(Default)]
pub struct Dialog {
    pub title: Text,
    pub kicker: Text,
    pub lines: Vec<(Text, Text)>,
    pub text: Text,
    pub fields: Vec<Field>,
    pub buttons: Vec<Button>,
}

pub struct Field {
    pub label: Text,
    pub value: String,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    Line,
    Number,
    Prose,
    /// What is typed is not shown.
    Secret,
}

#[derive(Default)]
pub struct Picker {
    pub title: Text,
    pub kicker: Text,
    pub entries: Vec<Entry>,
}

/// What surrounds a page.
pub struct Frame {
    pub title: Text,
    pub line: Text,
    /// What the button that goes back is called.
    pub back: Text,
    /// The thing to do next, if there is one.
    pub next: Option<Button>,
}

pub enum Overlay {
    Dialog(Dialog),
    Picker(Picker),
}

impl Button {
    pub fn new(label: Text, intent: Intent) -> Self {
        Self {
            label,
            intent: Some(intent),
            ..Self::default()
        }
    }

    pub fn opens(label: Text, topic: Topic) -> Self {
        Self::new(label, Intent::Open(topic))
    }

    pub(crate) fn submits(
        label: Text,
        read: impl Fn(&[String]) -> Result<Intent, Refusal> + 'static,
    ) -> Self {
        Self::new(label, Intent::Submit(Rc::new(read)))
    }

    /// The small button beside a name or a number.
    pub(super) fn about(name: &Text, topic: Topic) -> Self {
        Self::opens(Text::verbatim("?"), topic).to(text!("About {name}", name = name.clone()))
    }

    /// Equal but for the intent, which can't be compared.
    fn looks_like(&self, other: &Self) -> bool {
        self.label == other.label
            && self.purpose == other.purpose
            && self.refusal == other.refusal
            && (self.is_on, self.is_primary) == (other.is_on, other.is_primary)
    }

    /// What a screen reader calls it: its label, and then its purpose unless that begins with the label.
    pub fn spoken_name(&self, translate: &dyn Fn(&str) -> String) -> Text {
        let [label, purpose] = [&self.label, &self.purpose].map(|text| text.render(translate));
        let label =
            Some(label).filter(|label| !purpose.to_lowercase().starts_with(&label.to_lowercase()));
        Text::join(": ", label.into_iter().chain([purpose]).map(Text::verbatim))
    }

    pub fn to(self, purpose: Text) -> Self {
        Self { purpose, ..self }
    }

    /// For one of many with the same label: its hint says what it acts on.
    pub(crate) fn acting_on(self, name: &Text) -> Self {
        let purpose = text!(
            "{verb}: {name}",
            verb = self.label.clone(),
            name = name.clone()
        );
        self.to(purpose)
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn primary(self) -> Self {
        Self {
            is_primary: true,
            ..self
        }
    }

    pub(super) fn finishing(self) -> Self {
        let intent = self.intent.map(|it| {
            if let Intent::Do(command) = it {
                Intent::Finish(command)
            } else {
                it
            }
        });
        Self { intent, ..self }
    }
}

impl From<Button> for Entry {
    fn from(main: Button) -> Self {
        Self {
            main,
            ..Self::default()
        }
    }
}

impl Entry {
    /// Whether a row that shows one of them needs no change to show the other.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.main.looks_like(&other.main)
            && (&self.value, &self.note, self.badge) == (&other.value, &other.note, other.badge)
            && self.buttons.len() == other.buttons.len()
            && zip(&self.buttons, &other.buttons).all(|(one, two)| one.looks_like(two))
    }

    pub fn new(title: Text) -> Self {
        Button {
            label: title,
            ..Button::default()
        }
        .into()
    }

    pub fn opens(title: Text, topic: Topic) -> Self {
        Button::opens(title, topic).into()
    }

    pub fn value(self, value: impl Into<Text>) -> Self {
        Self {
            value: value.into(),
            ..self
        }
    }

    pub fn note(self, note: Text) -> Self {
        Self { note, ..self }
    }

    pub fn with(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    /// Its hint is the start of this text.
    pub(super) fn described(mut self, body: Text) -> Self {
        self.body = body.clone();
        self.main.purpose = body.brief(LONGEST_HINT);
        self
    }
}

impl Section {
    pub fn of(title: Text, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            title,
            entries: entries.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn note(self, note: Text) -> Self {
        Self { note, ..self }
    }

    pub(super) fn tiled(self) -> Self {
        Self {
            is_tiled: true,
            ..self
        }
    }
}

impl Field {
    pub(crate) fn new(label: Text, value: &(impl ToString + ?Sized), kind: FieldKind) -> Self {
        Self {
            label,
            value: value.to_string(),
            kind,
        }
    }
}
