use godot::classes::{Button, Label};
use godot::prelude::*;
use kernel::text::Text;

use super::bind;
use crate::boundary::parts::parts;

parts! {
    /// `Card.tscn`: something to choose, with a line about it.
    pub struct Card {
        pub root: Gd<Button> = ".",
        title: Gd<Label> = "Title",
        blurb: Gd<Label> = "Blurb",
    }
}

impl Card {
    pub const SCENE: &str = "res://scenes/shared/Card.tscn";

    pub fn bind(&self, title: &Text, blurb: &Text) {
        bind::name(&self.root, title);
        bind::label(&self.title, title);
        bind::optional(&self.blurb, blurb);
    }
}
