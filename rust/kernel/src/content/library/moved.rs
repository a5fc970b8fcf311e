//! Reads the fields that a source for an earlier release has in their former files.

use serde_json::{Value, json};

use super::load::RawEntry;
use super::{EntryLocation, Library, MAX_ENTRIES};
use crate::content::{Kind, MovedField, PATCH_KEY, SCHEMA_KEY, parse_value};
use crate::text;

/// Lists the fields that were once kept in the file at `path`, each with the index of its kind.
pub(super) fn fields_in<'k>(
    kinds: &'k [Kind],
    path: &'k str,
) -> impl Iterator<Item = (usize, &'static MovedField)> + 'k {
    let kinds = kinds.iter().enumerate();
    kinds
        .flat_map(|(index, kind)| kind.moved_fields.iter().map(move |moved| (index, moved)))
        .filter(move |(_, moved)| moved.file == path)
}

impl<'a> Library<'a> {
    /// Returns a patch for each entry that has a moved field in this file.
    pub(super) fn moved_patches(
        &mut self,
        file: EntryLocation<'a>,
        bytes: &[u8],
    ) -> Vec<RawEntry<'a>> {
        let mut patches = Vec::new();
        for (kind, moved) in fields_in(self.kinds, file.path) {
            let parsed = parse_value(&file.source.display_path(file.path), bytes);
            let by_id = match (parsed, moved.section) {
                (Ok(whole), None) => whole,
                (Ok(whole), Some(section)) if !whole[section].is_null() => whole[section].clone(),
                (Err(error), None) => {
                    self.push_error(|| error);
                    continue;
                }
                // The kind that has the rest of the file reports its errors.
                (_, Some(_)) => continue,
            };
            let Value::Object(by_id) = by_id else {
                let field = moved.section.unwrap_or_default();
                self.report_at(file, "", field, text!("must be an object in { }"));
                continue;
            };
            let values = by_id.into_iter().filter(|(id, _)| id != SCHEMA_KEY);
            patches.extend(values.take(MAX_ENTRIES).map(|(id, value)| RawEntry {
                kind,
                location: file,
                value: json!({PATCH_KEY: id, moved.field: value}),
            }));
        }
        patches
    }
}
