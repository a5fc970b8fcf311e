use campaign::common::tables::{Skill, Table};
use godot::prelude::*;

use crate::boundary::{ids, row};

/// Lists the nine skills.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct Skills;

#[godot_api]
impl Skills {
    /// Returns the id of every skill, in order.
    #[func]
    fn ids() -> VarArray {
        ids(Skill::ALL)
    }

    /// Returns whether `id` names a skill.
    #[func]
    fn exists(id: GString) -> bool {
        row::<Skill>(&id).is_some()
    }
}
