//! The Notes page.

use kernel::text;

use crate::character::CustomEntryKind;
use crate::view::widgets::custom_entries::custom_entry_rows;
use crate::view::{Page, Section, ViewContext};

/// Builds the Notes page.
pub(crate) fn notes_page(context: &ViewContext) -> Page {
    let mut page = Page::default();
    let mut notes = custom_entry_rows(context, CustomEntryKind::Note);
    notes.rotate_right(1);
    for (column, share) in page.iter_mut().zip(notes.chunks(notes.len().div_ceil(3))) {
        column.push(Section::new(text!("Notes"), share.to_vec()));
    }
    page
}
