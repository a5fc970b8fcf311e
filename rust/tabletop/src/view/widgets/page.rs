//! A page, its sections, and the frame around it.

use kernel::text::Text;

use super::button::Button;
use super::entry::Entry;

#[derive(Clone, Default)]
pub struct Section {
    pub title: Text,
    pub note: Text,
    pub is_tiled: bool,
    pub entries: Vec<Entry>,
}

pub type Page = [Vec<Section>; 3];

/// What surrounds a page.
pub struct Frame {
    pub title: Text,
    pub line: Text,
    /// What the button that goes back is called.
    pub back: Text,
    /// The thing to do next, if there is one.
    pub next: Option<Button>,
}

impl Section {
    pub fn new(title: Text, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            title,
            entries: entries.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn note(self, note: Text) -> Self {
        Self { note, ..self }
    }

    pub(crate) fn tiled(self) -> Self {
        Self {
            is_tiled: true,
            ..self
        }
    }
}
