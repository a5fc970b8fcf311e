//! The names and descriptions of things whose mechanics are fixed in the rules tables.

use std::collections::BTreeMap;

use kernel::text::Text;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::common::tables::Table;

/// The text for an attribute, a skill or a talent.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prose {
    pub id: String,
    pub name: String,
    pub blurb: String,
    /// Not shown. The mods of the first release may have it.
    pub fragment: String,
    /// Not shown. The mods of the first release may have it.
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
