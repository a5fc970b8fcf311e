//! Reads the parts that all Foundry documents have in common.

use serde_json::Value;

use crate::interchange::lenient::{each, is, number_in, words};

/// Old exports call it `data`.
pub fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

pub fn of_type<'a>(actor: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> + Clone {
    each(&actor["items"]).filter(move |it| is(&it["type"], kind))
}

pub fn hit_die(class: &Value) -> Option<i64> {
    let own = system(class);
    number_in(
        words(own.get("hitDice").unwrap_or(&own["hd"]["denomination"]))
            .trim_start_matches(['d', 'D']),
    )
}
