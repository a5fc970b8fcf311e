//! The entries of several content sources together, with patches applied and references resolved.
//!
//! A ruleset's own entries keep their bare ids, and any other has the id `source:id`. In a source's
//! files, a bare id means that source's own entry if it has one, and otherwise the ruleset's.

mod index;
mod load;
mod moved;

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::index::{EntryKey, IdIndex};
use super::normalise::MAX_ERRORS;
use super::source::LineFinder;
use super::{ContentError, ContentSource, Kind, Layout, entry_path, position};
use crate::text;
use crate::text::Text;

/// The most entries that one source may have, including patches.
pub const MAX_ENTRIES: usize = 10_000;

/// The entries of several content sources, and every error found in them so far.
pub struct Library<'a> {
    kinds: &'a [Kind],
    sources: Vec<&'a ContentSource>,
    /// The entries of each kind, in order of source and then in the order written.
    entries: Vec<Vec<Entry<'a>>>,
    index: IdIndex,
    /// For each entry, the entries that it brings into play.
    gives: BTreeMap<EntryKey, Vec<EntryKey>>,
    errors: Vec<ContentError>,
    has_more_errors: bool,
    lines: LineFinder,
}

struct Entry<'a> {
    id: String,
    /// The entry's JSON, or `None` if it can't be deserialised.
    value: Option<Value>,
    location: EntryLocation<'a>,
    /// Where each patch of it is, with the fields that the patch changed.
    patches: Vec<(EntryLocation<'a>, Vec<String>)>,
}

/// Where an entry or a patch is written.
#[derive(Clone, Copy)]
struct EntryLocation<'a> {
    source: &'a ContentSource,
    path: &'a str,
    /// Its position, if the file is a list.
    index: Option<usize>,
}

