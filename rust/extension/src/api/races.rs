use godot::prelude::*;

use super::lookup::{content_in_play, race};
use crate::boundary::{ids, strings};

/// Looks up the rules of each race. An unknown id gives `0`, `false` or `[]`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Races;

#[godot_api]
impl Races {
    /// Returns the id of every race of the campaign being played, in order. Outside a campaign, the
    /// list has those of the mods that are switched on.
    #[func]
    fn ids() -> VarArray {
        strings(content_in_play().races.iter().map(|race| &race.id))
    }

    /// Returns whether `id` names a race.
    #[func]
    fn exists(id: GString) -> bool {
        race(&id, |_, _| true)
    }

    /// Returns what the race adds to every saving throw.
    #[func]
    fn save_bonus(id: GString) -> u32 {
        race(&id, |_, race| race.save_bonus.into())
    }

    /// Returns what the race adds to saving throws against poison.
    #[func]
    fn poison_save_bonus(id: GString) -> u32 {
        race(&id, |_, race| race.poison_save_bonus.into())
    }

    /// Returns the skills that the race has without picking them.
    #[func]
    fn granted_skills(id: GString) -> VarArray {
        race(&id, |_, race| ids(&race.granted_skills))
    }

    /// Returns whether the race has `flag`, such as `nightsight`, `claws` or `keen_scent`.
    #[func]
    fn flag(id: GString, flag: GString) -> bool {
        race(&id, |_, race| race.flags.contains(&flag.to_string()))
    }

    /// Returns whether the race gets one extra skill of any kind.
    #[func]
    fn wants_bonus_skill(id: GString) -> bool {
        race(&id, |_, race| race.wants_bonus_skill)
    }
}
