//! Converts forms and revisions to the dictionaries that the dock's scripts read.

use godot::prelude::*;
use kernel::content::form::{Input, Row};
use kernel::content::{ContentError, FileEdit};
use serde_json::{Value, json};

use crate::boundary::{self, dictionary};

/// Converts JSON objects to an array of dictionaries.
pub fn to_dictionary_array(values: impl IntoIterator<Item = Value>) -> VarArray {
    values
        .into_iter()
        .map(|object| boundary::to_dictionary(&object).to_variant())
        .collect()
}

/// Describes one row of a form, as `ContentWorkshop.form` returns it.
pub fn row_to_json(row: Row) -> Value {
    let mut record = match row.input {
        Input::None => json!({"input": "none"}),
        Input::Flag(value) => json!({"input": "flag", "value": value}),
        Input::Number { value, least, most } => {
            json!({"input": "number", "value": value, "least": least, "most": most})
        }
        Input::Words(value) => json!({"input": "words", "value": value}),
        Input::Json(value) => json!({"input": "json", "value": value}),
        Input::Choice { chosen, options } => {
            let (options, values): (Vec<_>, Vec<_>) = options
                .into_iter()
                .map(|(name, value)| (name, value.to_string()))
                .unzip();
            json!({"input": "choice", "value": chosen, "options": options, "values": values})
        }
    };
    let addition = row
        .addition
        .map(|addition| addition.to_string())
        .unwrap_or_default();
    let common = [
        ("pointer", json!(row.pointer)),
        ("depth", json!(row.depth)),
        ("label", json!(row.label)),
        ("about", json!(row.about)),
        ("can_remove", json!(row.can_remove)),
        ("addition", json!(addition)),
    ];
    common
        .into_iter()
        .for_each(|(key, value)| record[key] = value);
    record
}

/// Returns `{file, before, after}` for a revision, or `{error}`.
pub fn revision_to_dictionary(outcome: Result<FileEdit, ContentError>) -> VarDictionary {
    let bytes = |bytes: Option<Vec<u8>>| {
        bytes
            .map(|bytes| PackedByteArray::from(bytes).to_variant())
            .unwrap_or_default()
    };
    match outcome {
        Ok(revision) => dictionary([
            ("file", revision.file.display().to_string().to_variant()),
            ("before", bytes(revision.before)),
            ("after", bytes(revision.after)),
        ]),
        Err(error) => dictionary([("error", error.to_string().to_variant())]),
    }
}
