//! Fits the sheet to the window, as a dashboard or as paper.

use godot::classes::control::SizeFlags;
use godot::classes::{BoxContainer, Button, Control};
use godot::prelude::*;
use tabletop::preferences::Layout;

use crate::boundary::parts::parts;
use crate::boundary::translate;
use crate::theme::text_scale_of;
use crate::ui::bind;

const PAPER_WIDTH: f32 = 940.0;
/// Columns stack when they would be narrower than this at the normal text size.
const MIN_COLUMN_WIDTH: f32 = 330.0;
/// A tab's share of the paper's width, chosen so that the tabs make two rows of four.
const TAB_SHARE: f32 = 0.19;

parts! {
    /// The nodes that change with the layout.
    pub struct SheetLayout {
        sheet: Gd<Control> = "Sheet",
        columns: Gd<BoxContainer> = "Columns",
        third_column: Gd<Control> = "Column2",
    }
}

impl SheetLayout {
    /// Sizes the sheet for `room`, which is the window without the tray, and returns the layout
    /// used. If none is `wanted`, the shape of the room decides.
    pub fn fit(
        &mut self,
        wanted: Option<Layout>,
        room: Vector2,
        tabs: &mut [Gd<Button>],
    ) -> Layout {
        let layout = wanted.unwrap_or(if room.y > room.x {
            Layout::Paper
        } else {
            Layout::Dashboard
        });
        let is_paper = layout == Layout::Paper;
        let (width, count) = if is_paper {
            (room.x.min(PAPER_WIDTH), 2.0)
        } else {
            (room.x, 3.0)
        };
        let text_scale = text_scale_of(&self.sheet) * translation_length_ratio(tabs);
        self.columns
            .set_vertical(width / count < MIN_COLUMN_WIDTH * text_scale);
        bind::visible(&self.third_column, !is_paper);
        self.sheet.set_h_size_flags(if width < room.x {
            SizeFlags::SHRINK_CENTER
        } else {
            SizeFlags::FILL
        });
        self.sheet
            .set_custom_minimum_size(Vector2::new(if width < room.x { width } else { 0.0 }, 0.0));
        for tab in tabs {
            let height = tab.get_custom_minimum_size().y;
            tab.set_custom_minimum_size(Vector2::new(
                if is_paper { width * TAB_SHARE } else { height },
                height,
            ));
        }
        layout
    }
}

/// How much longer the player's language is than English, judged by the names of the tabs.
fn translation_length_ratio(tabs: &[Gd<Button>]) -> f32 {
    let english = Vec::from_iter(tabs.iter().map(|tab| tab.get_text().to_string()));
    let letters = |shown: fn(&str) -> String| {
        english
            .iter()
            .map(|label| shown(label).chars().count())
            .sum::<usize>() as f32
    };
    (letters(translate) / letters(str::to_owned)).max(1.0)
}
