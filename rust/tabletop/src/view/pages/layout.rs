//! The two ways that a page is laid out.

use crate::preferences::Layout;
use crate::view::{Page, Section};

impl Layout {
    /// On paper, the third column goes under whichever of the others is shorter, a section at a time.
    pub fn arrange(self, page: Page) -> Page {
        let [first, second, third] = page;
        if self == Self::Dashboard {
            return [first, second, third];
        }
        let mut page = [first, second, Vec::new()];
        for section in third {
            let shorter = usize::from(length(&page[1]) < length(&page[0]));
            page[shorter].push(section);
        }
        page
    }
}

/// Roughly, in rows.
fn length(column: &[Section]) -> usize {
    column
        .iter()
        .map(|section| {
            1 + if section.is_tiled {
                2
            } else {
                section.entries.len()
            }
        })
        .sum()
}
