//! What a button can ask of the store of characters. The app runs each.

use crate::character::Character;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AppCommand {
    New,
    /// Stores a character from elsewhere, and opens it.
    Add(Box<Character>),
    Open(String),
    /// Saves, and goes back to the manager. In the studio, goes back a page.
    Leave,
    OpenStudio,
    Duplicate(String),
    Delete(String),
    Undelete(String),
    /// One of the open character's versions, by its number.
    RestoreVersion(u64),
    KeepVersion,
    /// A file's bytes. A character lands in a new slot, and a source on the shelf.
    Import(Vec<u8>),
    Export(ExportFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Native,
    Foundry,
    /// The one that is open in the studio.
    Source,
}
