//! Static lookups into the rules tables. An unknown id gives `0`, `false`, `""` or `[]`.

use campaign::tables::{Attribute, Calling, CallingRules, Race, RaceRules, Skill, Table};
use godot::prelude::*;

use crate::boundary::{id, ids, row};

/// The five attributes.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Attributes;

#[godot_api]
impl Attributes {
    /// Every attribute, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Attribute::ALL)
    }

    #[func]
    fn exists(id: GString) -> bool {
        row::<Attribute>(&id).is_some()
    }
}

/// The nine skills.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Skills;

#[godot_api]
impl Skills {
    /// Every skill, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Skill::ALL)
    }

    #[func]
    fn exists(id: GString) -> bool {
        row::<Skill>(&id).is_some()
    }
}

/// The mechanics of each race.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Races;

#[godot_api]
impl Races {
    /// Every race, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Race::ALL)
    }

    #[func]
    fn exists(id: GString) -> bool {
        row::<Race>(&id).is_some()
    }

    /// What the race adds to every save.
    #[func]
    fn save_bonus(id: GString) -> u32 {
        race(&id).save_bonus
    }

    /// What the race adds to saves against poison.
    #[func]
    fn poison_save_bonus(id: GString) -> u32 {
        race(&id).poison_save_bonus
    }

    /// The skills that the race has without picking them.
    #[func]
    fn granted_skills(id: GString) -> VarArray {
        ids(race(&id).granted_skills)
    }

    /// Whether the race has `nightsight`, `claws` or `keen_scent`.
    #[func]
    fn flag(id: GString, flag: GString) -> bool {
        row(&flag).is_some_and(|flag| race(&id).flags.contains(&flag))
    }

    /// Whether the race takes one more skill of any kind.
    #[func]
    fn wants_bonus_skill(id: GString) -> bool {
        race(&id).wants_bonus_skill
    }
}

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

fn race(id: &GString) -> RaceRules {
    row(id).map_or(RaceRules::PLAIN, Race::rules)
}

fn calling<T: Default>(id: &GString, read: impl FnOnce(CallingRules) -> T) -> T {
    row(id).map(Calling::rules).map(read).unwrap_or_default()
}
