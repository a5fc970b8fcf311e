use godot::classes::{Button, Label};
use godot::prelude::*;
use kernel::text::Text;

use super::bind;
use crate::boundary::parts::parts;

parts! {
    /// The nodes of `Card.tscn`, a button with a title and a line of description.
    pub struct Card {
        pub root: Gd<Button> = ".",
        title: Gd<Label> = "Title",
        blurb: Gd<Label> = "Blurb",
    }
}

impl Card {
    /// The path of the card's scene.
    pub const SCENE: &str = "res://scenes/shared/Card.tscn";

    /// Shows a title, and a description unless that is empty.
    pub fn bind(&self, title: &Text, blurb: &Text) {
        bind::name(&self.root, title);
        bind::label(&self.title, title);
        bind::optional(&self.blurb, blurb);
    }
}
