use campaign::common::tables::Table;
use godot::prelude::*;

use super::lookup::{calling, content_in_play};
use crate::boundary::{id, ids, strings};

/// Looks up the rules of each calling. An unknown id gives `0`, `false`, `""` or `[]`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Callings;

#[godot_api]
impl Callings {
    /// Returns the id of every calling of the campaign being played, in order. Outside a campaign,
    /// the list has those of the mods that are switched on.
    #[func]
    fn ids() -> VarArray {
        strings(content_in_play().callings.iter().map(|calling| &calling.id))
    }

    /// Returns whether `id` names a calling.
    #[func]
    fn exists(id: GString) -> bool {
        calling(&id, |_, _| true)
    }

    /// Returns the number of sides on the calling's hit die.
    #[func]
    fn hit_die(id: GString) -> u32 {
        calling(&id, |_, rules| rules.hit_die.into())
    }

    /// Returns the heaviest armour that the calling wears: `light`, `medium` or `heavy`.
    #[func]
    fn armor(id: GString) -> GString {
        calling(&id, |_, rules| rules.armor.id().into())
    }

    /// Returns the attribute that matters most to the calling.
    #[func]
    fn primary(id: GString) -> GString {
        calling(&id, |_, rules| rules.primary.id().into())
    }

    /// Returns the two attributes whose saves the calling is trained in.
    #[func]
    fn saves(id: GString) -> VarArray {
        calling(&id, |_, rules| ids(&rules.saves))
    }

    /// Returns how many skills the calling picks from its pool.
    #[func]
    fn skill_count(id: GString) -> i64 {
        calling(&id, |_, rules| rules.skill_count.into())
    }

    /// Returns the skills that the calling may pick from.
    #[func]
    fn skill_pool(id: GString) -> VarArray {
        calling(&id, |_, rules| ids(&rules.skill_pool))
    }

    /// Returns the id of the calling's talent.
    #[func]
    fn talent(id: GString) -> GString {
        calling(&id, |_, rules| rules.talent.as_str().into())
    }

    /// Returns whether the calling casts spells.
    #[func]
    fn is_caster(id: GString) -> bool {
        calling(&id, |_, rules| rules.is_caster())
    }

    /// Returns the attribute that the calling casts with, or `""` if it doesn't cast.
    #[func]
    fn casting_stat(id: GString) -> GString {
        calling(&id, |_, rules| self::id(rules.casting_stat))
    }
}
