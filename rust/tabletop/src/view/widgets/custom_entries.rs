//! Rows for the notes, features, attacks and spells that the player writes in.

use kernel::text;

use super::entry::Entry;
use crate::character::{Writing, Written};
use crate::text_helpers::{brief, typed};
use crate::view::{Topic, ViewContext};

/// The last entry adds another.
pub fn custom_entry_rows(context: &ViewContext, kind: Writing) -> Vec<Entry> {
    let entry = |it: &Written| Entry {
        body: typed(&it.text),
        ..Entry::opens(typed(&it.name), Topic::Written(kind, it.serial)).note(brief(&it.text, 400))
    };
    context
        .sheet
        .character
        .written
        .iter()
        .filter(|it| it.kind == kind)
        .map(entry)
        .chain([add_custom_entry(kind)])
        .collect()
}

pub fn add_custom_entry(kind: Writing) -> Entry {
    let title = match kind {
        Writing::Note => text!("Write a note…"),
        Writing::Feature => text!("Write in a feature…"),
        Writing::Attack => text!("Write in an attack…"),
        Writing::Spell => text!("Write in a spell…"),
    };
    Entry::opens(title, Topic::Written(kind, 0))
}
