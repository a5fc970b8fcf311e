use std::path::PathBuf;

use campaign::bot::Scenario;
use campaign::content::Content;
use campaign::ruleset::RULESET;
use godot::classes::Theme;
use godot::prelude::*;
use kernel::content::{
    ContentError, ContentSource, FileEdit, FileEntry, Kind, Library, SourceEditor, form,
    open_source,
};
use kernel::text;
use kernel::text::Text;
use serde_json::json;

use super::form_data::{revision_to_dictionary, row_to_json, to_dictionary_array};
use crate::boundary::{self, CONTENT_ROOT, native_path};
use crate::{sources, theme};

/// Edits the game's content, or one mod on top of it, for the editor's dock.
///
/// A method that edits changes nothing itself. It returns `{error}`, or a revision, `{file, before,
/// after}`, that [method apply] can carry out or undo. Values go in and out as JSON text.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct ContentWorkshop {
    /// The open mod's folder, or `None` while the game's own content is open.
    folder: Option<PathBuf>,
    base: ContentSource,
    open_mod: Option<ContentSource>,
    open_errors: Vec<ContentError>,
}

#[godot_api]
impl ContentWorkshop {
    /// Returns `{name, folder}` for the game's own content, whose folder is `""`, and for each mod
    /// that is a folder.
    #[func]
    fn sources() -> VarArray {
        let mods = sources::installed(&RULESET)
            .into_iter()
            .filter(|found| found.path.is_dir());
        let mods = mods.map(|found| json!({"name": found.source.map_or(found.path.display().to_string(), |source| source.manifest.name), "folder": found.path}));
        to_dictionary_array(
            [json!({"name": RULESET.base.name, "folder": ""})]
                .into_iter()
                .chain(mods),
        )
    }

    /// Returns the id of each kind of content entry.
    #[func]
    fn kinds() -> VarArray {
        boundary::strings(RULESET.kinds.iter().map(|kind| kind.id))
    }

    /// Opens one of the folders from [method sources], and reads its files again.
    #[func]
    fn open(&mut self, folder: GString) {
        self.folder = (!folder.is_empty()).then(|| native_path(&folder));
        self.reload();
    }

    /// Returns the id of the open mod, or `""`.
    #[func]
    fn source_id(&self) -> GString {
        self.open_mod
            .as_ref()
            .map_or("", |source| &source.manifest.id)
            .into()
    }

    /// Returns the errors that `cargo xtask content check` would report.
    #[func]
    fn errors(&self) -> VarArray {
        boundary::strings(self.open_errors.iter().chain(&self.library().errors()))
    }

    /// Returns every id of a kind, written as a reference to it would be.
    #[func]
    fn ids(&self, kind: GString) -> VarArray {
        boundary::strings(self.library().ids(&kind.to_string()))
    }

    /// Returns `{id, label, is_own}` for each entry of a kind. The open mod's come before the
    /// game's.
    #[func]
    fn entries(&self, kind: GString) -> VarArray {
        let record = |(entry, is_own): (FileEntry, bool)| {
            let name = entry.value["name"]
                .as_str()
                .filter(|name| !name.is_empty())
                .map_or(entry.id(), String::from);
            let label = if entry.is_patch() {
                format!("Patch of {}", entry.id())
            } else if name.is_empty() {
                kind.to_string()
            } else {
                name
            };
            json!({"id": entry.id(), "label": label, "is_own": is_own})
        };
        to_dictionary_array(self.entries_of_kind(&kind).into_iter().map(record))
    }

    /// Returns the rows of an entry's form. Each has `{pointer, depth, label, about, can_remove,
    /// addition, input}`. An `input` of `flag`, `words` or `json` adds `value`; `number` adds
    /// `value`, `least` and `most`; and `choice` adds `value`, `options` and `values`.
    #[func]
    fn form(&self, kind: GString, index: i64) -> VarArray {
        let Ok((kind, entry, is_own)) = self.entry(&kind, index) else {
            return VarArray::new();
        };
        let (library, own) = (self.library(), format!("{}:", self.source_id()));
        let ids = |name: &str| {
            library
                .ids(name)
                .into_iter()
                .map(|id| id.strip_prefix(&own).unwrap_or(id).to_owned())
                .collect()
        };
        let is_patch =
            entry.is_patch() || is_own && self.open_mod.is_some() && entry.id().is_empty();
        to_dictionary_array(
            form::rows(kind.shape(), &entry.value, is_patch, &ids)
                .into_iter()
                .map(row_to_json),
        )
    }

    /// Returns a revision that sets the field at `pointer`. An empty `value` removes the field, and
    /// an empty `pointer` removes the entry.
    #[func]
    fn put(&self, kind: GString, index: i64, pointer: GString, value: GString) -> VarDictionary {
        self.revise(&kind, index, |desk, _, entry, is_own| {
            let value = (!value.is_empty())
                .then(|| kernel::content::parse_value("The value", value.to_string().as_bytes()))
                .transpose()?;
            match is_own {
                false => Err(ContentError::new(
                    entry.id(),
                    text!("is the game's own; patch it to change it from a mod"),
                )),
                true if pointer.is_empty() => desk.remove(entry),
                true => desk.put(entry, &pointer.to_string(), value),
            }
        })
    }

