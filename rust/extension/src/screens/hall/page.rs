//! A run, a deed or an entry of the codex, opened for reading.

use campaign::hall::view::Page;
use godot::classes::{Button, Control, Label};
use godot::prelude::*;

use crate::boundary::parts::{Rows, parts};
use crate::screens::chronicle::{BIOGRAPHY_SCENE, BiographyRow};
use crate::ui::bind;

parts! {
    /// The nodes of the page, and the buttons that only a run has.
    pub struct PageParts {
        root: Gd<Control> = "Page",
        title: Gd<Label> = "PageTitle",
        facts: Gd<Label> = "Facts",
        prose: Gd<Label> = "Prose",
        people: Gd<Control> = "People",
        pub copy_seed: Gd<Button> = "CopySeed",
        pub sail: Gd<Button> = "SailAgain",
    }
}

/// Shows one page at a time.
pub struct Reader {
    parts: PageParts,
    people: Rows<BiographyRow>,
}

impl Reader {
    /// Takes over the page's nodes.
    pub fn new(parts: &PageParts) -> Self {
        Self {
            people: Rows::new(BIOGRAPHY_SCENE, &parts.people),
            parts: parts.clone(),
        }
    }

    /// Shows a page, or hides the one that is showing.
    pub fn show(&mut self, page: Option<&Page>) {
        let (parts, is_a_run) = (&self.parts, page.is_some_and(|page| page.outset.is_some()));
        bind::visible(&parts.root, page.is_some());
        bind::visible(&parts.copy_seed, is_a_run);
        bind::visible(&parts.sail, is_a_run);
        let Some(page) = page else { return };
        bind::label(&parts.title, &page.title);
        bind::label(&parts.facts, &page.facts);
        bind::label(&parts.prose, &page.prose);
        let rows = self.people.show(page.people.len()).into_iter();
        rows.zip(&page.people)
            .for_each(|(row, person)| row.bind(person));
    }
}
