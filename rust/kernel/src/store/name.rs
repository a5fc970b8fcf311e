//! A slot's name as a folder's name. Only lower-case letters, digits and `-` stand for themselves, so
//! no name reaches outside the store, and none collides on a file system that ignores case.

use std::path::{Path, PathBuf};

use super::StoreError;

pub const LONGEST: usize = 60;
/// Also keeps clear of the names that Windows reserves.
const PREFIX: &str = "slot-";
/// Under the limit of every common file system.
const LONGEST_FOLDER: usize = 240;

pub fn to_folder(name: &str) -> Result<String, StoreError> {
    let escape = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '-' => letter.to_string(),
        ' ' => "_".into(),
        'A'..='Z' => format!("+{}", letter.to_ascii_lowercase()),
        _ => format!("%{:x}%", u32::from(letter)),
    };
    let folder = PREFIX.to_owned() + &String::from_iter(name.chars().take(LONGEST + 1).map(escape));
    let is_sound = !name.trim().is_empty()
        && name.chars().count() <= LONGEST
        && !name.chars().any(char::is_control);
    if is_sound && folder.len() <= LONGEST_FOLDER {
        Ok(folder)
    } else {
        Err(StoreError::BadName(name.to_owned()))
    }
}

/// Nothing for a folder that [`to_folder`] did not name.
pub fn from_folder(folder: &str) -> Option<String> {
    let (mut letters, mut name) = (folder.strip_prefix(PREFIX)?.chars(), String::new());
    while let Some(letter) = letters.next() {
        name.push(match letter {
            '_' => ' ',
            '+' => letters.next()?.to_ascii_uppercase(),
            '%' => char::from_u32(
                u32::from_str_radix(
                    &String::from_iter(letters.by_ref().take_while(|&it| it != '%')),
                    16,
                )
                .ok()?,
            )?,
            plain => plain,
        });
    }
    (to_folder(&name).ok()? == folder).then_some(name)
}

/// A file in `folder` that is named after `name` and doesn't exist yet.
pub fn free_file(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let stem = String::from_iter(name.chars().take(LONGEST))
        .replace(|it: char| !it.is_alphanumeric(), "-");
    (1_u64..)
        .map(|it| folder.join(format!("{stem}-{it}.{extension}")))
        .find(|it| !it.exists())
        .unwrap_or_default()
}
