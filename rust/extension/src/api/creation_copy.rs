use campaign::common::tables::{Skill, Table};
use campaign::view::text::character;
use godot::prelude::*;

use super::lookup::{calling, race};
use crate::boundary::{row, tr};

/// Describes races, callings and skills for the creation screen. An unknown id gives `""`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct CreationCopy;

#[godot_api]
impl CreationCopy {
    /// Returns a one-line summary of a calling's rules.
    #[func]
    fn calling_detail(id: GString) -> GString {
        tr(&calling(&id, character::calling_detail))
    }

    /// Returns what a calling's powers use up: `cooldowns`, `MP (MAG)` or `MP (FTH)`.
    #[func]
    fn resource_word(id: GString) -> GString {
        tr(&calling(&id, |_, calling| {
            character::resource_label(calling)
        }))
    }

    /// Returns a one-line summary of a race's rules.
    #[func]
    fn race_trait(id: GString) -> GString {
        tr(&race(&id, character::race_traits_line))
    }

    /// Returns a skill's display name.
    #[func]
    fn skill_label(id: GString) -> GString {
        tr(&row(&id).map(Skill::label).unwrap_or_default())
    }
}
