//! Shows a page as two columns of sections, each with its rows.

use campaign::view::pages::{Entry, Page, Section};
use godot::classes::{Button, Control, GridContainer, Label, ProgressBar};
use godot::prelude::*;
use kernel::text::Text;

use super::Folio;
use crate::boundary::parts::{Rows, parts};
use crate::ui::{FaceView, bind};

const SECTION_SCENE: &str = "res://scenes/folio/Section.tscn";
const ROW_SCENE: &str = "res://scenes/folio/Row.tscn";

parts! {
    struct SectionParts {
        title: Gd<Label> = "Title",
        note: Gd<Label> = "Note",
        empty: Gd<Label> = "Empty",
        rows: Gd<GridContainer> = "Rows",
    }
}

parts! {
    struct RowParts {
        root: Gd<Button> = ".",
        face: Gd<FaceView> = "Face",
        title: Gd<Label> = "Title",
        value: Gd<Label> = "Value",
        summary: Gd<Label> = "Summary",
        bar: Gd<ProgressBar> = "Bar",
    }
}

/// The two columns that a page is shown in.
pub struct PageColumns {
    columns: [Column; 2],
}

struct Column {
    root: Gd<Control>,
    sections: Rows<SectionParts>,
    /// The rows of each section that has been made so far.
    rows: Vec<Rows<RowParts>>,
}

impl PageColumns {
    /// Makes empty columns under `roots`.
    pub fn new(roots: &[Gd<Control>; 2]) -> Self {
        let column = |root: Gd<Control>| Column {
            sections: Rows::new(SECTION_SCENE, &root),
            rows: Vec::new(),
            root,
        };
        Self {
            columns: roots.clone().map(column),
        }
    }

    /// Shows `page`, and connects each new row to the screen.
    pub fn bind(&mut self, page: &Page, screen: &Gd<Folio>) {
        let halves: [&[Section]; 2] = page.sections.split_at(page.column_break()).into();
        for (side, (column, sections)) in self.columns.iter_mut().zip(halves).enumerate() {
            bind::visible(&column.root, !sections.is_empty());
            let shown = column.sections.show_wired(sections.len(), |_, new| {
                column.rows.push(Rows::new(ROW_SCENE, &new.rows))
            });
            for (place, ((parts, rows), section)) in shown
                .into_iter()
                .zip(&mut column.rows)
                .zip(sections)
                .enumerate()
            {
                parts.bind(section);
                let wire = |row, new: &RowParts| {
                    bind::on_press(&new.root, screen, move |screen| {
                        screen.open_detail(side, place, row)
                    })
                };
                for (row, entry) in rows
                    .show_wired(section.entries.len(), wire)
                    .into_iter()
                    .zip(&section.entries)
                {
                    row.bind(entry, section.columns > 1);
                }
            }
        }
    }
}

impl SectionParts {
    fn bind(&self, section: &Section) {
        bind::label(&self.title, &section.title);
        bind::optional(&self.note, &section.note);
        self.rows.clone().set_columns(section.columns.into());
        bind::label(&self.empty, &section.if_empty);
        bind::visible(&self.empty, section.entries.is_empty());
    }
}

impl RowParts {
    fn bind(&self, entry: &Entry, is_in_grid: bool) {
        // A screen reader can't see where in a grid the entry lies, which its summary says.
        let position = is_in_grid.then(|| entry.summary.clone());
        let name = Text::join(": ", position.into_iter().chain([entry.title.clone()]));
        bind::name(&self.root, &name);
        FaceView::show(&self.face, entry.face.as_ref());
        bind::visible(&self.face, entry.face.is_some());
        bind::label(&self.title, &entry.title);
        let look = match (entry.is_troubled, entry.obstacle.is_empty()) {
            (true, _) => "BodyTroubled",
            (false, true) => "Body",
            (false, false) => "BodyDim",
        };
        bind::variation(&self.title, look);
        bind::hint(&self.root, &entry.obstacle);
        bind::optional(&self.value, &entry.value);
        bind::optional(&self.summary, &entry.summary);
        bind::meter(&self.bar, entry.meter);
    }
}
