//! A list of any length on a constant number of rows, which are moved to wherever it is scrolled.

use godot::builtin::Side;
use godot::classes::{Control, ScrollContainer};
use godot::prelude::*;

use crate::boundary::parts::{Part, clear_rows};
use crate::theme::text_scale_of;

/// Enough for the tallest window, with some beyond each end for the focus to move on to.
const ROWS: usize = 20;
const ROWS_ABOVE: usize = 3;
const GAP: f32 = 4.0;

/// A scrolling list that reuses a fixed number of row nodes, however many items it has.
pub struct LongList<Row> {
    scroll: Gd<ScrollContainer>,
    canvas: Gd<Control>,
    /// Item `n` is always on row `n % ROWS`, so a row keeps its item, and the focus, while it is in view.
    rows: Vec<(Gd<Control>, Row, Option<usize>)>,
    length: usize,
}

impl<Row: Part> LongList<Row> {
    /// The rows take the place of the placeholders in `canvas`, which is the child of `scroll`.
    pub fn new(scene: &str, scroll: Gd<ScrollContainer>, canvas: Gd<Control>) -> Self {
        clear_rows(&canvas);
        let rows = (0..ROWS)
            .map_while(|_| <(Gd<Control>, Row)>::spawn(scene, &canvas))
            .map(|(root, row)| (root, row, None))
            .collect();
        Self {
            scroll,
            canvas,
            rows,
            length: 0,
        }
    }

    /// Sets the number of items. Every row is bound again at the next [`LongList::follow`].
    pub fn set_length(&mut self, length: usize) {
        self.length = length;
        self.rows.iter_mut().for_each(|(.., item)| *item = None);
        let height = self.pitch() * length as f32;
        self.canvas
            .set_custom_minimum_size(Vector2::new(0.0, height));
    }

    /// Moves the rows to the scroll position, and calls `bind` for each row that now shows another
    /// item.
    pub fn follow(&mut self, mut bind: impl FnMut(&Row, usize)) {
        let pitch = self.pitch();
        let first =
            ((self.scroll.get_v_scroll() as f32 / pitch) as usize).saturating_sub(ROWS_ABOVE);
        let first = first.min(self.length.saturating_sub(ROWS));
        for item in first..first + ROWS {
            let Some((root, row, held)) = self.rows.get_mut(item % ROWS) else {
                return;
            };
            root.set_visible(item < self.length);
            if item < self.length && held.replace(item) != Some(item) {
                root.set_offset(Side::TOP, item as f32 * pitch);
                root.set_offset(Side::BOTTOM, (item + 1) as f32 * pitch - GAP);
                bind(row, item);
            }
        }
    }

    fn pitch(&self) -> f32 {
        self.rows.first().map_or(0.0, |(root, ..)| {
            root.get_custom_minimum_size().y * text_scale_of(root)
        }) + GAP
    }
}
