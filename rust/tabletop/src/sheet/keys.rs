//! The keys that a character stores its picks, switches, overrides and spent uses under.
//! They are in saved files, so none may change.

use crate::character::Serial;

/// The ids of the choices that a caster has.
pub const CANTRIPS: &str = "cantrips";
pub const KNOWN: &str = "known";
pub const PREPARED: &str = "prepared";

/// What the key of a spell or a potion that is on the character begins with.
pub const LASTING_SPELL: &str = "spell/";
pub const LASTING_ITEM: &str = "item/";

pub fn lasting_spell(id: &str) -> String {
    format!("{LASTING_SPELL}{id}")
}

pub fn lasting_item(id: &str) -> String {
    format!("{LASTING_ITEM}{id}")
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
