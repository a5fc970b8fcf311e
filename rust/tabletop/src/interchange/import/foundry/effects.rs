//! Which active effects an actor has, and what each says.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::document::system;
use crate::interchange::lenient::{children, is_true, matches_key, number, string_of};
use crate::interchange::vocabulary::CONDITIONS;

/// In the order of Foundry's numbers for them.
pub(crate) const MODES: [&str; 6] = [
    "custom",
    "multiply",
    "add",
    "downgrade",
    "upgrade",
    "override",
];

/// Each effect on the actor, and whether it is on. One that an item only puts on its targets is not among them.
pub(super) fn all(actor: &Value) -> Vec<(&Value, bool)> {
    let items =
        BTreeMap::from_iter(children(&actor["items"]).map(|item| (string_of(&item["_id"]), item)));
    let origin = |effect: &Value| {
        string_of(&effect["origin"])
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let is_on = |effect: &Value, item: Option<&Value>| {
        !is_true(&effect["disabled"]) && !item.is_some_and(is_inactive)
    };
    // Before version 3, an item's effects were copied to the actor, and only the copies counted.
    let copies = BTreeSet::from_iter(
        children(&actor["effects"]).map(|effect| (origin(effect), name(effect))),
    );
    let own = children(&actor["effects"]).map(|effect| {
        (
            effect,
            is_on(
                effect,
                items
                    .get(&origin(effect))
                    .copied()
                    .filter(|_| !origin(effect).is_empty()),
            ),
        )
    });
    let transferred = children(&actor["items"])
        .flat_map(|item| children(&item["effects"]).map(move |effect| (item, effect)))
        .filter(|(item, effect)| {
            effect["transfer"] != false
                && effect["type"] != "enchantment"
                && !copies.contains(&(string_of(&item["_id"]), name(effect)))
        })
        .map(|(item, effect)| (effect, is_on(effect, Some(item))));
    own.chain(transferred).collect()
}

fn is_inactive(item: &Value) -> bool {
    let data = system(item);
    let kind = string_of(data.get("consumableType").unwrap_or(&data["type"]["value"]));
    let must_be_held = !matches_key(&item["type"], "consumable")
        || ["rod", "trinket", "wand"].contains(&kind.as_str());
    must_be_held && data["equipped"] == false || lacks_attunement(item)
}

/// Whether the item needs attunement and is not attuned.
pub(crate) fn lacks_attunement(item: &Value) -> bool {
    let data = system(item);
    !is_true(&data["attuned"])
        && ["1", "required"].contains(&string_of(&data["attunement"]).as_str())
}

/// The conditions that an effect puts on the actor. Old exports store one, as a flag.
pub(super) fn conditions(effect: &Value) -> impl Iterator<Item = &'static str> {
    let statuses = children(&effect["statuses"]).chain([&effect["flags"]["core"]["statusId"]]);
    statuses.filter_map(|status| {
        CONDITIONS
            .into_iter()
            .find(|condition| matches_key(status, condition))
    })
}

pub(super) fn name(effect: &Value) -> String {
    string_of(effect.get("name").unwrap_or(&effect["label"]))
}

pub(super) fn changes(effect: &Value) -> impl Iterator<Item = &Value> {
    children(
        effect
            .get("changes")
            .unwrap_or(&effect["system"]["changes"]),
    )
}

pub(super) fn path(change: &Value) -> String {
    string_of(&change["key"])
        .trim_start_matches("system.")
        .trim_start_matches("data.")
        .replace("senses.ranges.", "senses.")
}

pub(super) fn mode(change: &Value) -> usize {
    let named = || MODES.iter().position(|mode| change["type"] == *mode);
    number(&change["mode"])
        .map(|mode| mode.clamp(0, 99) as usize)
        .or_else(named)
        .unwrap_or(0)
}
