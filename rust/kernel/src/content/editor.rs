//! Editing a source that is a folder. An edit is worked out as a [`Revision`] of one file, which can
//! be applied, and applied backwards to undo it.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use serde_json::{Value, json};

use super::files::path_on_disk;
use super::kind::PATCH;
use super::source::id_problem;
use super::{
    ContentError, Kind, Layout, MANIFEST, Manifest, Source, entry_path, form, lay_out, normalise,
    parse_value,
};
use crate::text::Text;
use crate::{disk, text};

pub struct Desk<'a> {
    pub folder: &'a Path,
    /// As the folder held it when it was last read.
    pub source: &'a Source,
}

/// An entry as its file has it.
#[derive(Clone, Debug)]
pub struct Filed {
    pub path: String,
    index: Option<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revision {
    pub file: PathBuf,
    /// Nothing for no file.
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl Desk<'_> {
    /// Those in a file that can't be read are left out.
    pub fn entries(source: &Source, kind: &Kind) -> Vec<Filed> {
        let mut entries = Vec::new();
        for (path, bytes) in source.files.iter().filter(|(path, _)| kind.holds(path)) {
            let filed = |index, value| Filed {
                path: path.clone(),
                index,
                value,
            };
            match parse_value(path, bytes) {
                Ok(Value::Array(items)) => entries.extend(
                    items
                        .into_iter()
                        .enumerate()
                        .map(|(index, item)| filed(Some(index), item)),
                ),
                other => entries.extend(other.map(|value| filed(None, value))),
            }
        }
        entries
    }

    /// A new source in `parent`, with an id made from its name.
    pub fn found(parent: &Path, name: &str, ruleset: &str) -> Result<Revision, ContentError> {
        let id = id_for(name);
        let folder = parent.join(&id);
        let problem = id_problem(&id)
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
        Ok(Revision {
            file: folder.join(MANIFEST),
            before: None,
            after: Some(lay_out(&json!(manifest)).into()),
        })
    }

    /// Changes the field at `pointer`, or with nothing, removes it.
    pub fn put(
        &self,
        entry: &Filed,
        pointer: &str,
        value: Option<Value>,
    ) -> Result<Revision, ContentError> {
        let mut changed = entry.value.clone();
        form::put(&mut changed, pointer, value).ok_or_else(|| {
            ContentError::new(&entry.path, text!("has no such field")).in_field(pointer)
        })?;
        self.replace(entry, Some(changed))
    }

    pub fn remove(&self, entry: &Filed) -> Result<Revision, ContentError> {
        self.replace(entry, None)
    }

    /// A new entry like `model`, under this name and an id made from it.
    pub fn add(&self, kind: &Kind, model: &Value, name: &str) -> Result<Revision, ContentError> {
        let id = id_for(name);
        let is_taken = Self::entries(self.source, kind)
            .iter()
            .any(|entry| entry.value["id"] == id);
        let problem = id_problem(&id)
            .map(|problem| text!("an id {problem}", problem = problem))
            .or(is_taken.then(|| text!("`{id}` is taken", id = Text::plain(&id))));
        let problem = problem
            .or((kind.layout == Layout::Single)
                .then(|| text!("there is only one of these; patch it")));
        problem.map_or(Ok(()), |problem| Err(ContentError::new(kind.path, problem)))?;
        let mut entry = model.as_object().cloned().unwrap_or_default();
        entry.shift_remove(PATCH);
        entry.shift_insert(0, "id".into(), json!(id));
        entry
            .get_mut("name")
            .into_iter()
            .for_each(|old_name| *old_name = name.trim().into());
        self.append(kind, &id, entry.into())
    }

    /// A patch of another source's entry, which changes nothing yet.
    pub fn add_patch(&self, kind: &Kind, id: &str) -> Result<Revision, ContentError> {
        let patch = if kind.layout == Layout::Single {
            json!({})
        } else {
            json!({PATCH: id})
        };
        self.append(kind, &format!("{}_patch", id_for(id)), patch)
    }

    fn append(&self, kind: &Kind, stem: &str, entry: Value) -> Result<Revision, ContentError> {
        let path = if kind.layout == Layout::Folder {
            entry_path(kind.path, stem)
        } else {
            kind.path.to_owned()
        };
        let whole = match (self.read(&path)?, kind.layout) {
            (None, Layout::List) => json!([entry]),
            (None, _) => entry,
            (Some(Value::Array(items)), Layout::List) => {
                [&items, slice::from_ref(&entry)].concat().into()
            }
            (Some(_), _) => return Err(ContentError::new(path, text!("is in the way"))),
        };
        Ok(self.revision(&path, Some(whole)))
    }

    fn replace(&self, entry: &Filed, value: Option<Value>) -> Result<Revision, ContentError> {
        let Some(index) = entry.index else {
            return Ok(self.revision(&entry.path, value));
        };
        let mut whole = self.read(&entry.path)?.unwrap_or_default();
        form::put(&mut whole, &format!("/{index}"), value);
        Ok(self.revision(&entry.path, Some(whole)))
    }

    fn read(&self, path: &str) -> Result<Option<Value>, ContentError> {
        self.source
            .files
            .get(path)
            .map(|bytes| parse_value(path, bytes))
            .transpose()
    }

    fn revision(&self, path: &str, whole: Option<Value>) -> Revision {
        let file = if self.source.is_base() {
            self.folder.join(path)
        } else {
            path_on_disk(self.folder, path)
        };
        Revision {
            file,
            before: self.source.files.get(path).map(|bytes| bytes.to_vec()),
            after: whole.map(|json| lay_out(&json).into()),
        }
    }
}

impl Filed {
    pub fn is_patch(&self) -> bool {
        self.value.get(PATCH).is_some()
    }

    /// Its own, or that of what it patches. Empty for the one entry of its kind.
    pub fn id(&self) -> String {
        normalise::name(
            self.value["id"]
                .as_str()
                .or(self.value[PATCH].as_str())
                .unwrap_or_default(),
        )
    }
}

impl Revision {
    /// Refuses if the file is no longer as `before` has it, so that no one's other edit is lost.
    pub fn apply(&self) -> Result<(), ContentError> {
        self.check()?;
        let written = match &self.after {
            Some(after) => disk::replace(&self.file, after),
            None => fs::remove_file(&self.file),
        };
        written.map_err(ContentError::unwritable(&self.file.display().to_string()))
    }

    pub(super) fn check(&self) -> Result<(), ContentError> {
        let name = self.file.display().to_string();
        let present =
            disk::unless_missing(fs::read(&self.file)).map_err(ContentError::unreadable(&name))?;
        if present != self.before {
            let problem = text!("was changed elsewhere, and has been left as it is");
            return Err(ContentError::new(name, problem));
        }
        Ok(())
    }
}

/// The letters and digits of a name, which may be none.
pub fn id_for(name: &str) -> String {
    let name = name.to_lowercase().replace('\'', "");
    Vec::from_iter(
        name.split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty()),
    )
    .join("_")
}
