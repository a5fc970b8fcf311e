//! The texts in a content file, by the names of their fields.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::id_to_words;

/// The fields whose text is shown as it is written.
const PROSE: [&str; 23] = [
    "blurb",
    "bundle",
    "components",
    "duration",
    "failure",
    "fall",
    "fragment",
    "heading",
    "in_a_fight",
    "label",
    "lead",
    "manual",
    "name",
    "note",
    "plays",
    "range",
    "record",
    "regains",
    "speed",
    "success",
    "switch",
    "text",
    "time",
];
/// The fields that hold an id with no entry to name it, so that the id is shown as words.
const WORDS: [&str; 11] = [
    "damage_type",
    "family",
    "kind",
    "needs",
    "properties",
    "school",
    "tags",
    "to",
    "toward",
    "unit",
    "words",
];
/// What follows one of these in an id is shown in a sentence of its own: "Immunity to {what}".
const DEFENCES: [&str; 3] = ["immunity_", "resistance_", "vulnerability_"];
/// Planets' names are made from this file and people's from this field, and they stay as they are.
const PLANET_NAMES: &str = "content/world/planet_names.json";
const PEOPLES_NAMES: &str = "names";

/// Returns the translatable texts in a content file. Fails if it is not JSON, or has prose in a
/// field that is not listed here.
pub fn texts(path: &str, json: &str) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    if !path.starts_with("content/schemas/") && path != PLANET_NAMES {
        gather("", &serde_json::from_str(json)?, &mut texts)?;
    }
    Ok(texts)
}

fn gather(field: &str, value: &Value, texts: &mut Vec<String>) -> Result<()> {
    match value {
        _ if field == PEOPLES_NAMES => {}
        Value::Array(items) => items
            .iter()
            .try_for_each(|item| gather(field, item, texts))?,
        Value::Object(map) => map
            .iter()
            .try_for_each(|(field, child)| gather(field, child, texts))?,
        Value::String(text) if PROSE.contains(&field) => texts.push(text.clone()),
        Value::String(id) if WORDS.contains(&field) => {
            let bare = DEFENCES.iter().find_map(|prefix| id.strip_prefix(prefix));
            texts.push(id_to_words(bare.unwrap_or(id)));
        }
        // Ids, formulas and colours never begin with a capital.
        Value::String(text) => ensure!(
            !text.starts_with(char::is_uppercase),
            "`{field}` holds prose; add it to PROSE in {}",
            file!()
        ),
        _ => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translations_take_prose_and_shown_ids_but_no_other() {
        let entry = r#"[{"id": "levy", "name": "Levy", "tags": ["hard_labour"]}]"#;
        assert_eq!(texts("", entry).unwrap(), ["Levy", "hard labour"]);
    }

    #[test]
    fn translations_refuse_prose_in_a_field_that_they_do_not_know() {
        let error = texts("", r#"{"motto": "Never again"}"#).unwrap_err();
        assert!(error.to_string().contains("`motto`"));
    }
}
