//! A page's columns of sections.

use godot::classes::{Control, Label};
use godot::prelude::*;
use tabletop::view::Section;

use super::entry::EntryParts;
use super::wires::Wires;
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

pub struct Column {
    sections: Rows<SectionParts>,
    /// The rows and the tiles of each section.
    entries: Vec<[Rows<EntryParts>; 2]>,
}

impl Column {
    pub fn new(root: &Gd<Control>) -> Self {
        Self {
            sections: Rows::new(SECTION, root),
            entries: Vec::new(),
        }
    }

    pub fn bind(&mut self, sections: &[Section], wires: &mut Wires) {
        let shown = self.sections.show(sections.len(), |_, new| {
            self.entries
                .push([Rows::new(ROW, &new.rows), Rows::new(TILE, &new.tiles)])
        });
        for ((parts, section), lists) in shown.into_iter().zip(sections).zip(&mut self.entries) {
            bind::label(&parts.title, &section.title);
            bind::optional(&parts.note, &section.note);
            bind::visible(&parts.rows, !section.is_tiled);
            bind::visible(&parts.tiles, section.is_tiled);
            let rows = lists[usize::from(section.is_tiled)].show(section.entries.len(), |_, _| {});
            rows.into_iter()
                .zip(&section.entries)
                .for_each(|(row, entry)| row.bind(entry, wires));
        }
    }
}
