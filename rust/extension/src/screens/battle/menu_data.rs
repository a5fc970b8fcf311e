//! Converts between the battle menu's dictionaries and the rules' types. A value that is missing or
//! has the wrong type is read as empty.

use campaign::common::tables::Table;
use campaign::view::battle::menu_status::{
    CommandStatus, MenuAction, MenuInput, MenuStatus, Potion, Power, Tile, TileRole,
};
use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use kernel::text::Text;
use serde_json::Value;

use crate::boundary::{dictionary, to_json, tr};

/// Reads the argument of `BattleMenu.status`.
pub fn input(input: &Variant) -> MenuInput {
    let input = to_json(input);
    let number = |value: &Value| value.as_i64().unwrap_or_default();
    let power = |power: &Value| Power {
        mp: number(&power["mp"]),
        reason: Some(&power["reason"])
            .filter(|reason| !reason.is_null())
            .map(phrase_of),
    };
    let tile = |tile: &Value| Tile {
        role: tile["role"]
            .as_str()
            .and_then(TileRole::from_id)
            .unwrap_or(TileRole::None),
        is_usable: tile["card"].is_object() && tile["card"]["reason"].is_null(),
    };
    let potion = |potion: &Value| Potion {
        quantity: number(&potion["qty"]),
        is_usable: potion["reason"].is_null(),
    };
    MenuInput {
        foes_left: number(&input["foes_left"]),
        powers: list(&input["powers"]).map(power).collect(),
        goods: list(&input["goods"]).map(tile).collect(),
        potions: list(&input["potions"]).map(potion).collect(),
    }
}

/// Builds the result of `BattleMenu.status`.
pub fn status_dictionary(status: &MenuStatus) -> VarDictionary {
    let slot = |slot: &CommandStatus| {
        dictionary([
            ("enabled", slot.enabled.to_variant()),
            ("note", tr(&slot.note).to_variant()),
        ])
        .to_variant()
    };
    dictionary([
        ("tackle", slot(&status.tackle)),
        ("powers", slot(&status.powers)),
        ("goods", slot(&status.goods)),
    ])
}

/// Builds the result of `BattleMenu.apply_status`. It copies the actions instead of converting
/// them, so that a script's own keys are kept.
pub fn with_status(actions: &Variant, status: &Variant) -> VarArray {
    let status = to_json(status);
    let slot = |name: &str| CommandStatus {
        enabled: status[name]["enabled"] != false,
        note: phrase_of(&status[name]["note"]),
    };
    let status = MenuStatus {
        tackle: slot("tackle"),
        powers: slot("powers"),
        goods: slot("goods"),
    };
    let actions: Vec<_> = actions
        .try_to::<AnyArray>()
        .map(|array| array.iter_shared().collect())
        .unwrap_or_default();
    let ids = Vec::from_iter(actions.iter().map(|action| string(&to_json(action)["id"])));
    let apply = |(action, slot): (Variant, Option<(&CommandStatus, bool)>)| {
        let Some((original, (slot, is_widened))) = action.try_to::<AnyDictionary>().ok().zip(slot)
        else {
            return action;
        };
        let mut copy = VarDictionary::new();
        original
            .iter_shared()
            .for_each(|(key, value)| copy.set(&key, &value));
        copy.set("note", &tr(&slot.note));
        copy.set("disabled", !slot.enabled);
        if is_widened {
            copy.set("full_width", true);
        }
        copy.to_variant()
    };
    actions
        .into_iter()
        .zip(status.statuses_for(&ids))
        .map(apply)
        .collect()
}

/// Reads the argument of `BattleMenu.set_actions`.
pub fn actions(actions: &Variant) -> Vec<MenuAction> {
    let action = |action: &Value| MenuAction {
        id: string(&action["id"]),
        label: phrase_of(&action["label"]),
        icon: string(&action["icon"]),
        note: phrase_of(&action["note"]),
        hint: Text::default(),
        disabled: action["disabled"] == true,
        full_width: action["full_width"] == true,
    };
    list(&to_json(actions)).map(action).collect()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn phrase_of(value: &Value) -> Text {
    Text::phrase(string(value))
}
