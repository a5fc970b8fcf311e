use campaign::tables::{Skill, Table};
use godot::prelude::*;

use crate::boundary::{ids, row};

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
