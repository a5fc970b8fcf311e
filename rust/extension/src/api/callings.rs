use campaign::common::tables::{Calling, CallingRules, Table};
use godot::prelude::*;

use crate::boundary::{id, ids, row};

/// Looks up the rules of each calling. An unknown id gives `0`, `false`, `""` or `[]`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Callings;

#[godot_api]
impl Callings {
    /// Returns the id of every calling, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Calling::ALL)
    }

    /// Returns whether `id` names a calling.
    #[func]
    fn exists(id: GString) -> bool {
        row::<Calling>(&id).is_some()
    }

    /// Returns the number of sides on the calling's hit die.
    #[func]
    fn hit_die(id: GString) -> u32 {
        calling(&id, |rules| rules.hit_die)
    }

    /// Returns the heaviest armour that the calling wears: `light`, `medium` or `heavy`.
    #[func]
    fn armor(id: GString) -> GString {
        calling(&id, |rules| rules.armor.id().into())
    }

    /// Returns the attribute that matters most to the calling.
    #[func]
    fn primary(id: GString) -> GString {
        calling(&id, |rules| rules.primary.id().into())
    }

    /// Returns the two attributes whose saves the calling is trained in.
    #[func]
    fn saves(id: GString) -> VarArray {
        calling(&id, |rules| ids(&rules.saves))
    }

    /// Returns how many skills the calling picks from its pool.
    #[func]
    fn skill_count(id: GString) -> i64 {
        calling(&id, |rules| rules.skill_count as i64)
    }

    /// Returns the skills that the calling may pick from.
    #[func]
    fn skill_pool(id: GString) -> VarArray {
        calling(&id, |rules| ids(rules.skill_pool))
    }

    /// Returns the id of the calling's talent.
    #[func]
    fn talent(id: GString) -> GString {
        calling(&id, |rules| rules.talent.id().into())
    }

    /// Returns whether the calling casts spells.
    #[func]
    fn is_caster(id: GString) -> bool {
        calling(&id, |rules| rules.casting_stat.is_some())
    }

    /// Returns the attribute that the calling casts with, or `""` if it doesn't cast.
    #[func]
    fn casting_stat(id: GString) -> GString {
        calling(&id, |rules| self::id(rules.casting_stat))
    }
}

fn calling<T: Default>(id: &GString, read: impl FnOnce(CallingRules) -> T) -> T {
    row(id).map(Calling::rules).map(read).unwrap_or_default()
}
