//! Builds the parts that all exported Foundry items have in common.

use serde_json::{Value, json};

/// Writes a bonus as Foundry does, where zero is an empty string.
pub(super) fn formula(bonus: i64) -> String {
    if bonus == 0 {
        String::new()
    } else {
        bonus.to_string()
    }
}

/// Builds an item. Foundry creates an item's attack or casting only if it has an `effects` list.
pub(super) fn item(name: &str, kind: &str, text: &str, mut system: Value) -> Value {
    system["description"] = json!({"value": html(text)});
    system["source"] = json!({"rules": "2014"});
    json!({"name": name, "type": kind, "system": system, "effects": []})
}

/// Turns each line of plain text into a paragraph.
pub(crate) fn html(text: &str) -> String {
    text.lines()
        .filter(|line| !line.is_empty())
        .map(|line| format!("<p>{}</p>", quick_xml::escape::partial_escape(line)))
        .collect()
}
