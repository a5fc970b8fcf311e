//! Edits a content source that is a folder. Each edit is returned as a [`FileEdit`] of one file,
//! which the caller applies. Swapping its two sides undoes it.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use serde_json::{Value, json};

use super::files::{path_on_disk, read_capped};
use super::kind::PATCH_KEY;
use super::media::{self, Picture, Track};
use super::source::id_error;
use super::{
    ContentError, ContentSource, Kind, Layout, MANIFEST, Manifest, entry_path, form, normalise,
    parse_value, pretty_json,
};
use crate::text::Text;
use crate::{disk, text};

/// Works out edits to the entries of one content source. It writes nothing itself.
pub struct SourceEditor<'a> {
    /// The folder that the source was read from.
    pub folder: &'a Path,
    /// The source as it was when the folder was last read.
    pub source: &'a ContentSource,
}

/// An entry or a patch exactly as it is written in its file.
#[derive(Clone, Debug)]
pub struct FileEntry {
    /// The file's path within its source.
    pub path: String,
    /// The entry's position, if the file is a list.
    index: Option<usize>,
    pub value: Value,
}

/// A change to one file, with its bytes before and after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdit {
    pub file: PathBuf,
    /// The old bytes, or `None` if the file is being created.
    pub before: Option<Vec<u8>>,
    /// The new bytes, or `None` if the file is being removed.
    pub after: Option<Vec<u8>>,
}

impl SourceEditor<'_> {
    /// Lists a source's entries of one kind. Files that can't be parsed are skipped.
    pub fn entries(source: &ContentSource, kind: &Kind) -> Vec<FileEntry> {
        let mut entries = Vec::new();
        for (path, bytes) in source.files.iter().filter(|(path, _)| kind.owns_file(path)) {
            let file_entry = |index, value| FileEntry {
                path: path.clone(),
                index,
                value,
            };
            match parse_value(path, bytes) {
                Ok(Value::Array(items)) => entries.extend(
                    items
                        .into_iter()
                        .enumerate()
                        .map(|(index, item)| file_entry(Some(index), item)),
                ),
                other => entries.extend(other.map(|value| file_entry(None, value))),
            }
        }
        entries
    }

    /// Returns the edit that creates a source in `parent`, with an id made from its name.
    ///
    /// Fails if the name makes no valid id, or a folder with that id exists.
    pub fn create_source(
        parent: &Path,
        name: &str,
        ruleset: &str,
    ) -> Result<FileEdit, ContentError> {
        let id = id_from_name(name);
        let folder = parent.join(&id);
        let problem = id_error(&id)
            .map(|_| text!("a name needs a letter or a digit, and at most 80"))
            .or(folder
                .exists()
                .then_some(text!("there is one of that name already")));
        problem.map_or(Ok(()), |problem| Err(ContentError::new(name, problem)))?;
        let manifest = Manifest {
            id,
            name: name.trim().into(),
            ruleset: ruleset.into(),
            ..Manifest::default()
        };
        Ok(FileEdit {
            file: folder.join(MANIFEST),
            before: None,
            after: Some(pretty_json(&json!(manifest)).into()),
        })
    }

    /// Returns the edit that sets the field at the JSON Pointer, or removes it if `value` is
    /// `None`.
    ///
    /// Fails if the entry has no such place, or its file can't be parsed.
    pub fn put(
        &self,
        entry: &FileEntry,
        pointer: &str,
        value: Option<Value>,
    ) -> Result<FileEdit, ContentError> {
        let mut changed = entry.value.clone();
        form::put(&mut changed, pointer, value).ok_or_else(|| {
            ContentError::new(&entry.path, text!("has no such field")).in_field(pointer)
        })?;
        self.replace(entry, Some(changed))
    }

    /// Returns the edit that removes an entry. Fails if its file can't be parsed.
    pub fn remove(&self, entry: &FileEntry) -> Result<FileEdit, ContentError> {
        self.replace(entry, None)
    }

    /// Returns the edit that adds a copy of `model` with this name and an id made from it.
    ///
    /// Fails if the id is invalid or taken, the kind has only one entry, or the file that it would
    /// go in can't take it.
    pub fn add(&self, kind: &Kind, model: &Value, name: &str) -> Result<FileEdit, ContentError> {
        let id = id_from_name(name);
        let is_taken = Self::entries(self.source, kind)
            .iter()
            .any(|entry| entry.value["id"] == id);
        let problem = id_error(&id)
            .map(|problem| text!("an id {problem}", problem = problem))
            .or(is_taken.then(|| text!("`{id}` is taken", id = Text::plain(&id))));
        let problem = problem
            .or((kind.layout == Layout::Single)
                .then(|| text!("there is only one of these; patch it")));
        problem.map_or(Ok(()), |problem| Err(ContentError::new(kind.path, problem)))?;
        let mut entry = model.as_object().cloned().unwrap_or_default();
        entry.shift_remove(PATCH_KEY);
        entry.shift_insert(0, "id".into(), json!(id));
        entry
            .get_mut("name")
            .into_iter()
            .for_each(|old_name| *old_name = name.trim().into());
        self.append(kind, &id, entry.into())
    }

    /// Returns the edit that adds an empty patch of another source's entry.
    ///
    /// Fails if the file that it would go in can't take it.
    pub fn add_patch(&self, kind: &Kind, id: &str) -> Result<FileEdit, ContentError> {
        let patch = if kind.layout == Layout::Single {
            json!({})
        } else {
            json!({PATCH_KEY: id})
        };
        self.append_patch(kind, id, patch)
    }

    /// Returns the edit that copies a picture or a track into its folder, over any of the same name.
    ///
    /// Fails if the file can't be read, is neither, or is past a limit.
    pub fn add_media(&self, file: &Path) -> Result<FileEdit, ContentError> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let refusal = |problem| ContentError::new(&*name, problem);
        let folder = media::folder_for(&name).ok_or_else(|| {
            refusal(text!(
                "is not a picture (PNG, JPEG, WebP or SVG) or music (OGG, MP3 or WAV)"
            ))
        })?;
        let bytes = fs::File::open(file)
            .and_then(read_capped)
            .map_err(ContentError::unreadable(&name))?;
        match folder {
            media::MUSIC => Track::read(bytes.as_slice().into()).map(drop),
            _ => Picture::read(&name, bytes.as_slice().into()).map(drop),
        }
        .map_err(refusal)?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let stem = Some(id_from_name(stem)).filter(|id| !id.is_empty());
        let stem = stem
            .ok_or_else(|| refusal(text!("needs a letter from a to z, or a digit, in its name")))?;
        let file = path_on_disk(
            self.folder,
            &format!("{folder}/{stem}.{}", extension.to_lowercase()),
        );
        let before =
            disk::none_if_missing(fs::read(&file)).map_err(ContentError::unreadable(&name))?;
        Ok(FileEdit {
            file,
            before,
            after: Some(bytes),
        })
    }

    pub(super) fn append_patch(
        &self,
        kind: &Kind,
        id: &str,
        patch: Value,
    ) -> Result<FileEdit, ContentError> {
        self.append(kind, &format!("{}_patch", id_from_name(id)), patch)
    }

    pub(super) fn no_change(&self) -> FileEdit {
        let edit = self.revision(MANIFEST, None);
        FileEdit {
            after: edit.before.clone(),
            ..edit
        }
    }

    fn append(&self, kind: &Kind, stem: &str, entry: Value) -> Result<FileEdit, ContentError> {
        let path = if kind.layout == Layout::Folder {
            entry_path(kind.path, stem)
        } else {
            kind.path.to_owned()
        };
        let file_json = match (self.read(&path)?, kind.layout) {
            (None, Layout::List) => json!([entry]),
            (None, _) => entry,
            (Some(Value::Array(items)), Layout::List) => {
                [&items, slice::from_ref(&entry)].concat().into()
            }
            (Some(_), _) => return Err(ContentError::new(path, text!("is in the way"))),
        };
        Ok(self.revision(&path, Some(file_json)))
    }

    pub(super) fn replace(
        &self,
        entry: &FileEntry,
        value: Option<Value>,
    ) -> Result<FileEdit, ContentError> {
        let Some(index) = entry.index else {
            return Ok(self.revision(&entry.path, value));
        };
        let mut file_json = self.read(&entry.path)?.unwrap_or_default();
        form::put(&mut file_json, &format!("/{index}"), value);
        Ok(self.revision(&entry.path, Some(file_json)))
    }

    fn read(&self, path: &str) -> Result<Option<Value>, ContentError> {
        self.source
            .files
            .get(path)
            .map(|bytes| parse_value(path, bytes))
            .transpose()
    }

    fn revision(&self, path: &str, file_json: Option<Value>) -> FileEdit {
        let file = if self.source.is_base() {
            self.folder.join(path)
        } else {
            path_on_disk(self.folder, path)
        };
        FileEdit {
            file,
            before: self.source.files.get(path).map(|bytes| bytes.to_vec()),
            after: file_json.map(|json| pretty_json(&json).into()),
        }
    }
}

