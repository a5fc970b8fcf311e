//! Finding entries by what is typed into the search field, or into a picker.

use kernel::text::Text;

use super::widgets::entry::Entry;
use crate::command::Translate;

/// Search text. It matches in the player's language and in English, in which many players know the
/// rules.
pub(crate) struct SearchQuery {
    typed: String,
    translate: Translate,
}

impl SearchQuery {
    /// Prepares a search for what was typed.
    pub(crate) fn new(typed: &str, translate: Translate) -> Self {
        Self {
            typed: typed.trim().to_lowercase(),
            translate,
        }
    }

    /// Whether the entry's visible row contains every word.
    pub(crate) fn matches_row(&self, entry: &Entry) -> bool {
        self.is_within(&[&entry.main.label, &entry.value, &entry.note])
    }

    /// Whether the entry's row or its description contains every word.
    pub(crate) fn matches_any_text(&self, entry: &Entry) -> bool {
        self.is_within(&[&entry.main.label, &entry.value, &entry.note, &entry.body])
    }

    /// Whether the entry's title begins with the search text.
    pub(crate) fn is_prefix_of(&self, entry: &Entry) -> bool {
        self.any_language_passes(&[&entry.main.label], |label| label.starts_with(&self.typed))
    }

    fn is_within(&self, texts: &[&Text]) -> bool {
        self.any_language_passes(texts, |rendered| {
            self.typed
                .split_whitespace()
                .all(|word| rendered.contains(word))
        })
    }

    fn any_language_passes(&self, texts: &[&Text], test: impl Fn(&str) -> bool) -> bool {
        let holds_in = |language: Translate| {
            let rendered = Vec::from_iter(texts.iter().map(|text| text.render(&language)));
            test(&rendered.join(" ").to_lowercase())
        };
        self.typed.is_empty() || holds_in(str::to_owned) || holds_in(self.translate)
    }
}
