//! What a page may have above its columns: a person's introduction, or a lineup of candidates.

use campaign::content::Content;
use campaign::view::pages::{Introduction, Lineup};
use godot::classes::{Control, Label};
use godot::prelude::*;

use super::comparison::{ComparisonParts, ComparisonTable};
use crate::boundary::parts::parts;
use crate::ui::bind;
use crate::ui::figure::FigureView;

parts! {
    /// The nodes of `Introduction.tscn`.
    pub struct IntroductionPanel {
        root: Gd<Control> = ".",
        figure: Gd<FigureView> = "Figure",
        who: Gd<Label> = "Who",
        fighting: Gd<Label> = "Fighting",
    }
}

parts! {
    /// The nodes of `Lineup.tscn`.
    pub struct LineupParts {
        root: Gd<Control> = ".",
        title: Gd<Label> = "Title",
        note: Gd<Label> = "Note",
        pub table: ComparisonParts = "Table",
    }
}

/// Shows a [`Lineup`].
pub struct LineupPanel {
    parts: LineupParts,
    table: ComparisonTable,
}

impl IntroductionPanel {
    /// Shows an introduction, or hides the panel.
    pub fn bind(&self, content: &Content, introduction: Option<&Introduction>) {
        bind::visible(&self.root, introduction.is_some());
        let Some(introduction) = introduction else {
            return;
        };
        FigureView::show(&self.figure, content, Some(&introduction.figure));
        bind::label(&self.who, &introduction.who);
        bind::label(&self.fighting, &introduction.fighting);
    }
}

impl LineupPanel {
    /// Wraps the panel's nodes.
    pub fn new(parts: &LineupParts) -> Self {
        Self {
            table: ComparisonTable::new(&parts.table),
            parts: parts.clone(),
        }
    }

    /// Shows a lineup, or hides the panel.
    pub fn bind(&mut self, content: &Content, lineup: Option<&Lineup>) {
        bind::visible(&self.parts.root, lineup.is_some());
        let Some(Lineup {
            section,
            comparison,
        }) = lineup
        else {
            return;
        };
        bind::label(&self.parts.title, &section.title);
        bind::label(&self.parts.note, &section.note);
        self.table.bind(content, Some(comparison), &section.entries);
    }
}
