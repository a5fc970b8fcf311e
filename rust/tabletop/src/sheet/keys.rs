//! The keys that a character stores its picks, switches, overrides and spent uses under.
//! They are in saved files, so none may change.

use crate::character::Serial;

/// The ids of the choices that a caster has.
pub const CANTRIPS: &str = "cantrips";
pub const KNOWN: &str = "known";
pub const PREPARED: &str = "prepared";

/// What the key of a spell or a potion that is on the character begins with.
pub const ACTIVE_SPELL_PREFIX: &str = "spell/";
pub const ACTIVE_ITEM_PREFIX: &str = "item/";

pub fn active_spell(id: &str) -> String {
    format!("{ACTIVE_SPELL_PREFIX}{id}")
}

pub fn active_item(id: &str) -> String {
    format!("{ACTIVE_ITEM_PREFIX}{id}")
}

pub fn carried(serial: Serial) -> String {
    format!("item{serial}")
}

pub fn written(serial: Serial) -> String {
    format!("written{serial}")
}

pub fn hit_dice(sides: u8) -> String {
    format!("hit_dice/{sides}")
}

pub fn subrace(race: &str) -> String {
    format!("{race}/subrace")
}
