use campaign::common::tables::{Skill, Table};
use campaign::view::text::character;
use godot::prelude::*;
use kernel::text::Text;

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
        describe(&id, character::calling_detail)
    }

    /// Returns what a calling's powers use up: `cooldowns`, `MP (MAG)` or `MP (FTH)`.
    #[func]
    fn resource_word(id: GString) -> GString {
        describe(&id, character::resource_label)
    }

    /// Returns a one-line summary of a race's rules.
    #[func]
    fn race_trait(id: GString) -> GString {
        describe(&id, character::race_traits_line)
    }

    /// Returns a skill's display name.
    #[func]
    fn skill_label(id: GString) -> GString {
        describe(&id, Skill::label)
    }
}

fn describe<T: Table>(id: &GString, to_text: fn(T) -> Text) -> GString {
    tr(&row(id).map(to_text).unwrap_or_default())
}
