//! Finding entries by what is typed into the search field, or into a picker.

use kernel::text::Text;

use super::widgets::entry::Entry;
use crate::command::Translate;

/// It finds words in the player's language, and in English, by which many know the rules.
pub struct Query {
    typed: String,
    translate: Translate,
}

impl Query {
    pub fn new(typed: &str, translate: Translate) -> Self {
        Self {
            typed: typed.trim().to_lowercase(),
            translate,
        }
    }

    /// Whether its row has every word.
    pub(crate) fn is_shown_by(&self, entry: &Entry) -> bool {
        self.is_within(&[&entry.main.label, &entry.value, &entry.note])
    }

    /// The same, with its long text too.
    pub(crate) fn is_anywhere_in(&self, entry: &Entry) -> bool {
        self.is_within(&[&entry.main.label, &entry.value, &entry.note, &entry.body])
    }

    pub(crate) fn begins(&self, entry: &Entry) -> bool {
        self.holds_for(&[&entry.main.label], |it| it.starts_with(&self.typed))
    }

    fn is_within(&self, texts: &[&Text]) -> bool {
        self.holds_for(texts, |said| {
            self.typed.split_whitespace().all(|it| said.contains(it))
        })
    }

    fn holds_for(&self, texts: &[&Text], test: impl Fn(&str) -> bool) -> bool {
        let holds_in = |language: Translate| {
            let said = Vec::from_iter(texts.iter().map(|it| it.render(&language)));
            test(&said.join(" ").to_lowercase())
        };
        self.typed.is_empty() || holds_in(str::to_owned) || holds_in(self.translate)
    }
}
