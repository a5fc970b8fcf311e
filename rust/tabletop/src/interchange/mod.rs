//! Bringing characters in from other tools, and sending them on.
//!
//! ```text
//! bytes -> a reader for the format -> Transcript -> landing -> Character + a report
//! ```

mod beyond;
mod bonuses;
pub mod bundle;
mod fields;
mod foundry;
pub mod foundry_export;
mod landing;
mod loose;
mod mpmb;
mod names;
mod official;
pub mod own;
mod standing;
mod terms;
mod tidy;
mod transcript;

use kernel::content::{LARGEST_FILE, decode, parse_value};
use kernel::store::Document;
use kernel::text;
use kernel::text::Text;

use self::fields::Fields;
use self::transcript::Transcript;
use crate::character::Character;
use crate::content::Shelf;

pub struct Imported {
    pub character: Character,
    /// How many of the file's entries were found in the rules.
    pub matched: usize,
    /// Each thing that was kept as a custom entry or an override.
    pub warnings: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text())]
pub enum ImportError {
    TooLarge,
    Damaged(String),
    Encrypted,
    NoFormFields,
    FormTooLarge,
    EmptyForm,
    UnknownKind,
    NewerRules,
    /// One of our own files, with what the store says of it.
    Own(Text),
}

impl ImportError {
    pub fn text(&self) -> Text {
        match self {
            Self::TooLarge => text!(
                "The file is larger than {limit} MB.",
                limit = LARGEST_FILE >> 20
            ),
            Self::Damaged(cause) => text!(
                "The file is cut short or damaged: {cause}.",
                cause = Text::clipped(cause, 200)
            ),
            Self::Encrypted => text!("The PDF is locked with a password. Save a copy without one."),
            Self::NoFormFields => {
                text!("The PDF has no form fields: it is a flattened print. Use the fillable file.")
            }
            Self::FormTooLarge => text!(
                "The form has more than {fields} fields, or more than {limit} MB of text.",
                fields = fields::MOST_FIELDS,
                limit = LARGEST_FILE >> 20
            ),
            Self::EmptyForm => text!("The form has no name and no class filled in."),
            Self::UnknownKind => text!(
                "This is not a character from Starmarch, D&D Beyond or Foundry, nor an official or MPMB sheet."
            ),
            Self::NewerRules => {
                text!("This character uses the 2024 rules, and Tabletop has only those of 2014.")
            }
            Self::Own(why) => why.clone(),
        }
    }
}

/// The format is told from the bytes. Nothing is stored, except the homebrew that one of our own files carries.
pub fn import(bytes: &[u8], shelf: &dyn Shelf) -> Result<Imported, ImportError> {
    let mut imported = read(bytes, shelf)?;
    imported
        .warnings
        .extend(tidy::tidy(&mut imported.character));
    match imported.character.fault() {
        Some(fault) => Err(ImportError::Damaged(fault.to_string())),
        None => Ok(imported),
    }
}

fn read(bytes: &[u8], shelf: &dyn Shelf) -> Result<Imported, ImportError> {
    if bytes.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    let is_pdf = bytes[..bytes.len().min(1024)]
        .windows(5)
        .any(|it| it == b"%PDF-");
    let transcript = if is_pdf {
        from_form(&Fields::of_pdf(bytes)?)?
    } else {
        let damaged = |error: kernel::content::ContentError| {
            ImportError::Damaged(error.line.map_or(error.problem.to_string(), |line| {
                format!("line {line}: {}", error.problem)
            }))
        };
        let first = bytes.iter().find(|it| it.is_ascii_graphic());
        match first {
            Some(b'<') => from_form(&Fields::of_xfdf(&decode("", bytes).map_err(damaged)?)?)?,
            // The parser names an empty file, a fence or a comment.
            None | Some(b'{' | b'`' | b'/') => {
                let file = parse_value("", bytes).map_err(damaged)?;
                if own::is_ours(&file) {
                    return own::import(&file, bytes, shelf);
                }
                beyond::read(&file)
                    .or_else(|| foundry::read(&file))
                    .ok_or(ImportError::UnknownKind)??
            }
            _ => return Err(ImportError::UnknownKind),
        }
    };
    Ok(landing::land(&shelf.read(&[]).0, transcript))
}

fn from_form(fields: &Fields) -> Result<Transcript, ImportError> {
    let transcript = mpmb::read(fields)
        .or_else(|| official::read(fields))
        .ok_or(ImportError::UnknownKind)?;
    if transcript.name.is_empty() && transcript.careers.is_empty() {
        Err(ImportError::EmptyForm)
    } else {
        Ok(transcript)
    }
}
