use godot::classes::{Control, Label};
use godot::prelude::*;
use kernel::text::Text;

use super::bind;
use crate::boundary::parts::{Rows, parts};

parts! {
    struct Line {
        label: Gd<Label> = "Label",
        value: Gd<Label> = "Value",
    }
}

/// A list of labels, each with a value beside it.
pub struct Lines(Rows<Line>);

impl Lines {
    /// Makes an empty list under `parent`, whose rows are instances of `scene`.
    pub fn new(scene: &'static str, parent: &Gd<Control>) -> Self {
        Self(Rows::new(scene, parent))
    }

    /// Shows one row for each label and value.
    pub fn bind<'a>(&mut self, lines: impl ExactSizeIterator<Item = (&'a Text, &'a Text)>) {
        for (row, (label, value)) in self.0.show(lines.len()).into_iter().zip(lines) {
            bind::label(&row.label, label);
            bind::optional(&row.value, value);
        }
    }
}
