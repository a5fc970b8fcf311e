//! The table that sets people or gear side by side.

use campaign::content::Content;
use campaign::view::pages::{Comparison, ComparisonCell, ComparisonHead, Entry, Verdict};
use godot::classes::{Button, Control, Label};
use godot::prelude::*;
use kernel::text::Text;

use crate::boundary::parts::{Rows, parts};
use crate::ui::figure::FigureView;
use crate::ui::{FaceView, bind};

const ROW_SCENE: &str = "res://scenes/folio/ComparisonRow.tscn";

parts! {
    /// The nodes of `Comparison.tscn`.
    pub struct ComparisonParts {
        root: Gd<Control> = ".",
        pub heads: [HeadParts; 3] = "Head",
        rows: Gd<Control> = "Rows",
    }
}

parts! {
    /// The nodes at the top of one column.
    pub struct HeadParts {
        root: Gd<Control> = ".",
        face: Gd<FaceView> = "Face",
        figure: Gd<FigureView> = "Figure",
        note: Gd<Label> = "Note",
        title: Gd<Label> = "Title",
        pub choose: Gd<Button> = "Choose",
    }
}

parts! {
    struct RowParts {
        label: Gd<Label> = "Label",
        cells: [CellParts; 3] = "Cell",
    }
}

parts! {
    struct CellParts {
        root: Gd<Control> = ".",
        text: Gd<Label> = "Text",
        verdict: Gd<Label> = "Verdict",
    }
}

/// Shows a [`Comparison`].
pub struct ComparisonTable {
    parts: ComparisonParts,
    rows: Rows<RowParts>,
}

impl ComparisonTable {
    /// Wraps the table's nodes.
    pub fn new(parts: &ComparisonParts) -> Self {
        Self {
            rows: Rows::new(ROW_SCENE, &parts.rows),
            parts: parts.clone(),
        }
    }

    /// Shows a comparison, or hides the table. Each of `entries` gives a button to one of the
    /// columns after the first.
    pub fn bind(&mut self, content: &Content, comparison: Option<&Comparison>, entries: &[Entry]) {
        bind::visible(&self.parts.root, comparison.is_some());
        let Some(comparison) = comparison else { return };
        let entries = [None]
            .into_iter()
            .chain(entries.iter().map(Some))
            .chain(std::iter::repeat(None));
        bind::slots(
            &self.parts.heads,
            &Vec::from_iter(comparison.heads.iter().zip(entries)),
            |head| &head.root,
            |parts, (head, entry)| parts.bind(content, head, *entry),
        );
        for (parts, row) in self
            .rows
            .show(comparison.rows.len())
            .into_iter()
            .zip(&comparison.rows)
        {
            bind::label(&parts.label, &row.label);
            bind::slots(&parts.cells, &row.cells, |cell| &cell.root, CellParts::bind);
        }
    }
}

impl HeadParts {
    fn bind(&self, content: &Content, head: &ComparisonHead, entry: Option<&Entry>) {
        FaceView::show(&self.face, head.face.as_ref());
        bind::visible(&self.face, head.face.is_some());
        FigureView::show(&self.figure, content, head.figure.as_ref());
        bind::label(&self.note, &head.note.clone().capitalised());
        bind::label(&self.title, &head.title);
        let offer = entry.and_then(|entry| Some((entry, entry.actions.first()?)));
        bind::visible(&self.choose, offer.is_some());
        if let Some((entry, action)) = offer {
            bind::caption(&self.choose, &action.label);
            bind::name(
                &self.choose,
                &Text::join(": ", [&action.label, &entry.title].map(Text::clone)),
            );
            bind::hint(&self.choose, &entry.obstacle);
        }
    }
}

impl CellParts {
    fn bind(&self, cell: &ComparisonCell) {
        bind::label(&self.text, &cell.text);
        bind::optional(
            &self.verdict,
            &cell.verdict.map_or_else(Text::default, Verdict::label),
        );
        let is_worse = cell.verdict == Some(Verdict::Worse);
        bind::variation(
            &self.verdict,
            if is_worse {
                "DarkNoteUrgent"
            } else {
                "TitleKicker"
            },
        );
    }
}
