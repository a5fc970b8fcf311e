//! Rows for the notes, features, attacks and spells that the player writes in.

use kernel::text;

use super::entry::Entry;
use crate::character::{CustomEntry, CustomEntryKind};
use crate::text_helpers::{shortened, verbatim};
use crate::view::{OverlayId, ViewContext};

/// A row for each custom entry of a kind, followed by one that adds another.
pub(crate) fn custom_entry_rows(context: &ViewContext, kind: CustomEntryKind) -> Vec<Entry> {
    let entry = |entry: &CustomEntry| Entry {
        body: verbatim(&entry.text),
        ..Entry::open_overlay(
            verbatim(&entry.name),
            OverlayId::CustomEntry(kind, entry.serial),
        )
        .note(shortened(&entry.text, 400))
    };
    context
        .sheet
        .character
        .written
        .iter()
        .filter(|entry| entry.kind == kind)
        .map(entry)
        .chain([add_custom_entry(kind)])
        .collect()
}

/// The row that adds a custom entry.
pub(crate) fn add_custom_entry(kind: CustomEntryKind) -> Entry {
    let title = match kind {
        CustomEntryKind::Note => text!("Write a note…"),
        CustomEntryKind::Feature => text!("Write in a feature…"),
        CustomEntryKind::Attack => text!("Write in an attack…"),
        CustomEntryKind::Spell => text!("Write in a spell…"),
    };
    Entry::open_overlay(title, OverlayId::CustomEntry(kind, 0))
}
