//! What an attack has beyond its ability and proficiency. Other tools work those two out, and store the rest.

use kernel::effects::Resolved;

use crate::character::{Serial, Striker};
use crate::content::channels::LEAST_SPELL_DC;
use crate::sheet::{Caster, Scope, Sheet};

pub struct Bonus {
    pub channel: &'static str,
    /// Where an override of the total is kept.
    pub key: String,
    pub total: i64,
    pub beyond: i64,
}

/// To attack and to damage, once it is in hand.
pub fn of_weapon(sheet: &Sheet, serial: Serial) -> Option<[Bonus; 2]> {
    let thing = sheet.thing(serial).filter(|it| it.weapon().is_some())?;
    let trained = i64::from(thing.is_known(&sheet.proficiencies)) * sheet.value("proficiency");
    let strike = sheet.supposing(
        serial,
        |it| it.is_equipped = true,
        |it| it.strike(&Striker::Weapon(serial)),
    )?;
    let ability = strike.resolved.value("attack_ability");
    Some(
        [
            ("attack", ability.saturating_add(trained)),
            ("damage", ability),
        ]
        .map(|it| Bonus::of(&strike.resolved, &strike.prefix, it)),
    )
}

/// To attack and to the save DC.
pub fn of_caster(sheet: &Sheet, caster: &Caster) -> Option<[Bonus; 2]> {
    let (numbers, prefix) = sheet.numbers(&Scope::Caster(caster.key.clone()))?;
    let plain = sheet.value(&caster.ability.channel("mod")) + sheet.value("proficiency");
    Some(
        [("attack", plain), ("spell_dc", LEAST_SPELL_DC + plain)]
            .map(|it| Bonus::of(&numbers, &prefix, it)),
    )
}

impl Bonus {
    fn of(numbers: &Resolved, prefix: &str, (channel, plain): (&'static str, i64)) -> Self {
        let total = numbers.value(channel);
        Self {
            channel,
            key: format!("{prefix}{channel}"),
            total,
            beyond: total.saturating_sub(plain),
        }
    }
}
