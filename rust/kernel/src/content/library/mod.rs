//! The entries of several sources together, each under its source's id and its own.
//!
//! A ruleset's own entries keep their bare ids, and any other is `source:id`. In a source's files, a
//! bare id means its own entry if it has one, and otherwise the ruleset's.

mod index;
mod load;

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::index::{Index, Key};
use super::normalise::MOST_ERRORS;
use super::source::LineFinder;
use super::{ContentError, Kind, Layout, Source, entry_path, position};
use crate::text;
use crate::text::Text;

/// In one source, patches included.
pub const MOST_ENTRIES: usize = 10_000;

pub struct Library<'a> {
    kinds: &'a [Kind],
    sources: Vec<&'a Source>,
    /// For each kind: in order of source, and then as written.
    shelves: Vec<Vec<Entry<'a>>>,
    index: Index,
    /// From each entry to those that it brings into play.
    gifts: BTreeMap<Key, Vec<Key>>,
    errors: Vec<ContentError>,
    has_more_errors: bool,
    lines: LineFinder,
}

struct Entry<'a> {
    id: String,
    /// Nothing if it can't be read.
    value: Option<Value>,
    home: Place<'a>,
    /// Each with the fields that it changed.
    patches: Vec<(Place<'a>, Vec<String>)>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    source: &'a Source,
    path: &'a str,
    /// In a file that is a list.
    index: Option<usize>,
}

