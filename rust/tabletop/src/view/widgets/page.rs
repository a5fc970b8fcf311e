//! A page, its sections, and the frame around it.

use kernel::text::Text;

use super::button::Button;
use super::entry::Entry;

/// A titled group of entries, shown as rows or as tiles.
#[derive(Clone, Default)]
pub struct Section {
    pub title: Text,
    pub note: Text,
    pub is_tiled: bool,
    pub entries: Vec<Entry>,
}

/// A page, as three columns of sections.
pub type Page = [Vec<Section>; 3];

/// The title and the buttons around a page.
pub struct Frame {
    pub title: Text,
    pub line: Text,
    /// The label of the button that goes back.
    pub back: Text,
    /// The thing to do next, if there is one.
    pub next: Option<Button>,
}

impl Section {
    /// A section whose entries are shown as rows.
    pub fn new(title: Text, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            title,
            entries: entries.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Sets the note that is shown with the title.
    pub fn note(self, note: Text) -> Self {
        Self { note, ..self }
    }

    /// Shows the entries as tiles.
    pub(crate) fn tiled(self) -> Self {
        Self {
            is_tiled: true,
            ..self
        }
    }
}