    /// Returns a revision that adds a copy of this entry under a new name.
    #[func]
    fn add(&self, kind: GString, index: i64, name: GString) -> VarDictionary {
        self.revise(&kind, index, |desk, kind, entry, _| {
            desk.add(kind, &entry.value, &name.to_string())
        })
    }

    /// Returns a revision that adds a patch of this entry to the open mod.
    #[func]
    fn patch(&self, kind: GString, index: i64) -> VarDictionary {
        self.revise(&kind, index, |desk, kind, entry, _| {
            desk.add_patch(kind, &entry.id())
        })
    }

    /// Returns a revision that creates a new mod in `user://sources`.
    #[func]
    fn found(name: GString) -> VarDictionary {
        revision_to_dictionary(SourceEditor::create_source(
            &sources::folder(),
            &name.to_string(),
            RULESET.id,
        ))
    }

    /// Changes a file from `before` to `after`, each null for no file. Returns what went wrong, or `""`.
    #[func]
    fn apply(&mut self, file: GString, before: Variant, after: Variant) -> GString {
        let bytes = |value: Variant| {
            Some(value)
                .filter(|value| !value.is_nil())?
                .try_to::<PackedByteArray>()
                .ok()
                .map(|bytes| bytes.to_vec())
        };
        let outcome = FileEdit {
            file: native_path(&file),
            before: bytes(before),
            after: bytes(after),
        }
        .apply();
        self.reload();
        GString::from(
            &outcome
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default(),
        )
    }

    /// Returns why the game could not start in a scenario, or `""` if it could.
    #[func]
    fn problem_with(&self, scenario: Variant) -> GString {
        let started = self
            .scenario(&scenario)
            .and_then(|scenario| scenario.start(&self.content()));
        boundary::tr(&started.err().unwrap_or_default())
    }

    /// Builds a style's theme from its file as that is now. Returns null if the style has errors.
    #[func]
    fn theme_of(&self, style_id: GString) -> Option<Gd<Theme>> {
        let style = self
            .content()
            .styles
            .into_iter()
            .find(|style| style_id == style.id.as_str())?;
        theme::build_from(style).ok()
    }
}

impl ContentWorkshop {
    /// Loads the game's content together with the open mod.
    pub fn content(&self) -> Content {
        Content::from_sources(&self.all()).0
    }

    /// Reads a scenario from a script value. It fails if that is not a scenario, or if the content
    /// has errors.
    pub fn scenario(&self, written: &Variant) -> Result<Scenario, Text> {
        let error = self
            .open_errors
            .iter()
            .cloned()
            .chain(self.library().errors())
            .next();
        error.map_or(Ok(()), |error| Err(Text::verbatim(error.to_string())))?;
        serde_json::from_value(boundary::to_json(written))
            .map_err(|error| Text::verbatim(error.to_string()))
    }

    fn reload(&mut self) {
        sources::clear_shipped_content();
        self.base = sources::base(&RULESET);
        (self.open_mod, self.open_errors) =
            match self.folder.as_deref().map(open_source).transpose() {
                Ok(open_mod) => (open_mod, Vec::new()),
                Err(open_errors) => (None, open_errors),
            };
    }

    fn all(&self) -> Vec<&ContentSource> {
        [&self.base].into_iter().chain(&self.open_mod).collect()
    }

    fn library(&self) -> Library<'_> {
        RULESET.check(&self.all())
    }

    fn entries_of_kind(&self, kind: &GString) -> Vec<(FileEntry, bool)> {
        let Some(kind) = kind_by_id(kind) else {
            return Vec::new();
        };
        let of = |source: &ContentSource| {
            SourceEditor::entries(source, kind)
                .into_iter()
                .zip(std::iter::repeat(source.is_base() == self.folder.is_none()))
        };
        self.all().into_iter().rev().flat_map(of).collect()
    }

    fn entry(
        &self,
        kind: &GString,
        index: i64,
    ) -> Result<(&'static Kind, FileEntry, bool), ContentError> {
        let entry = usize::try_from(index)
            .ok()
            .and_then(|index| self.entries_of_kind(kind).into_iter().nth(index));
        let (kind, (entry, is_own)) = kind_by_id(kind)
            .zip(entry)
            .ok_or_else(|| ContentError::new(kind.to_string(), text!("choose an entry first")))?;
        Ok((kind, entry, is_own))
    }

    fn revise(
        &self,
        kind: &GString,
        index: i64,
        edit: impl FnOnce(SourceEditor, &Kind, &FileEntry, bool) -> Result<FileEdit, ContentError>,
    ) -> VarDictionary {
        let folder = self
            .folder
            .clone()
            .unwrap_or_else(|| native_path(CONTENT_ROOT));
        revision_to_dictionary(self.entry(kind, index).and_then(|(kind, entry, is_own)| {
            self.open_errors.first().cloned().map_or(Ok(()), Err)?;
            edit(
                SourceEditor {
                    folder: &folder,
                    source: self.open_mod.as_ref().unwrap_or(&self.base),
                },
                kind,
                &entry,
                is_own,
            )
        }))
    }
}

fn kind_by_id(id: &GString) -> Option<&'static Kind> {
    RULESET.kinds.iter().find(|kind| *id == kind.id)
}
