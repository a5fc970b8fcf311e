//! Reading content: JSON files in folders, with errors that name the file and the field.

mod error;
mod files;
mod json;

use serde::de::DeserializeOwned;

pub use self::error::ContentError;
pub use self::files::{DiskFiles, Files};
pub use self::json::parse;

/// Something stored as `<folder>/<id>.json`.
pub trait Entry: DeserializeOwned {
    fn id(&self) -> &str;
}

/// Reads many files, setting the bad ones aside so that every error is reported at once.
pub struct Reader<'a> {
    files: &'a dyn Files,
    errors: Vec<ContentError>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let errors = Vec::new();
        Self { files, errors }
    }

    pub fn file<T: DeserializeOwned>(&mut self, path: &str) -> Option<T> {
        read(self.files, path)
            .map_err(|error| self.report(error))
            .ok()
    }

    /// Every entry in `folder`, in order of file name.
    pub fn folder<T: Entry>(&mut self, folder: &str) -> Vec<T> {
        let ids = ids_in(self.files, folder).unwrap_or_else(|error| {
            self.report(error);
            Vec::new()
        });
        let mut entries = Vec::new();
        for id in ids {
            match read_entry(self.files, folder, &id) {
                Ok(entry) => entries.push(entry),
                Err(error) => self.report(error),
            }
        }
        entries
    }

    pub fn report(&mut self, error: ContentError) {
        self.errors.push(error);
    }

    /// Reports `error` unless its file, or a folder around it, already has one.
    pub fn report_once(&mut self, error: ContentError) {
        if !self
            .errors
            .iter()
            .any(|known| error.file.starts_with(&known.file))
        {
            self.report(error);
        }
    }

    pub fn into_errors(self) -> Vec<ContentError> {
        self.errors
    }
}

pub fn entry_path(folder: &str, id: &str) -> String {
    format!("{folder}/{id}.json")
}

/// The sorted ids of the entries in `folder`.
pub fn ids_in(files: &dyn Files, folder: &str) -> Result<Vec<String>, ContentError> {
    let names = files
        .list(folder)
        .map_err(|cause| ContentError::new(folder, format!("cannot be listed: {cause}")))?;
    let ids = names.iter().filter_map(|name| name.strip_suffix(".json"));
    let mut ids: Vec<_> = ids.map(String::from).collect();
    ids.sort();
    Ok(ids)
}

pub fn read<T: DeserializeOwned>(files: &dyn Files, path: &str) -> Result<T, ContentError> {
    let bytes = files
        .read(path)
        .map_err(|cause| ContentError::new(path, format!("cannot be read: {cause}")))?;
    parse(path, &bytes)
}

pub fn read_entry<T: Entry>(files: &dyn Files, folder: &str, id: &str) -> Result<T, ContentError> {
    let path = entry_path(folder, id);
    let entry: T = read(files, &path)?;
    if entry.id() != id {
        let problem = format!("is `{}`, but the file's name says `{id}`", entry.id());
        return Err(ContentError::new(path, problem).in_field("id"));
    }
    Ok(entry)
}
