//! The Notes page.

use kernel::text;

use crate::character::Writing;
use crate::view::widgets::custom_entries::custom_entry_rows;
use crate::view::{Page, Section, ViewContext};

pub fn notes_page(context: &ViewContext) -> Page {
    let mut page = Page::default();
    let mut notes = custom_entry_rows(context, Writing::Note);
    notes.rotate_right(1);
    for (column, share) in page.iter_mut().zip(notes.chunks(notes.len().div_ceil(3))) {
        column.push(Section::of(text!("Notes"), share.to_vec()));
    }
    page
}
