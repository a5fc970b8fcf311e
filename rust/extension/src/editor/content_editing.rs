use std::sync::Arc;

use campaign::bot::Scenario;
use campaign::content::Content;
use campaign::ruleset::RULESET;
use godot::classes::Theme;
use godot::prelude::*;
use kernel::content::{ContentError, FileEdit, Kind, LayeredEntry, SourceEditor, form};
use kernel::text;
use kernel::text::Text;
use serde_json::{Value, json};

use super::form_data::{revision_to_dictionary, row_to_json, to_dictionary_array};
use super::open_source::OpenSource;
use crate::boundary::{self, native_path};
use crate::{sources, theme};

/// Edits the game's content, or one mod on top of it, for the editor's tools.
///
/// A method that edits changes nothing itself. It returns `{error}`, or a revision, `{file, before,
/// after}`, that [method apply] can carry out or undo. Values go in and out as JSON text.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct ContentWorkshop {
    source: OpenSource,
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
        self.source = OpenSource::read((!folder.is_empty()).then(|| native_path(&folder)));
    }

    /// Returns whether the open source's files have changed since they were read.
    #[func]
    fn is_stale(&self) -> bool {
        self.source.is_stale()
    }

    /// Returns the id of the open mod, or `""`.
    #[func]
    fn source_id(&self) -> GString {
        self.source.mod_id().into()
    }

    /// Returns the errors that `cargo xtask content check` would report.
    #[func]
    fn errors(&self) -> VarArray {
        boundary::strings(self.source.errors())
    }

    /// Returns `{message, kind, id, field, problem}` for each error. `kind` is empty if the error is
    /// not in an entry, and `field` is its path within the entry.
    #[func]
    fn problems(&self) -> VarArray {
        to_dictionary_array(self.source.errors().iter().map(|error| {
            let (kind, id, field) = self.source.place_of(error).unwrap_or_default();
            let (message, problem) = (error.to_string(), error.problem.to_string());
            json!({"message": message, "kind": kind, "id": id, "field": field, "problem": problem})
        }))
    }

    /// Returns every id of a kind, written as a reference to it would be.
    #[func]
    fn ids(&self, kind: GString) -> VarArray {
        boundary::strings(self.source.ids(&kind.to_string()))
    }

    /// Returns `{id, label, is_own, is_patched}` for each entry of a kind. Those that the open mod
    /// adds or patches come before the rest of the game's.
    #[func]
    fn entries(&self, kind: GString) -> VarArray {
        let record = |entry: &LayeredEntry| {
            let names = [entry.value["name"].as_str(), Some(&entry.id)];
            let name = names.into_iter().flatten().find(|name| !name.is_empty());
            json!({
                "id": entry.id,
                "label": name.map_or(kind.to_string(), String::from),
                "is_own": entry.own.is_some(),
                "is_patched": entry.own.is_some() && entry.original.is_some(),
            })
        };
        let entries = kind_by_id(&kind).map_or(&[][..], |kind| self.source.entries(kind));
        to_dictionary_array(entries.iter().map(record))
    }

    /// Returns an entry as it is written, with the open mod's patch of it applied.
    #[func]
    fn value(&self, kind: GString, index: i64) -> VarDictionary {
        let entry = self.entry(&kind, index);
        boundary::to_dictionary(entry.map_or(&Value::Null, |(_, entry)| &entry.value))
    }

    /// Returns the rows of an entry's form. Each has `{pointer, depth, label, about, can_remove,
    /// addition, input}`. An `input` of `flag`, `words` or `json` adds `value`; `number` adds
    /// `value`, `least` and `most`; and `choice` adds `value`, `options` and `values`.
    #[func]
    fn form(&self, kind: GString, index: i64) -> VarArray {
        let Ok((kind, entry)) = self.entry(&kind, index) else {
            return VarArray::new();
        };
        let ids = |name: &str| self.source.local_ids(name);
        let is_patch = entry.value.get(kernel::content::PATCH_KEY).is_some();
        let rows = form::rows(kind.shape(), &entry.value, is_patch, &ids);
        to_dictionary_array(rows.into_iter().map(row_to_json))
    }

    /// Returns a revision that sets the field at `pointer`. An empty `value` removes the field, and
    /// an empty `pointer` removes the entry. In a mod, a change to the game's entry makes a patch.
    #[func]
    fn put(&self, kind: GString, index: i64, pointer: GString, value: GString) -> VarDictionary {
        self.revise(&kind, index, |editor, kind, entry| {
            let value = (!value.is_empty())
                .then(|| kernel::content::parse_value("The value", value.to_string().as_bytes()))
                .transpose()?;
            match (&entry.own, pointer.is_empty()) {
                (_, false) => editor.change(kind, entry, [(pointer.to_string(), value)]),
                (Some(own), true) => editor.remove(own),
                (None, true) => Err(ContentError::new(
                    &entry.id,
                    text!("is the game's own, which a mod can change but not remove"),
                )),
            }
        })
    }

    /// Like [method put], for a dictionary from pointers to plain values. Null removes a field.
    #[func]
    fn put_all(&self, kind: GString, index: i64, fields: Variant) -> VarDictionary {
        let fields = object_of(&fields).into_iter();
        let fields =
            fields.map(|(pointer, value)| (pointer, Some(value).filter(|value| !value.is_null())));
        self.revise(&kind, index, |editor, kind, entry| {
            editor.change(kind, entry, fields)
        })
    }

    /// Returns a revision that adds a copy of this entry under a new name.
    #[func]
    fn add(&self, kind: GString, index: i64, name: GString) -> VarDictionary {
        self.revise(&kind, index, |editor, kind, entry| {
            editor.add(kind, &entry.value, &name.to_string())
        })
    }

    /// Returns a revision that adds the dictionary `value` as an entry, under a new name.
    #[func]
    fn create(&self, kind: GString, name: GString, value: Variant) -> VarDictionary {
        revision_to_dictionary(kind_by_id(&kind).and_then(|kind| {
            self.source
                .editor()?
                .add(kind, &object_of(&value).into(), &name.to_string())
        }))
    }

    /// Returns the id that a new entry or mod of this name gets.
    #[func]
    fn id_for(name: GString) -> GString {
        GString::from(&kernel::content::id_from_name(&name.to_string()))
    }

    /// Returns a revision that adds a patch of this entry to the open mod.
    #[func]
    fn patch(&self, kind: GString, index: i64) -> VarDictionary {
        self.revise(&kind, index, |editor, kind, entry| {
            editor.add_patch(kind, &entry.id)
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
        self.source.read_again();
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
        let content = self.content();
        let style = content
            .styles
            .iter()
            .find(|style| style_id == style.id.as_str())?;
        theme::build_from(style.clone()).ok()
    }
}

impl ContentWorkshop {
    /// Returns the game's content together with the open mod, as far as it can be read.
    pub fn content(&self) -> Arc<Content> {
        self.source.content()
    }

    pub(super) fn source(&self) -> &OpenSource {
        &self.source
    }

    /// Reads a scenario from a script value. It fails if that is not a scenario, or if the content
    /// has errors.
    pub fn scenario(&self, written: &Variant) -> Result<Scenario, Text> {
        let error = self.source.errors().first();
        error.map_or(Ok(()), |error| Err(Text::verbatim(error.to_string())))?;
        serde_json::from_value(boundary::to_json(written))
            .map_err(|error| Text::verbatim(error.to_string()))
    }

    fn entry(
        &self,
        kind: &GString,
        index: i64,
    ) -> Result<(&'static Kind, &LayeredEntry), ContentError> {
        let kind = kind_by_id(kind)?;
        let entry = usize::try_from(index)
            .ok()
            .and_then(|index| self.source.entries(kind).get(index));
        Ok((
            kind,
            entry.ok_or_else(|| ContentError::new(kind.id, text!("choose an entry first")))?,
        ))
    }

    fn revise(
        &self,
        kind: &GString,
        index: i64,
        edit: impl FnOnce(SourceEditor, &Kind, &LayeredEntry) -> Result<FileEdit, ContentError>,
    ) -> VarDictionary {
        let entry = self.entry(kind, index);
        revision_to_dictionary(
            entry.and_then(|(kind, entry)| edit(self.source.editor()?, kind, entry)),
        )
    }
}

/// Converts a dictionary. Each field has the conversion's limits to itself, as a figure or a world
/// is far larger than what scripts otherwise pass.
fn object_of(dictionary: &Variant) -> serde_json::Map<String, Value> {
    match boundary::to_json_with(dictionary, |_, value| boundary::to_json(value)) {
        Value::Object(fields) => fields,
        _ => serde_json::Map::new(),
    }
}

fn kind_by_id(id: &GString) -> Result<&'static Kind, ContentError> {
    let kind = RULESET.kinds.iter().find(|kind| *id == kind.id);
    kind.ok_or_else(|| ContentError::new(id.to_string(), text!("is not a kind of content")))
}
