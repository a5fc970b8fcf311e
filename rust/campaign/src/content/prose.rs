//! The words for the rows of a rules table.

use std::collections::BTreeMap;

use kernel::content::{ContentError, Library, entry_path};
use kernel::text;
use kernel::text::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::common::tables::Table;

/// Any other field is refused: mechanics live in the tables.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prose {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub fragment: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct ProseTable<T: Table>(BTreeMap<T, Prose>);

impl<T: Table> ProseTable<T> {
    pub fn get(&self, row: T) -> Option<&Prose> {
        self.0.get(&row)
    }

    /// Falls back to the row's id.
    pub fn name(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.name)
            .unwrap_or_else(|| row.label().capitalised())
    }

    pub fn blurb(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.blurb)
            .unwrap_or_default()
    }

    /// Falls back to the blurb.
    pub fn fragment(&self, row: T) -> Text {
        self.non_empty(row, |prose| &prose.fragment)
            .unwrap_or_else(|| self.blurb(row))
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
