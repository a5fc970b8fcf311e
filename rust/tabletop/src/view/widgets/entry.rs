//! One row or tile of a page or a picker.

use std::iter::zip;

use kernel::effects::Edge;
use kernel::text::Text;

use super::button::Button;
use crate::view::OverlayId;

/// The most buttons that an entry can show beside its title.
pub const MAX_BUTTONS: usize = 3;

const MAX_HINT_LENGTH: usize = 190;

/// One row or tile: a title that can be pressed, with a value, a note and small buttons.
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
    /// Whether a picker lists it after the other matches.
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
    /// Whether two entries look the same, so that a row that shows one needs no redrawing to show
    /// the other.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.main.looks_like(&other.main)
            && (&self.value, &self.note, self.badge) == (&other.value, &other.note, other.badge)
            && self.buttons.len() == other.buttons.len()
            && zip(&self.buttons, &other.buttons).all(|(one, two)| one.looks_like(two))
    }

    /// An entry that does nothing when it is pressed.
    pub fn new(title: Text) -> Self {
        Button {
            label: title,
            ..Button::default()
        }
        .into()
    }

    /// An entry that opens a dialog or a picker.
    pub fn open_overlay(title: Text, overlay_id: OverlayId) -> Self {
        Button::open_overlay(title, overlay_id).into()
    }

    /// Sets the value that is shown beside the title.
    pub fn value(self, value: impl Into<Text>) -> Self {
        Self {
            value: value.into(),
            ..self
        }
    }

    /// Sets the note that is shown under the title.
    pub fn note(self, note: Text) -> Self {
        Self { note, ..self }
    }

    /// Adds small buttons.
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    /// Sets the text that a search looks through, and uses its beginning as the hint.
    pub(crate) fn with_description(mut self, body: Text) -> Self {
        self.body = body.clone();
        self.main.hint = body.truncated(MAX_HINT_LENGTH);
        self
    }
}
