use campaign::view::pages::Entry;
use campaign::view::text::summarise;
use godot::classes::{Control, Label, ProgressBar};
use godot::prelude::*;
use kernel::text::Text;

use super::bind;
use crate::boundary::parts::parts;

parts! {
    /// The nodes of `Meter.tscn`, a labelled bar for a pool such as health.
    pub struct Meter {
        pub root: Gd<Control> = ".",
        title: Gd<Label> = "Title",
        value: Gd<Label> = "Value",
        bar: Gd<ProgressBar> = "Bar",
    }
}

impl Meter {
    /// Shows the pool's current and maximum values.
    pub fn bind(&self, pool: &Entry) {
        bind::label(&self.title, &pool.title);
        bind::label(&self.value, &pool.value);
        bind::meter(&self.bar, pool.meter);
        bind::variation(&self.bar, if pool.is_troubled { "DangerMeter" } else { "" });
        bind::name(&self.root, &pool.title);
        bind::hint(
            &self.root,
            &Text::join(" ", [pool.blurb.clone(), summarise(&pool.lines)]),
        );
    }
}
