//! Conditions, limited uses, senses and defences, as Foundry keeps them.

use kernel::content::bare_id;
use kernel::effects::GrantKind;
use serde_json::{Value, json};

use crate::content::Refill;
use crate::interchange::foundry_keys::DEFENCE_LISTS;
use crate::interchange::vocabulary::{CONDITIONS, DAMAGE_TYPES, EXHAUSTION, SENSES};
use crate::sheet::{OwnedEntry, Sheet, UNLIMITED};

/// The conditions, as active effects. Foundry recognises each by a fixed id of 16 characters.
pub(super) fn effects(sheet: &Sheet) -> Value {
    let effect = |(id, level): (&String, &u8)| {
        let name = sheet
            .compendium
            .features
            .get(id)
            .map_or(id, |condition| &condition.name);
        let mut effect =
            json!({"name": name, "statuses": [bare_id(id)], "changes": [], "disabled": false});
        if CONDITIONS.contains(&id.as_str()) {
            effect["_id"] = json!(format!("dnd5e{id:0<11.11}"));
        }
        if id == EXHAUSTION {
            effect["flags"] = json!({"dnd5e": {"exhaustionLevel": level}});
        }
        effect
    };
    sheet.character.conditions.iter().map(effect).collect()
}

/// Adds an entry's first limited use, since a Foundry item can have only one.
pub(crate) fn add_limited_uses(sheet: &Sheet, owned_entry: &OwnedEntry, system: &mut Value) {
    let pool = owned_entry
        .rules
        .resources
        .first()
        .and_then(|resource| sheet.pool(&owned_entry.pool_key(&resource.id)));
    if let Some(pool) = pool.filter(|pool| pool.maximum < UNLIMITED) {
        let per = match pool.refill {
            Refill::ShortRest => "sr",
            Refill::LongRest => "lr",
            Refill::Dawn => "dawn",
            Refill::Never => "charges",
        };
        system["uses"] = json!({"value": pool.left, "max": pool.maximum.to_string(), "per": per, "recovery": pool.regains.as_deref().unwrap_or_default()});
    }
}

pub(super) fn senses(sheet: &Sheet) -> Value {
    let known = sheet
        .resolved
        .granted(GrantKind::Sense)
        .filter(|(name, _)| SENSES.contains(name));
    let mut senses = Value::from_iter(known.map(|(name, granted)| (name, granted.amount)));
    senses["units"] = json!("ft");
    senses
}

/// Adds resistances and immunities. Those that Foundry has no key for go in the custom text.
pub(crate) fn add_defences(sheet: &Sheet, traits: &mut Value) {
    for (key, kind) in DEFENCE_LISTS {
        let all = sheet
            .resolved
            .granted(GrantKind::Defence)
            .filter_map(|(name, _)| name.strip_prefix(kind)?.strip_prefix('_'));
        let own = all
            .filter(|against| kind != "immunity" || CONDITIONS.contains(against) == (key == "ci"));
        let (known, custom): (Vec<_>, Vec<_>) =
            own.partition(|against| key == "ci" || DAMAGE_TYPES.contains(against));
        traits[key] = json!({"value": known, "custom": custom.join(";").replace('_', " ")});
    }
}
