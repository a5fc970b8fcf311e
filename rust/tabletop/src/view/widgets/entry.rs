//! One row or tile of a page or a picker.

use std::iter::zip;

use kernel::effects::Edge;
use kernel::text::Text;

use super::button::Button;
use crate::view::OverlayId;

pub const MAX_BUTTONS: usize = 3;

const MAX_HINT_LENGTH: usize = 190;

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
    pub sorts_last: bool,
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

    pub fn open_overlay(title: Text, overlay_id: OverlayId) -> Self {
        Button::open_overlay(title, overlay_id).into()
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

    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    /// Its hint is the start of this text.
    pub(crate) fn with_description(mut self, body: Text) -> Self {
        self.body = body.clone();
        self.main.hint = body.brief(MAX_HINT_LENGTH);
        self
    }
}
