//! Errors in saving and loading.

use std::io;
use std::path::Path;

use crate::content::{ContentError, MAX_FILE_BYTES, MAX_VALUES};
use crate::text;
use crate::text::Text;

/// Why a save could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum StoreError {
    BadName(String),
    NoSuchSlot(String),
    SlotTaken(String),
    /// Another writer has saved in the slot, or taken it away, since it was read.
    ChangedElsewhere(String),
    NoSuchSnapshot(String),
    /// A later version of the game wrote the file.
    Newer {
        file: String,
        version: u64,
        known: u64,
    },
    /// The file is not a save of this kind of document.
    OtherKind {
        file: String,
    },
    Damaged {
        file: String,
        cause: Text,
    },
    /// The save would be too large to read again, so it was not written.
    TooLarge,
    Unreadable {
        file: String,
        cause: String,
    },
    Unwritable {
        file: String,
        cause: String,
    },
}

impl StoreError {
    /// Returns the translatable message for the player.
    pub fn text(&self) -> Text {
        let plain = Text::verbatim;
        match self {
            Self::BadName(name) => text!(
                "{name} can't name a save: a name has 1 to {most} letters and no control characters.",
                name = Text::quoted(name),
                most = super::name::MAX_NAME_CHARS
            ),
            Self::NoSuchSlot(name) => {
                text!("There is no save called {name}.", name = Text::quoted(name))
            }
            Self::SlotTaken(name) => text!(
                "There is already a save called {name}.",
                name = Text::quoted(name)
            ),
            Self::ChangedElsewhere(name) => text!(
                "{name} was changed somewhere else.",
                name = Text::quoted(name)
            ),
            Self::NoSuchSnapshot(id) => text!("There is no snapshot {id}.", id = Text::quoted(id)),
            Self::Newer {
                file,
                version,
                known,
            } => text!(
                "{file} is from a newer version of the game (format {version}; this one reads up to {known}). It was left as it is.",
                file = plain(file),
                version = *version,
                known = *known
            ),
            Self::OtherKind { file } => {
                text!("{file} is not a save of this kind.", file = plain(file))
            }
            Self::Damaged { file, cause } => text!(
                "{file} is damaged: {cause}.",
                file = plain(file),
                cause = cause.clone()
            ),
            Self::TooLarge => text!(
                "A save can't be larger than {limit} MB or {values} values. What was saved before is whole.",
                limit = MAX_FILE_BYTES >> 20,
                values = MAX_VALUES
            ),
            Self::Unreadable { file, cause } => text!(
                "{file} could not be read: {cause}.",
                file = plain(file),
                cause = plain(cause)
            ),
            Self::Unwritable { file, cause } => text!(
                "{file} could not be written: {cause}. What was saved before is whole.",
                file = plain(file),
                cause = plain(cause)
            ),
        }
    }

    /// Returns a function for `map_err` that reports a JSON error as a damaged file.
    pub(crate) fn unparsed(file: &str) -> impl Fn(ContentError) -> Self {
        move |error| Self::Damaged {
            file: file.to_owned(),
            cause: match error.line {
                Some(line) => text!(
                    "line {line}: {problem}",
                    line = line,
                    problem = error.problem
                ),
                None => text!("it {problem}", problem = error.problem),
            },
        }
    }

    /// Returns a function for `map_err` that reports an I/O error as a failure to read `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Unreadable {
            file: path.display().to_string(),
            cause: cause.to_string(),
        }
    }

    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Unwritable {
            file: path.display().to_string(),
            cause: cause.to_string(),
        }
    }
}
