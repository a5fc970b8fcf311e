//! The two ways that a page is laid out.

use crate::preferences::Layout;
use crate::view::{Page, Section};

impl Layout {
    /// Fits a page to this layout. On paper, each section of the third column goes under the
    /// shorter of the other two.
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

/// The rough height of a column, in rows.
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
