//! Things and spells as Foundry items, in the shape of version 3, which later versions convert.

use kernel::content::bare_id;
use serde_json::{Value, json};

use super::item;
use crate::content::{ArmorKind, Item, Spell, Weapon};
use crate::interchange::foundry::keys::key_of;
use crate::interchange::transcript::number_in;
use crate::sheet::{POUND, Thing};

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
const SCHOOLS: [(&str, &str); 8] = [
    ("abjuration", "abj"),
    ("conjuration", "con"),
    ("divination", "div"),
    ("enchantment", "enc"),
    ("evocation", "evo"),
    ("illusion", "ill"),
    ("necromancy", "nec"),
    ("transmutation", "trs"),
];

pub fn of_thing(thing: Thing) -> Value {
    let carried = thing.carried;
    let mut system = json!({"quantity": carried.quantity, "weight": {"value": thing.weight_of_one() as f64 / POUND as f64, "units": "lb"}, "equipped": carried.is_equipped, "attuned": carried.is_attuned});
    system["attunement"] = json!(if thing.needs_attunement() {
        "required"
    } else {
        ""
    });
    if let Some(armor) = thing.armor() {
        let kind = match armor.kind {
            ArmorKind::Light => "light",
            ArmorKind::Medium => "medium",
            ArmorKind::Heavy => "heavy",
            ArmorKind::Shield => "shield",
        };
        system["type"] = json!({"value": kind});
        system["armor"] = json!({"value": armor.class, "dex": armor.most_dex});
    }
    let kind = match thing.base.zip(thing.weapon()) {
        Some((base, weapon)) => {
            arm(&mut system, base, weapon);
            "weapon"
        }
        None if thing.is_consumable() => "consumable",
        None if thing.armor().is_some() || carried.is_equipped || thing.needs_attunement() => {
            "equipment"
        }
        None => "loot",
    };
    item(
        &thing.title().to_string(),
        kind,
        &[thing.item.map_or("", |it| &it.text), &carried.notes].join("\n"),
        system,
    )
}

/// Foundry tells proficiency from the type, and the ability from the type and the properties.
fn arm(system: &mut Value, base: &Item, weapon: &Weapon) {
    let has = |property: &str| weapon.properties.iter().any(|it| it == property);
    let group = if base.proficiencies.iter().any(|it| it == "martial_weapons") {
        "martial"
    } else {
        "simple"
    };
    let own = base
        .proficiencies
        .iter()
        .find(|it| !it.ends_with("_weapons"));
    let (reach, action) = if has("ranged") {
        ("R", "rwak")
    } else {
        ("M", "mwak")
    };
    let damage = |die| format!("{}d{die} + @mod", weapon.dice);
    let mut range = weapon.range.split('/').map(number_in);
    system["type"] = json!({"value": format!("{group}{reach}"), "baseItem": own.map_or("", |it| key_of(bare_id(it)))});
    system["properties"] =
        Value::from_iter(PROPERTIES.into_iter().filter(|it| has(it.0)).map(|it| it.1));
    system["range"] =
        json!({"value": range.next().flatten(), "long": range.next().flatten(), "units": "ft"});
    system["activation"] = json!({"type": "action", "cost": 1});
    system["actionType"] = json!(action);
    system["damage"] = json!({"parts": [[damage(weapon.die), weapon.damage_type]], "versatile": weapon.versatile_die.map(damage).unwrap_or_default()});
}

/// `mode` is how it is prepared: `prepared`, `always` or `pact`.
pub fn of_spell(spell: &Spell, mode: &str, is_prepared: bool) -> Value {
    let letters = spell.components.split('(').next().unwrap_or_default();
    let properties = [
        ("vocal", letters.contains('V')),
        ("somatic", letters.contains('S')),
        ("material", letters.contains('M')),
        ("concentration", spell.needs_concentration),
        ("ritual", spell.is_ritual),
    ];
    let time = ["bonus", "reaction", "action", "minute", "hour"]
        .into_iter()
        .find(|it| spell.time.contains(it));
    let system = json!({
        "level": spell.level,
        "school": SCHOOLS.iter().find(|it| it.0 == spell.school).map_or("", |it| it.1),
        "properties": Value::from_iter(properties.into_iter().filter(|it| it.1).map(|it| it.0)),
        "activation": {"type": time.unwrap_or("special"), "cost": number_in(&spell.time)},
        "preparation": {"mode": mode, "prepared": is_prepared},
    });
    item(&spell.name, "spell", &spell.text, system)
}