impl<'a> Library<'a> {
    /// Loads the sources in order of priority. A bad entry is skipped and listed in
    /// [`Library::errors`], so that one run finds every error.
    pub fn read(kinds: &'a [Kind], sources: &[&'a ContentSource]) -> Self {
        let mut sources = Vec::from_iter(
            sources
                .iter()
                .flat_map(|&source| [source].into_iter().chain(source.supplement.as_deref())),
        );
        sources.sort_by_key(|source| {
            (
                !source.is_base(),
                source.manifest.priority,
                &source.manifest.id,
            )
        });
        let mut library = Self {
            kinds,
            entries: kinds.iter().map(|_| Vec::new()).collect(),
            index: IdIndex::new(kinds.len()),
            gives: BTreeMap::new(),
            errors: sources
                .iter()
                .flat_map(|source| source.errors.clone())
                .collect(),
            has_more_errors: false,
            lines: LineFinder::default(),
            sources,
        };
        library.load();
        library
    }

    /// Deserialises the entries of the kind that is kept at `path`. One that doesn't match `T` is
    /// skipped and listed in [`Library::errors`].
    pub fn all<T: DeserializeOwned>(&mut self, path: &str) -> Vec<T> {
        let mut entries = Vec::new();
        let Some(kind) = self.kind_at(path) else {
            return entries;
        };
        for index in 0..self.entries[kind].len() {
            match self.entries[kind][index]
                .value
                .as_ref()
                .map(serde_path_to_error::deserialize)
            {
                Some(Ok(entry)) => entries.push(entry),
                Some(Err(error)) => self.report_on_entry(
                    (kind, index),
                    &error.path().to_string(),
                    Text::plain(error.inner()),
                ),
                None => {}
            }
        }
        entries
    }

    /// Deserialises the only entry of a kind with [`Layout::Single`]. If it is missing or bad, this
    /// returns the default.
    pub fn one<T: DeserializeOwned + Default>(&mut self, path: &str) -> T {
        self.all(path).pop().unwrap_or_default()
    }

    /// Returns every id of the kinds with this name.
    pub fn ids(&self, name: &str) -> Vec<&str> {
        let kinds = self
            .kinds
            .iter()
            .zip(&self.entries)
            .filter(|(kind, _)| kind.is_named(name));
        kinds
            .flat_map(|(_, entries)| entries)
            .map(|entry| entry.id.as_str())
            .collect()
    }

    /// Returns the full name of everything that can stand for an asset of `folder`. The mods' own
    /// come first.
    pub fn assets(&self, folder: &str) -> Vec<String> {
        let Some(built_in) = index::asset_names(&self.sources, folder) else {
            return Vec::new();
        };
        let brought = self.sources.iter().flat_map(|source| {
            source
                .media
                .names(folder)
                .map(|name| format!("{}:{name}", source.manifest.id))
        });
        brought.chain(built_in.iter().cloned()).collect()
    }

    /// Returns the name of each kind, and each folder of assets.
    pub fn id_names(&self) -> BTreeSet<&str> {
        let kinds = self.kinds.iter().flat_map(|kind| [kind.id, kind.alias]);
        let folders = self.sources.iter().flat_map(|source| source.assets.keys());
        let folders = folders
            .map(String::as_str)
            .chain([super::media::PICTURES, super::media::MUSIC]);
        kinds
            .chain(folders)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// Whether an added source made or patched the entry `id` of the kind that is kept at `path`.
    pub fn is_modded(&self, path: &str, id: &str) -> bool {
        let key = self.kind_at(path).and_then(|kind| self.index.key(kind, id));
        key.map(|(kind, index)| &self.entries[kind][index])
            .is_some_and(|entry| !entry.location.source.is_base() || !entry.patches.is_empty())
    }

    /// Returns how many entries `source` has of each kind, including patches.
    pub fn counts(&self, source: &str) -> Vec<(&'static str, usize)> {
        let count = |entries: &Vec<Entry>| {
            let locations = entries.iter().flat_map(|entry| {
                entry
                    .patches
                    .iter()
                    .map(|(location, _)| location)
                    .chain([&entry.location])
            });
            locations
                .filter(|location| location.source.manifest.id == source)
                .count()
        };
        self.kinds
            .iter()
            .map(|kind| kind.id)
            .zip(self.entries.iter().map(count))
            .filter(|&(_, count)| count > 0)
            .collect()
    }

    /// Records an error that a ruleset's own check found, under the source, file and line that
    /// caused it.
    ///
    /// `error` must name the file as the ruleset's own source has it. If that file is a list, its
    /// field must begin with the entry's id.
    pub fn report(&mut self, error: ContentError) {
        match self.entry_named_by(&error) {
            Some((key, field)) => self.report_on_entry(key, field, error.problem.clone()),
            None => self.push_error(|| error),
        }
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

    /// Reports `problem` for each entry in `hidden` that can never come into play, because no
    /// reachable entry gives it. Each is named by its kind's path and its id.
    pub fn report_unreachable<'h>(
        &mut self,
        hidden: impl IntoIterator<Item = (&'h str, &'h str)>,
        problem: Text,
    ) {
        let key = |(path, id)| self.kind_at(path).and_then(|kind| self.index.key(kind, id));
        let mut hidden = BTreeSet::from_iter(hidden.into_iter().filter_map(key));
        let mut reachable = Vec::from_iter(self.gives.keys().filter(|key| !hidden.contains(key)));
        while let Some(giver) = reachable.pop() {
            reachable.extend(
                self.gives
                    .get(giver)
                    .into_iter()
                    .flatten()
                    .filter(|key| hidden.remove(key)),
            );
        }
        hidden
            .into_iter()
            .for_each(|key| self.report_on_entry(key, "", problem.clone()));
    }

    /// Whether more errors were found than are listed, so that looking for others would be wasted.
    pub(super) fn has_too_many_errors(&self) -> bool {
        self.has_more_errors
    }

    /// Returns the errors, in order of file and line.
    pub fn errors(&self) -> Vec<ContentError> {
        let mut errors = self.errors.clone();
        errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let more = errors.last().filter(|_| self.has_more_errors);
        errors.extend(more.map(|last| {
            ContentError::new(
                &last.file,
                text!(
                    "only the first {limit} errors are listed",
                    limit = Text::plain(MAX_ERRORS)
                ),
            )
        }));
        errors
    }

    fn kind_at(&self, path: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.path == path)
    }

    fn entry_named_by<'e>(&self, error: &'e ContentError) -> Option<(EntryKey, &'e str)> {
        let kind = self
            .kinds
            .iter()
            .position(|kind| kind.owns_file(&error.file))?;
        let field = error.field.as_deref().unwrap_or_default();
        let (id, field) = match self.kinds[kind].layout {
            Layout::List => field.split_once('.').unwrap_or((field, "")),
            Layout::Folder => (error.file.rsplit('/').next()?.strip_suffix(".json")?, field),
            Layout::Single => ("", field),
        };
        Some((self.index.key(kind, id)?, field))
    }

    /// Reports an error in the last patch that changed `field`, or else in the entry itself.
    fn report_on_entry(&mut self, (kind, index): EntryKey, field: &str, problem: Text) {
        let entry = &self.entries[kind][index];
        let changes_field = |keys: &[String]| {
            position::path_segments(field)
                .next()
                .is_none_or(|first| keys.iter().any(|key| key == first))
        };
        let patch = entry.patches.iter().rfind(|(_, keys)| changes_field(keys));
        let (location, id) = (
            patch.map_or(entry.location, |&(location, _)| location),
            entry.id.clone(),
        );
        self.report_at(location, &id, field, problem);
    }

    fn report_at(&mut self, location: EntryLocation, id: &str, field: &str, problem: Text) {
        let field = field.trim_start_matches('.');
        let (path, shown) = match location.index {
            Some(index) if id.is_empty() => {
                (format!("{index}.{field}"), format!("[{index}].{field}"))
            }
            Some(index) => (
                format!("{index}.{field}"),
                format!("{}.{field}", super::bare_id(id)),
            ),
            None => (field.to_owned(), field.to_owned()),
        };
        let (shown, mut lines) = (shown.trim_end_matches('.'), std::mem::take(&mut self.lines));
        self.push_error(|| lines.error_at(location.source, location.path, &path, shown, problem));
        self.lines = lines;
    }

    /// Records an error, unless there are too many already. It is built only if it will be listed.
    pub(super) fn push_error(&mut self, error: impl FnOnce() -> ContentError) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error());
        } else {
            self.has_more_errors = true;
        }
    }

    /// Reports each file of an added source that no kind would read.
    pub(super) fn report_unknown_files(&mut self) {
        let kinds = self.kinds;
        for source in self.sources.clone() {
            for path in source.files.keys().filter(|path| {
                *path != super::MANIFEST
                    && !kinds.iter().any(|kind| kind.owns_file(path))
                    && moved::fields_in(kinds, path).next().is_none()
            }) {
                self.push_error(|| {
                    let stem = path
                        .rsplit('/')
                        .next()
                        .unwrap_or_default()
                        .trim_end_matches(".json");
                    let known = Vec::from_iter(kinds.iter().map(|kind| {
                        if kind.layout == Layout::Folder {
                            entry_path(kind.path, stem)
                        } else {
                            kind.path.to_owned()
                        }
                    }));
                    ContentError::new(
                        source.display_path(path),
                        text!(
                            "is not a file that is read{nearest}",
                            nearest = super::did_you_mean(path, known.iter().map(String::as_str))
                        ),
                    )
                });
            }
        }
    }
}
