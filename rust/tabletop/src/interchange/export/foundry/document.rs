//! Builds the parts that all exported Foundry items have in common.

use serde_json::{Value, json};

/// Foundry leaves a bonus of nothing empty.
pub(super) fn formula(bonus: i64) -> String {
    if bonus == 0 {
        String::new()
    } else {
        bonus.to_string()
    }
}

/// Foundry makes an item's attack or casting only if it has a list of effects.
pub(super) fn item(name: &str, kind: &str, text: &str, mut system: Value) -> Value {
    system["description"] = json!({"value": html(text)});
    system["source"] = json!({"rules": "2014"});
    json!({"name": name, "type": kind, "system": system, "effects": []})
}

pub(crate) fn html(text: &str) -> String {
    text.lines()
        .filter(|line| !line.is_empty())
        .map(|line| format!("<p>{}</p>", quick_xml::escape::partial_escape(line)))
        .collect()
}