impl<'a> Library<'a> {
    /// Bad entries are set aside, so that every error is found at once.
    pub fn read(kinds: &'a [Kind], sources: &[&'a Source]) -> Self {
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
            shelves: kinds.iter().map(|_| Vec::new()).collect(),
            index: Index::new(kinds.len()),
            gifts: BTreeMap::new(),
            errors: sources
                .iter()
                .flat_map(|source| source.errors.clone())
                .collect(),
            has_more_errors: false,
            lines: LineFinder::default(),
            sources,
        };
        library.gather();
        library
    }

    /// The entries of the kind that is kept at `path`.
    pub fn all<T: DeserializeOwned>(&mut self, path: &str) -> Vec<T> {
        let mut entries = Vec::new();
        let Some(kind) = self.kind_at(path) else {
            return entries;
        };
        for place in 0..self.shelves[kind].len() {
            match self.shelves[kind][place]
                .value
                .as_ref()
                .map(serde_path_to_error::deserialize)
            {
                Some(Ok(entry)) => entries.push(entry),
                Some(Err(error)) => self.blame(
                    (kind, place),
                    &error.path().to_string(),
                    Text::plain(error.inner()),
                ),
                None => {}
            }
        }
        entries
    }

    pub fn one<T: DeserializeOwned + Default>(&mut self, path: &str) -> T {
        self.all(path).pop().unwrap_or_default()
    }

    /// Every id of the kinds with this name, or every asset in the folder of this name.
    pub fn ids(&self, name: &str) -> Vec<&str> {
        let shelves = self
            .kinds
            .iter()
            .zip(&self.shelves)
            .filter(|(kind, _)| kind.answers_to(name));
        let assets = self
            .sources
            .iter()
            .filter_map(|source| source.assets.get(name))
            .flatten();
        shelves
            .flat_map(|(_, shelf)| shelf)
            .map(|entry| entry.id.as_str())
            .chain(assets.map(String::as_str))
            .collect()
    }

    /// How many entries `source` has of each kind, patches included.
    pub fn counts(&self, source: &str) -> Vec<(&'static str, usize)> {
        let count = |shelf: &Vec<Entry>| {
            let places = shelf.iter().flat_map(|entry| {
                entry
                    .patches
                    .iter()
                    .map(|(place, _)| place)
                    .chain([&entry.home])
            });
            places
                .filter(|place| place.source.manifest.id == source)
                .count()
        };
        self.kinds
            .iter()
            .map(|kind| kind.id)
            .zip(self.shelves.iter().map(count))
            .filter(|&(_, count)| count > 0)
            .collect()
    }

    /// Takes an error that names a file as the ruleset's own source has it, and a field that begins with
    /// an id if that file is a list. It is filed under the source, file and line that are to blame.
    pub fn report(&mut self, error: ContentError) {
        match self.entry_named_by(&error) {
            Some((key, field)) => self.blame(key, field, error.problem.clone()),
            None => self.file_error(|| error),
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

    /// Reports each of `hidden`, a path and an id, that nothing else in play brings in.
    pub fn report_unreachable<'h>(
        &mut self,
        hidden: impl IntoIterator<Item = (&'h str, &'h str)>,
        problem: Text,
    ) {
        let key = |(path, id)| self.kind_at(path).and_then(|kind| self.index.key(kind, id));
        let mut hidden = BTreeSet::from_iter(hidden.into_iter().filter_map(key));
        let mut in_play = Vec::from_iter(self.gifts.keys().filter(|key| !hidden.contains(key)));
        while let Some(giver) = in_play.pop() {
            in_play.extend(
                self.gifts
                    .get(giver)
                    .into_iter()
                    .flatten()
                    .filter(|key| hidden.remove(key)),
            );
        }
        hidden
            .into_iter()
            .for_each(|key| self.blame(key, "", problem.clone()));
    }

    /// Whether more errors were found than are listed, so that looking for others is wasted.
    pub fn has_too_many_errors(&self) -> bool {
        self.has_more_errors
    }

    /// In order of file and line.
    pub fn errors(&self) -> Vec<ContentError> {
        let mut errors = self.errors.clone();
        errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let more = errors.last().filter(|_| self.has_more_errors);
        errors.extend(more.map(|last| {
            ContentError::new(
                &last.file,
                text!(
                    "only the first {limit} errors are listed",
                    limit = Text::plain(MOST_ERRORS)
                ),
            )
        }));
        errors
    }

    fn kind_at(&self, path: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.path == path)
    }

    fn entry_named_by<'e>(&self, error: &'e ContentError) -> Option<(Key, &'e str)> {
        let kind = self.kinds.iter().position(|kind| kind.holds(&error.file))?;
        let field = error.field.as_deref().unwrap_or_default();
        let (id, field) = match self.kinds[kind].layout {
            Layout::List => field.split_once('.').unwrap_or((field, "")),
            Layout::Folder => (error.file.rsplit('/').next()?.strip_suffix(".json")?, field),
            Layout::Single => ("", field),
        };
        Some((self.index.key(kind, id)?, field))
    }

    /// The last patch of a field answers for it.
    fn blame(&mut self, (kind, place): Key, field: &str, problem: Text) {
        let entry = &self.shelves[kind][place];
        let is_concerned = |keys: &[String]| {
            position::steps(field)
                .next()
                .is_none_or(|first| keys.iter().any(|key| key == first))
        };
        let patch = entry.patches.iter().rfind(|(_, keys)| is_concerned(keys));
        let (place, id) = (
            patch.map_or(entry.home, |&(place, _)| place),
            entry.id.clone(),
        );
        self.fault(place, &id, field, problem);
    }

    fn fault(&mut self, place: Place, id: &str, field: &str, problem: Text) {
        let field = field.trim_start_matches('.');
        let (path, shown) = match place.index {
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
        self.file_error(|| lines.error_at(place.source, place.path, &path, shown, problem));
        self.lines = lines;
    }

    pub(super) fn file_error(&mut self, error: impl FnOnce() -> ContentError) {
        if self.errors.len() < MOST_ERRORS {
            self.errors.push(error());
        } else {
            self.has_more_errors = true;
        }
    }

    /// Reports each file of an added source that no kind would read.
    pub(super) fn report_strays(&mut self) {
        let kinds = self.kinds;
        for source in self.sources.clone() {
            for path in source.files.keys().filter(|path| {
                *path != super::MANIFEST && !kinds.iter().any(|kind| kind.holds(path))
            }) {
                self.file_error(|| {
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
                        source.label(path),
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
