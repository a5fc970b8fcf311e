//! Exports inventory items in the format of dnd5e version 3, which later versions convert.

use kernel::content::bare_id;
use serde_json::{Value, json};

use super::document::{formula, item};
use super::session_state;
use crate::content::{ArmorKind, Item, Weapon};
use crate::interchange::attack_bonuses;
use crate::interchange::foundry_keys::key_of;
use crate::interchange::lenient::parse_number;
use crate::sheet::{EntryOrigin, POUND, ResolvedItem, Sheet, modifier_suffix};

const PROPERTIES: [(&str, &str); 10] = [
    ("ammunition", "amm"),
    ("finesse", "fin"),
    ("heavy", "hvy"),
    ("light", "lgt"),
    ("loading", "lod"),
    ("reach", "rch"),
    ("special", "spc"),
    ("thrown", "thr"),
    ("two_handed", "two"),
    ("versatile", "ver"),
];

pub(super) fn carried_item(sheet: &Sheet, inventory_item: ResolvedItem) -> Value {
    let carried = inventory_item.carried;
    let mut system = json!({"quantity": carried.quantity, "weight": {"value": inventory_item.unit_weight() as f64 / POUND as f64, "units": "lb"}, "equipped": carried.is_equipped, "attuned": carried.is_attuned});
    system["attunement"] = json!(if inventory_item.needs_attunement() {
        "required"
    } else {
        ""
    });
    if let Some(owned_entry) = sheet
        .owned_entries
        .iter()
        .find(|entry| entry.origin == EntryOrigin::Item(carried.serial))
    {
        session_state::add_limited_uses(sheet, owned_entry, &mut system);
    }
    if let Some(armor) = inventory_item.armor() {
        let kind = match armor.kind {
            ArmorKind::Light => "light",
            ArmorKind::Medium => "medium",
            ArmorKind::Heavy => "heavy",
            ArmorKind::Shield => "shield",
        };
        system["type"] = json!({"value": kind});
        system["armor"] = json!({"value": armor.class, "dex": armor.most_dex});
    }
    let kind = match inventory_item.base.zip(inventory_item.weapon()) {
        Some((base, weapon)) => {
            let bonuses = attack_bonuses::of_weapon(sheet, carried.serial);
            add_weapon_data(
                &mut system,
                base,
                weapon,
                bonuses.map_or([0, 0], |pair| pair.map(|bonus| bonus.extra)),
            );
            "weapon"
        }
        None if inventory_item.is_consumable() => "consumable",
        None if inventory_item.armor().is_some()
            || carried.is_equipped
            || inventory_item.needs_attunement() =>
        {
            "equipment"
        }
        None => "loot",
    };
    item(
        &inventory_item.title().to_string(),
        kind,
        &[
            inventory_item.item.map_or("", |item| &item.text),
            &carried.notes,
        ]
        .join("\n"),
        system,
    )
}

/// Foundry tells proficiency from the type, and the ability from the type and the properties.
fn add_weapon_data(
    system: &mut Value,
    base: &Item,
    weapon: &Weapon,
    [to_hit, to_damage]: [i64; 2],
) {
    let group = if base.proficiencies.iter().any(|id| id == "martial_weapons") {
        "martial"
    } else {
        "simple"
    };
    let own = base
        .proficiencies
        .iter()
        .find(|id| !id.ends_with("_weapons"));
    let (reach, action) = if weapon.has("ranged") {
        ("R", "rwak")
    } else {
        ("M", "mwak")
    };
    let damage = |die| format!("{}d{die} + @mod{}", weapon.dice, modifier_suffix(to_damage));
    let mut range = weapon.range.split('/').map(parse_number);
    system["type"] = json!({"value": format!("{group}{reach}"), "baseItem": own.map_or("", |id| key_of(bare_id(id)))});
    system["properties"] = Value::from_iter(
        PROPERTIES
            .into_iter()
            .filter(|property| weapon.has(property.0))
            .map(|property| property.1),
    );
    system["range"] =
        json!({"value": range.next().flatten(), "long": range.next().flatten(), "units": "ft"});
    system["activation"] = json!({"type": "action", "cost": 1});
    system["actionType"] = json!(action);
    system["attack"] = json!({"bonus": formula(to_hit)});
    system["damage"] = json!({"parts": [[damage(weapon.die), weapon.damage_type]], "versatile": weapon.versatile_die.map(damage).unwrap_or_default()});
}
