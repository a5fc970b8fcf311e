//! Converts between a slot's name and its folder's name. Everything but lower-case letters, digits
//! and `-` is escaped, so no name reaches outside the store, and no two collide on a file system
//! that ignores case.

use std::path::{Path, PathBuf};

use super::StoreError;

/// The most characters in a slot's name.
pub(super) const MAX_NAME_CHARS: usize = 60;
/// Every slot's folder starts with this, which also avoids the names that Windows reserves.
const PREFIX: &str = "slot-";
/// The most bytes in a folder's name. Every common file system allows this many.
const MAX_FOLDER_BYTES: usize = 240;

/// Returns the folder's name for a slot. Fails if `name` is blank, too long or has control
/// characters.
pub(super) fn to_folder(name: &str) -> Result<String, StoreError> {
    let escape = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '-' => letter.to_string(),
        ' ' => "_".into(),
        'A'..='Z' => format!("+{}", letter.to_ascii_lowercase()),
        _ => format!("%{:x}%", u32::from(letter)),
    };
    let folder =
        PREFIX.to_owned() + &String::from_iter(name.chars().take(MAX_NAME_CHARS + 1).map(escape));
    let is_valid = !name.trim().is_empty()
        && name.chars().count() <= MAX_NAME_CHARS
        && !name.chars().any(char::is_control);
    if is_valid && folder.len() <= MAX_FOLDER_BYTES {
        Ok(folder)
    } else {
        Err(StoreError::BadName(name.to_owned()))
    }
}

/// Undoes [`to_folder`]. What someone added by hand, such as ` (copy)`, is kept as it reads.
pub(super) fn from_folder(folder: &str) -> String {
    let unescape = |escaped: &str| {
        let (mut letters, mut name) = (escaped.chars(), String::new());
        while let Some(letter) = letters.next() {
            name.push(match letter {
                '_' => ' ',
                '+' => letters.next()?.to_ascii_uppercase(),
                '%' => {
                    let digits = letters.by_ref().take_while(|&digit| digit != '%');
                    char::from_u32(u32::from_str_radix(&String::from_iter(digits), 16).ok()?)?
                }
                plain => plain,
            });
        }
        Some(name)
    };
    let name = folder.strip_prefix(PREFIX).and_then(unescape);
    name.unwrap_or_else(|| folder.to_owned())
}

/// Turns `wanted` into a legal slot name, adding a number if it is taken.
pub(super) fn unused(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let letters = wanted.trim().chars().filter(|letter| !letter.is_control());
    let mut stem = String::from_iter(letters.take(MAX_NAME_CHARS));
    while !stem.is_empty() && to_folder(&format!("{stem} 9999")).is_err() {
        stem.pop();
    }
    let numbered = (2_u64..).map(|number| format!("{stem} {number}"));
    [stem.clone()]
        .into_iter()
        .chain(numbered)
        .map(|name| name.trim().to_owned())
        .find(|name| !name.is_empty() && !is_taken(name))
        .unwrap_or(stem)
}

/// Returns the path of a file in `folder` that is named after `name` and doesn't exist yet.
pub fn unused_file_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let stem = String::from_iter(name.chars().take(MAX_NAME_CHARS))
        .replace(|letter: char| !letter.is_alphanumeric(), "-");
    (1_u64..)
        .map(|number| folder.join(format!("{stem}-{number}.{extension}")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}
