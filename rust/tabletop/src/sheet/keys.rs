//! The keys that a character stores its picks, switches, overrides and spent uses under.
//! They are in saved files, so none may change.

use crate::character::Serial;

/// The ids of the choices that a caster has.
pub(crate) const CANTRIPS: &str = "cantrips";
pub(crate) const KNOWN: &str = "known";
pub(crate) const PREPARED: &str = "prepared";

/// What the key of a spell or a potion that is on the character begins with.
pub(crate) const ACTIVE_SPELL_PREFIX: &str = "spell/";
pub(crate) const ACTIVE_ITEM_PREFIX: &str = "item/";

pub(crate) fn active_spell(id: &str) -> String {
    format!("{ACTIVE_SPELL_PREFIX}{id}")
}

pub(crate) fn active_item(id: &str) -> String {
    format!("{ACTIVE_ITEM_PREFIX}{id}")
}

pub(crate) fn carried(serial: Serial) -> String {
    format!("item{serial}")
}

pub(crate) fn written(serial: Serial) -> String {
    format!("written{serial}")
}

pub(crate) fn hit_dice(sides: u8) -> String {
    format!("hit_dice/{sides}")
}

pub(crate) fn subrace(race: &str) -> String {
    format!("{race}/subrace")
}
