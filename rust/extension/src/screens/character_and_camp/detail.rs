//! The sheet that one entry opens into: where its numbers come from, and what each of its
//! actions would change.

use campaign::state::PersonId;
use campaign::view::pages::{Entry, action_preview};
use campaign::view::text::Line;
use godot::classes::{Button, Control, Label, ScrollContainer};
use godot::prelude::*;
use kernel::text::Text;

use super::comparison::{ComparisonParts, ComparisonTable};
use crate::api::GameState;
use crate::boundary::parts::parts;
use crate::ui::{Lines, Sheet, bind};

const LINE_SCENE: &str = "res://scenes/folio/Line.tscn";

parts! {
    /// The nodes of the detail sheet.
    pub struct DetailParts {
        sheet: Gd<Sheet> = ".",
        title: Gd<Label> = "Title",
        value: Gd<Label> = "Value",
        scroll: Gd<ScrollContainer> = "Scroll",
        blurb: Gd<Label> = "Blurb",
        table: ComparisonParts = "Table",
        lines: Gd<Control> = "Lines",
        outcomes: [OutcomeParts; 2] = "Outcome",
        pub buttons: [Gd<Button>; 2] = "Action",
    }
}

parts! {
    struct OutcomeParts {
        root: Gd<Control> = ".",
        title: Gd<Label> = "Title",
        refusal: Gd<Label> = "Refusal",
        lines: Gd<Control> = "Lines",
    }
}

/// The popup that explains one entry and previews its actions.
pub struct DetailSheet {
    parts: DetailParts,
    table: ComparisonTable,
    lines: Lines,
    outcome_lines: [Lines; 2],
}

impl DetailSheet {
    /// Wraps the sheet's nodes.
    pub fn new(parts: DetailParts) -> Self {
        Self {
            table: ComparisonTable::new(&parts.table),
            lines: Lines::new(LINE_SCENE, &parts.lines),
            outcome_lines: parts
                .outcomes
                .each_ref()
                .map(|outcome| Lines::new(LINE_SCENE, &outcome.lines)),
            parts,
        }
    }

    /// Opens the sheet for one entry of the person `about`.
    pub fn open(&mut self, state: &GameState, about: PersonId, entry: &Entry) {
        let parts = &mut self.parts;
        bind::label(&parts.title, &entry.title);
        bind::optional(&parts.value, &entry.value);
        let summary = entry.summary.clone().capitalised();
        let needs_summary =
            entry.comparison.is_none() && (entry.blurb.is_empty() || entry.lines.is_empty());
        bind::optional(
            &parts.blurb,
            &Text::join(
                "\n",
                [entry.blurb.clone()]
                    .into_iter()
                    .chain(needs_summary.then_some(summary)),
            ),
        );
        self.table
            .bind(state.content(), entry.comparison.as_ref(), &[]);
        bind::visible(&parts.lines, !entry.lines.is_empty());
        show_lines(&mut self.lines, &entry.lines);

        let slots = parts
            .outcomes
            .iter()
            .zip(&parts.buttons)
            .zip(&mut self.outcome_lines);
        for (index, ((outcome, button), rows)) in slots.enumerate() {
            let action = entry.actions.get(index);
            bind::visible(button, action.is_some());
            bind::visible(&outcome.root, action.is_some());
            let Some(action) = action else { continue };

            let previewed = action_preview(
                state.content(),
                state.campaign(),
                about,
                entry,
                &action.order,
            );
            let refusal = previewed.as_ref().err().map(|refusal| refusal.text());
            let lines = previewed.unwrap_or_default();
            bind::visible(&outcome.root, refusal.is_some() || !lines.is_empty());
            bind::caption(button, &action.label);
            bind::label(&outcome.title, &action.label);
            bind::optional(&outcome.refusal, &refusal.clone().unwrap_or_default());
            bind::disable_if_refused(button, refusal, Text::default());
            show_lines(rows, &lines);
        }
        parts.scroll.set_v_scroll(0);
        parts.sheet.bind_mut().open();
        parts
            .buttons
            .iter()
            .filter(|button| button.is_visible() && !button.is_disabled())
            .take(1)
            .for_each(bind::focus);
    }

    /// Closes the sheet.
    pub fn close(&mut self) {
        self.parts.sheet.bind_mut().close();
    }
}

fn show_lines(rows: &mut Lines, lines: &[Line]) {
    rows.bind(lines.iter().map(|line| (&line.label, &line.value)));
}
