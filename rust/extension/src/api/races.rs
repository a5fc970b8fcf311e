use campaign::tables::{Race, RaceRules, Table};
use godot::prelude::*;

use crate::boundary::{ids, row};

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

fn race(id: &GString) -> RaceRules {
    row(id).map_or(RaceRules::PLAIN, Race::rules)
}
