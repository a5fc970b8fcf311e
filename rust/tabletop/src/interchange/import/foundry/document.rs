//! Reads the parts that all Foundry documents have in common.

use serde_json::Value;

use crate::interchange::lenient::{children, matches_key, parse_number, string_of};

/// A document's `system` object, which old exports call `data`.
pub(super) fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

/// The actor's items of one type, such as `class`.
pub(crate) fn items_of_type<'a>(
    actor: &'a Value,
    kind: &'a str,
) -> impl Iterator<Item = &'a Value> + Clone {
    children(&actor["items"]).filter(move |item| matches_key(&item["type"], kind))
}

/// The number of sides of a class's hit die.
pub(crate) fn hit_die(class: &Value) -> Option<i64> {
    let data = system(class);
    parse_number(
        string_of(data.get("hitDice").unwrap_or(&data["hd"]["denomination"]))
            .trim_start_matches(['d', 'D']),
    )
}