impl FileEntry {
    /// Whether this changes another source's entry instead of adding one.
    pub fn is_patch(&self) -> bool {
        self.value.get(PATCH_KEY).is_some()
    }

    /// Returns the entry's id, or the id that a patch targets. It is empty for a kind with only one
    /// entry.
    pub fn id(&self) -> String {
        normalise::normalise_name(
            self.value["id"]
                .as_str()
                .or(self.value[PATCH_KEY].as_str())
                .unwrap_or_default(),
        )
    }
}

impl FileEdit {
    /// Writes or removes the file.
    ///
    /// Fails if the file no longer matches `before`, so that an edit made elsewhere is never lost,
    /// or if it can't be read or written.
    pub fn apply(&self) -> Result<(), ContentError> {
        self.check()?;
        let written = match &self.after {
            _ if self.after == self.before => Ok(()),
            Some(after) => disk::replace(&self.file, after),
            None => fs::remove_file(&self.file),
        };
        written.map_err(ContentError::unwritable(&self.file.display().to_string()))
    }

    /// Fails if the file no longer matches `before`.
    pub(super) fn check(&self) -> Result<(), ContentError> {
        let name = self.file.display().to_string();
        let present =
            disk::none_if_missing(fs::read(&self.file)).map_err(ContentError::unreadable(&name))?;
        if present != self.before {
            let problem = text!("was changed elsewhere, and has been left as it is");
            return Err(ContentError::new(name, problem));
        }
        Ok(())
    }
}

/// Makes an id from a name: "Salt Road" gives `salt_road`. It is empty if the name has no ASCII
/// letter or digit.
pub fn id_from_name(name: &str) -> String {
    let name = name.to_lowercase().replace('\'', "");
    Vec::from_iter(
        name.split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty()),
    )
    .join("_")
}
