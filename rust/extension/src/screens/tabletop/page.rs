//! Shows a page as columns of sections.

use godot::classes::{Control, Label};
use godot::prelude::*;
use tabletop::view::{Entry, Section};

use super::button_intents::ButtonIntents;
use super::entry::EntryParts;
use crate::boundary::parts::{Rows, parts};
use crate::ui::bind;

const SECTION: &str = "res://scenes/tabletop/Section.tscn";
const ROW: &str = "res://scenes/tabletop/Row.tscn";
const TILE: &str = "res://scenes/tabletop/Tile.tscn";

parts! {
    struct SectionParts {
        title: Gd<Label> = "Title",
        note: Gd<Label> = "Note",
        rows: Gd<Control> = "Rows",
        tiles: Gd<Control> = "Tiles",
    }
}

/// One column of the page.
pub struct Column {
    sections: Rows<SectionParts>,
    /// The rows and the tiles of each section.
    lists: Vec<[List; 2]>,
}

struct List {
    rows: Rows<EntryParts>,
    /// Kept to skip unchanged entries, because binding one takes about sixty calls into the engine.
    shown: Vec<Entry>,
}

impl Column {
    /// Starts an empty column under `root`.
    pub fn new(root: &Gd<Control>) -> Self {
        Self {
            sections: Rows::new(SECTION, root),
            lists: Vec::new(),
        }
    }

    /// Shows these sections.
    pub fn bind(&mut self, sections: Vec<Section>, intents: &mut ButtonIntents) {
        let shown = self.sections.show_wired(sections.len(), |_, new| {
            self.lists
                .push([List::new(ROW, &new.rows), List::new(TILE, &new.tiles)])
        });
        for ((parts, section), lists) in shown.into_iter().zip(sections).zip(&mut self.lists) {
            bind::label(&parts.title, &section.title);
            bind::optional(&parts.note, &section.note);
            bind::visible(&parts.rows, !section.is_tiled);
            bind::visible(&parts.tiles, section.is_tiled);
            lists[usize::from(section.is_tiled)].bind(section.entries, intents);
        }
    }

    /// Makes the next bind redraw every entry, as a change of language needs.
    pub fn invalidate(&mut self) {
        self.lists
            .iter_mut()
            .flatten()
            .for_each(|list| list.shown.clear());
    }
}

impl List {
    fn new(scene: &'static str, parent: &Gd<Control>) -> Self {
        Self {
            rows: Rows::new(scene, parent),
            shown: Vec::new(),
        }
    }

    fn bind(&mut self, entries: Vec<Entry>, intents: &mut ButtonIntents) {
        let rows = self.rows.show(entries.len());
        for (index, (row, entry)) in rows.into_iter().zip(&entries).enumerate() {
            match self.shown.get(index) {
                Some(shown) if shown.looks_like(entry) => row.update_intents(entry, intents),
                _ => row.bind(entry, intents),
            }
        }
        self.shown = entries;
    }
}
