use campaign::tables::{Calling, CallingRules, Table};
use godot::prelude::*;

use crate::boundary::{id, ids, row};

/// The mechanics of each calling.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Callings;

#[godot_api]
impl Callings {
    /// Every calling, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Calling::ALL)
    }

    #[func]
    fn exists(id: GString) -> bool {
        row::<Calling>(&id).is_some()
    }

    /// The sides of the calling's hit die.
    #[func]
    fn hit_die(id: GString) -> u32 {
        calling(&id, |rules| rules.hit_die)
    }

    /// The heaviest armour worn: `light`, `medium` or `heavy`.
    #[func]
    fn armor(id: GString) -> GString {
        calling(&id, |rules| rules.armor.id().into())
    }

    /// The attribute that matters most.
    #[func]
    fn primary(id: GString) -> GString {
        calling(&id, |rules| rules.primary.id().into())
    }

    /// The two attributes whose saves are trained.
    #[func]
    fn saves(id: GString) -> VarArray {
        calling(&id, |rules| ids(&rules.saves))
    }

    /// How many skills are picked from the pool.
    #[func]
    fn skill_count(id: GString) -> i64 {
        calling(&id, |rules| rules.skill_count as i64)
    }

    #[func]
    fn skill_pool(id: GString) -> VarArray {
        calling(&id, |rules| ids(rules.skill_pool))
    }

    #[func]
    fn talent(id: GString) -> GString {
        calling(&id, |rules| rules.talent.id().into())
    }

    #[func]
    fn is_caster(id: GString) -> bool {
        calling(&id, |rules| rules.casting_stat.is_some())
    }

    /// The attribute that a caster casts with, or `""`.
    #[func]
    fn casting_stat(id: GString) -> GString {
        calling(&id, |rules| self::id(rules.casting_stat))
    }
}

fn calling<T: Default>(id: &GString, read: impl FnOnce(CallingRules) -> T) -> T {
    row(id).map(Calling::rules).map(read).unwrap_or_default()
}
