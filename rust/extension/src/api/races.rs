use campaign::common::tables::{Race, RaceRules, Table};
use godot::prelude::*;

use crate::boundary::{ids, row};

/// Looks up the rules of each race. An unknown id gives `0`, `false` or `[]`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Races;

#[godot_api]
impl Races {
    /// Returns the id of every race, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Race::ALL)
    }

    /// Returns whether `id` names a race.
    #[func]
    fn exists(id: GString) -> bool {
        row::<Race>(&id).is_some()
    }

    /// Returns what the race adds to every saving throw.
    #[func]
    fn save_bonus(id: GString) -> u32 {
        race(&id).save_bonus
    }

    /// Returns what the race adds to saving throws against poison.
    #[func]
    fn poison_save_bonus(id: GString) -> u32 {
        race(&id).poison_save_bonus
    }

    /// Returns the skills that the race has without picking them.
    #[func]
    fn granted_skills(id: GString) -> VarArray {
        ids(race(&id).granted_skills)
    }

    /// Returns whether the race has `flag`, which is `nightsight`, `claws` or `keen_scent`.
    #[func]
    fn flag(id: GString, flag: GString) -> bool {
        row(&flag).is_some_and(|flag| race(&id).flags.contains(&flag))
    }

    /// Returns whether the race gets one extra skill of any kind.
    #[func]
    fn wants_bonus_skill(id: GString) -> bool {
        race(&id).wants_bonus_skill
    }
}

fn race(id: &GString) -> RaceRules {
    row(id).map_or(RaceRules::PLAIN, Race::rules)
}
