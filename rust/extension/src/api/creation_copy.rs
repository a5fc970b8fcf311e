use campaign::creation::copy;
use campaign::tables::{Skill, Table};
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::{row, tr};

/// The rules tables put into words. An unknown id gives `""`.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct CreationCopy;

#[godot_api]
impl CreationCopy {
    /// A calling's mechanics on one line.
    #[func]
    fn calling_detail(id: GString) -> GString {
        describe(&id, copy::calling_detail)
    }

    /// What a calling's powers run on: `cooldowns`, `MP (MAG)` or `MP (FTH)`.
    #[func]
    fn resource_word(id: GString) -> GString {
        describe(&id, copy::resource_word)
    }

    /// A race's mechanics on one line.
    #[func]
    fn race_trait(id: GString) -> GString {
        describe(&id, copy::race_trait)
    }

    /// A skill's id as words.
    #[func]
    fn skill_label(id: GString) -> GString {
        describe(&id, Skill::label)
    }
}

fn describe<T: Table>(id: &GString, to_text: fn(T) -> Text) -> GString {
    tr(&row(id).map(to_text).unwrap_or_default())
}
