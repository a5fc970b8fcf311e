//! Spelling a name without a keyboard.

use campaign::creation::LONGEST_NAME;
use godot::classes::{Button, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::ui::parts::parts;
use crate::ui::{Sheet, bind};

parts! {
    /// `LetterPad.tscn`. Each button under `%Letters` types its own text.
    pub struct LetterPad {
        pub sheet: Gd<Sheet> = ".",
        spelled: Gd<Label> = "Spelled",
        letters: Gd<Node> = "Letters",
        pub space: Gd<Button> = "Space",
        pub erase: Gd<Button> = "Erase",
    }
}

impl LetterPad {
    pub fn keys(&self) -> Vec<Gd<Button>> {
        let children = self.letters.get_children();
        children
            .iter_shared()
            .filter_map(|child| child.try_cast().ok())
            .collect()
    }

    pub fn bind(&self, name: &str) {
        bind::label(&self.spelled, &Text::verbatim(format!("{name}_")));
    }
}

/// The pad has no shift key: a letter is a capital when it starts a word.
pub fn type_letter(name: &mut String, letter: &str) {
    if name.chars().count() >= LONGEST_NAME {
        return;
    }
    if name.is_empty() || name.ends_with([' ', '-']) {
        name.push_str(&letter.to_uppercase());
    } else {
        name.push_str(&letter.to_lowercase());
    }
}
