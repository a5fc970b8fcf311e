//! The names and descriptions of things whose mechanics are fixed in the rules tables.

use std::collections::BTreeMap;

use kernel::content::{ContentError, Library, entry_path};
use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::tables::Table;

/// The text for a race, calling, attribute, skill or talent. Their mechanics are fixed, so no other
/// field is allowed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prose {
    pub id: String,
    pub name: String,
    pub blurb: String,
    /// For a race or a calling, its part of a new character's story.
    pub fragment: String,
    /// For a calling, how it plays in a battle, in a plain sentence or two.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub plays: String,
}

/// The text for each entry of a fixed list, by id.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ProseTable<T: Table>(BTreeMap<T, Prose>);

impl<T: Table> ProseTable<T> {
    /// Returns a row's prose, or `None` if the content lacks it.
    pub fn get(&self, row: T) -> Option<&Prose> {
        self.0.get(&row)
    }

    /// Returns a row's name, or its id as words if it has none.
    pub fn name(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.name)
            .unwrap_or_else(|| row.label().capitalised())
    }

    /// Returns a row's description, which is empty if it has none.
    pub fn blurb(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.blurb)
            .unwrap_or_default()
    }

    /// Returns a row's part of a character's story, or its blurb if it has none.
    pub fn fragment(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.fragment)
            .unwrap_or_else(|| self.blurb(row))
    }

    /// Returns how a calling plays in a battle, which is empty if the content doesn't say.
    pub fn plays(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.plays)
            .unwrap_or_default()
    }

    pub(super) fn read_folder(library: &mut Library, folder: &str) -> Self {
        let mut rows = BTreeMap::new();
        for prose in library.all::<Prose>(folder) {
            if let Some(row) = T::from_id(&prose.id) {
                rows.insert(row, prose);
            } else {
                let ids: Vec<_> = T::ALL.iter().map(|row| row.id()).collect();
                let problem = text!(
                    "is not in the rules, which have {ids}",
                    ids = Text::plain(ids.join(", "))
                );
                library.report(
                    ContentError::new(entry_path(folder, &prose.id), problem).in_field("id"),
                );
            }
        }
        for &row in T::ALL.iter().filter(|row| !rows.contains_key(row)) {
            library.report_once(ContentError::new(
                entry_path(folder, row.id()),
                text!("is missing"),
            ));
        }
        Self(rows)
    }

    fn non_empty(&self, row: T, field: fn(&Prose) -> &String) -> Option<Text> {
        let words = field(self.get(row)?).trim();
        (!words.is_empty()).then(|| Text::phrase(words.to_owned()))
    }
}

impl<T: Table> Default for ProseTable<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}
