//! A file of preferences that several running copies may change. Each writes only the keys that it changed.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{StoreError, file};
use crate::content::read_capped;
use crate::disk;

/// What a [`SharedFile`] holds. When changes are merged, each list is treated as a set.
pub trait Preferences: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Parses a file's bytes. `file` is the name that errors use. Fails if the file is damaged, of
    /// another kind, or from a newer version.
    fn decode(file: &str, bytes: &[u8]) -> Result<Self, StoreError>;

    /// Returns the bytes to write to the file.
    fn encode(&self) -> Vec<u8>;
}

/// A file of preferences that merges this window's changes with those of any other.
pub struct SharedFile<P> {
    path: PathBuf,
    /// The preferences as this window last read or wrote them.
    base: P,
}

impl<P: Preferences> SharedFile<P> {
    /// Opens the file and returns its preferences. If it is missing, they are the defaults. If it
    /// can't be read, they are the defaults and the error is returned too.
    pub fn open(path: PathBuf) -> (Self, P, Option<StoreError>) {
        let (preferences, error) = match read(&path) {
            Ok(preferences) => (preferences, None),
            Err(error) => (P::default(), Some(error)),
        };
        let base = preferences.clone();
        (Self { path, base }, preferences, error)
    }

    /// Writes what has changed since the last call over what the file holds now. A damaged file is
    /// first copied beside it.
    ///
    /// Fails if the file can't be read or written, or a newer version of the game wrote it.
    pub fn save(&mut self, preferences: &P) -> Result<(), StoreError> {
        if *preferences == self.base {
            return Ok(());
        }
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let _lock = disk::lock(folder).map_err(StoreError::writing(&self.path))?;
        let mut stored = match read::<P>(&self.path) {
            Ok(stored) => json!(stored),
            Err(StoreError::Damaged { .. } | StoreError::OtherKind { .. }) => {
                let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
                file::back_up_damaged(&self.path, folder, &format!("{stem}-damaged"))?;
                json!(self.base)
            }
            Err(error) => return Err(error),
        };
        merge(&json!(self.base), &json!(preferences), &mut stored);
        let merged: P = serde_json::from_value(stored).unwrap_or_else(|_| preferences.clone());
        file::write(&self.path, &merged.encode())?;
        self.base = preferences.clone();
        Ok(())
    }
}

fn read<P: Preferences>(path: &Path) -> Result<P, StoreError> {
    let bytes = disk::none_if_missing(File::open(path).and_then(read_capped));
    match bytes.map_err(StoreError::reading(path))? {
        Some(bytes) => P::decode(&path.display().to_string(), &bytes),
        None => Ok(P::default()),
    }
}

/// Applies to `theirs` the changes that lead from `base` to `ours`.
fn merge(base: &Value, ours: &Value, theirs: &mut Value) {
    match (base, ours, theirs) {
        _ if base == ours => {}
        (Value::Object(base), Value::Object(ours), Value::Object(theirs)) => {
            theirs.retain(|key, _| ours.contains_key(key) || !base.contains_key(key));
            for (key, value) in ours
                .iter()
                .filter(|(key, value)| base.get(*key) != Some(value))
            {
                let before = base.get(key).unwrap_or(&Value::Null);
                merge(before, value, theirs.entry(key).or_insert(Value::Null));
            }
        }
        (Value::Array(base), Value::Array(ours), Value::Array(theirs)) => {
            theirs.retain(|item| ours.contains(item) || !base.contains(item));
            let is_added = |item: &&Value| !base.contains(item) && !theirs.contains(item);
            let added = Vec::from_iter(ours.iter().filter(is_added).cloned());
            theirs.extend(added);
        }
        (_, _, theirs) => *theirs = ours.clone(),
    }
}
