//! An entry as a designer sees it: as it stands once the open source's patch is laid over it.
//!
//! Editing one that belongs to the source underneath writes the difference as a patch, so that a
//! tool never has to know which of the two it is changing.

use serde_json::{Map, Value};

use super::kind::PATCH_KEY;
use super::{
    ContentError, FileEdit, FileEntry, Kind, Layout, Shape, SourceEditor, form, normalise,
};
use crate::text;

/// An entry of the open source, one of the source underneath, or the first patching the second.
#[derive(Clone, Debug)]
pub struct LayeredEntry {
    pub id: String,
    /// The entry with its patch applied.
    pub value: Value,
    /// What the open source has: the entry itself, or a patch of it.
    pub own: Option<FileEntry>,
    /// The entry as the source underneath has it.
    pub original: Option<Value>,
}

impl LayeredEntry {
    /// Lists the open source's entries, then those underneath that it leaves alone.
    pub fn list(kind: &Kind, own: &[FileEntry], underneath: &[FileEntry]) -> Vec<Self> {
        let mut untouched = Vec::from_iter(underneath.iter().map(|entry| (entry.id(), entry)));
        let mut entries = Vec::new();
        for entry in own {
            let (id, is_patch) = (
                entry.id(),
                entry.is_patch() || kind.layout == Layout::Single,
            );
            let original = untouched
                .iter()
                .position(|(other, _)| is_patch && *other == id)
                .map(|index| untouched.remove(index).1.value.clone());
            let value = original.clone().map_or(entry.value.clone(), |mut value| {
                normalise::apply_patch(kind.shape(), &mut value, entry.value.clone());
                value.as_object_mut().map(|map| map.shift_remove(PATCH_KEY));
                value
            });
            entries.push(Self {
                id,
                value,
                own: Some(entry.clone()),
                original,
            });
        }
        entries.extend(untouched.into_iter().map(|(id, entry)| Self {
            id,
            value: entry.value.clone(),
            own: None,
            original: Some(entry.value.clone()),
        }));
        entries
    }
}

impl SourceEditor<'_> {
    /// Returns the edit that sets the field at each JSON Pointer in turn, or removes it where the
    /// value is `None`. A patch that no longer changes anything is removed.
    ///
    /// Fails if the entry has no such place, or its file can't be parsed.
    pub fn change(
        &self,
        kind: &Kind,
        entry: &LayeredEntry,
        fields: impl IntoIterator<Item = (String, Option<Value>)>,
    ) -> Result<FileEdit, ContentError> {
        let mut changed = entry.value.clone();
        for (pointer, value) in fields {
            if value.is_some() || changed.pointer(&pointer).is_some() {
                form::put(&mut changed, &pointer, value).ok_or_else(|| {
                    ContentError::new(&entry.id, text!("has no such field")).in_field(pointer)
                })?;
            }
        }
        let written = match &entry.original {
            None => Some(changed),
            Some(original) if *original == changed => None,
            Some(original) => {
                let mut patch = difference(kind.shape(), original, changed);
                if let Some(fields) = patch.as_object_mut().filter(|_| !entry.id.is_empty()) {
                    fields.shift_insert(0, PATCH_KEY.into(), entry.id.as_str().into());
                }
                Some(patch)
            }
        };
        match (&entry.own, written) {
            (Some(own), written) => self.replace(own, written),
            (None, Some(patch)) => self.append_patch(kind, &entry.id, patch),
            (None, None) => Ok(self.no_change()),
        }
    }
}

/// Returns the smallest patch that turns `old` into `new`.
fn difference(shape: &Shape, old: &Value, new: Value) -> Value {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) if !matches!(shape, Shape::Variants { .. }) => {
            let removed = old.keys().filter(|key| !new.contains_key(*key));
            let mut patch = Map::from_iter(removed.map(|key| (key.clone(), Value::Null)));
            for (key, value) in new {
                let before = old.get(&key).unwrap_or(&Value::Null);
                if *before != value {
                    let inner = difference(shape.of_field(&key), before, value);
                    patch.insert(key, inner);
                }
            }
            patch.into()
        }
        (_, new) => new,
    }
}
