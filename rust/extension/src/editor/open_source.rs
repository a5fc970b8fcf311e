//! The source that a designer has open, and all that is worked out from its files.
//!
//! Checking the content is slow and the tools ask often, so each answer is kept until a file changes.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use campaign::content::Content;
use campaign::ruleset::RULESET;
use kernel::content::{
    ContentError, ContentSource, FileEntry, Kind, LayeredEntry, Layout, SourceEditor, open_source,
};
use kernel::text;

use crate::boundary::{CONTENT_ROOT, native_path};
use crate::sources;

/// The game's own content, with or without one mod on top.
#[derive(Default)]
pub struct OpenSource {
    /// The folder that edits go to.
    folder: PathBuf,
    base: ContentSource,
    base_entries: ByKind<FileEntry>,
    /// `None` while the game's own content is open.
    open_mod: Option<Result<ContentSource, Vec<ContentError>>>,
    derived: Derived,
}

#[derive(Default)]
struct Derived {
    entries: ByKind<LayeredEntry>,
    checked: OnceCell<Checked>,
    content: OnceCell<Arc<Content>>,
}

struct Checked {
    errors: Vec<ContentError>,
    ids: BTreeMap<String, Vec<String>>,
}

/// A list for each kind, made when it is first wanted.
struct ByKind<T>(BTreeMap<&'static str, OnceCell<Vec<T>>>);

impl<T> Default for ByKind<T> {
    fn default() -> Self {
        Self(
            RULESET
                .kinds
                .iter()
                .map(|kind| (kind.id, OnceCell::new()))
                .collect(),
        )
    }
}

impl<T> ByKind<T> {
    fn get(&self, kind: &Kind, make: impl FnOnce() -> Vec<T>) -> &[T] {
        self.0
            .get(kind.id)
            .map_or(&[], |list| list.get_or_init(make))
    }
}

impl OpenSource {
    /// Reads the game's content, and the mod in `mod_folder` if there is one.
    pub fn read(mod_folder: Option<PathBuf>) -> Self {
        sources::clear_shipped_content();
        Self {
            base: sources::base(&RULESET),
            open_mod: mod_folder.as_deref().map(open_source),
            folder: mod_folder.unwrap_or_else(|| native_path(CONTENT_ROOT)),
            ..Self::default()
        }
    }

    /// Reads the files that edits go to again.
    pub fn read_again(&mut self) {
        if self.open_mod.is_some() {
            self.open_mod = Some(open_source(&self.folder));
            self.derived = Derived::default();
        } else {
            *self = Self::read(None);
        }
    }

    /// Whether the files differ from those that were read.
    pub fn is_stale(&self) -> bool {
        let has_mod_changed =
            |read: &Result<ContentSource, _>| match (read, open_source(&self.folder)) {
                (Ok(read), Ok(now)) => read.files != now.files || read.media != now.media,
                (read, now) => read.as_ref().err() != now.as_ref().err(),
            };
        self.open_mod.as_ref().is_some_and(has_mod_changed)
            || sources::base(&RULESET).files != self.base.files
    }

    /// Returns the open mod, unless its manifest can't be read or it is past a limit.
    pub fn usable_mod(&self) -> Option<&ContentSource> {
        self.open_mod.as_ref()?.as_ref().ok()
    }

    /// Returns the id of the open mod, or `""`.
    pub fn mod_id(&self) -> &str {
        self.usable_mod().map_or("", |source| &source.manifest.id)
    }

    /// Returns an editor of the open source. Fails if that is a mod that can't be opened.
    pub fn editor(&self) -> Result<SourceEditor<'_>, ContentError> {
        self.open_errors().first().cloned().map_or(Ok(()), Err)?;
        Ok(SourceEditor {
            folder: &self.folder,
            source: self.usable_mod().unwrap_or(&self.base),
        })
    }

    /// Like [`Self::editor`], but it also fails while the game's own content is open.
    pub fn mod_editor(&self) -> Result<SourceEditor<'_>, ContentError> {
        let no_mod = || ContentError::new(RULESET.base.name, text!("is not a mod; open one first"));
        self.open_mod.as_ref().ok_or_else(no_mod)?;
        self.editor()
    }

    pub fn entries(&self, kind: &Kind) -> &[LayeredEntry] {
        self.derived.entries.get(kind, || {
            let base = self
                .base_entries
                .get(kind, || SourceEditor::entries(&self.base, kind));
            if self.open_mod.is_none() {
                return LayeredEntry::list(kind, base, &[]);
            }
            let own = self
                .usable_mod()
                .map(|source| SourceEditor::entries(source, kind));
            LayeredEntry::list(kind, &own.unwrap_or_default(), base)
        })
    }

    pub fn errors(&self) -> &[ContentError] {
        &self.checked().errors
    }

    /// Returns the kind and id of the entry that an error is in, and the field within it.
    pub fn place_of(&self, error: &ContentError) -> Option<(&'static str, String, String)> {
        let own_prefix = self
            .usable_mod()
            .map(|source| format!("{}/", source.location));
        let file = own_prefix
            .and_then(|prefix| error.file.strip_prefix(&prefix))
            .unwrap_or(&error.file);
        let kind = RULESET.kinds.iter().find(|kind| kind.owns_file(file))?;
        let field = error.field.as_deref().unwrap_or_default();
        let (id, field) = match kind.layout {
            Layout::List => field
                .split_once('.')
                .map_or((field.to_owned(), ""), |(id, field)| (id.to_owned(), field)),
            Layout::Folder | Layout::Single => {
                let is_in_file =
                    |entry: &&LayeredEntry| entry.own.as_ref().is_some_and(|own| own.path == file);
                (
                    self.entries(kind).iter().find(is_in_file)?.id.clone(),
                    field,
                )
            }
        };
        Some((kind.id, id, field.to_owned()))
    }

    /// Returns the ids of a kind or the assets in a folder, as another source would refer to them.
    pub fn ids(&self, name: &str) -> &[String] {
        self.checked().ids.get(name).map_or(&[], Vec::as_slice)
    }

    /// Like [`Self::ids`], but as the open mod refers to them.
    pub fn local_ids(&self, name: &str) -> Vec<String> {
        let own = format!("{}:", self.mod_id());
        self.ids(name)
            .iter()
            .map(|id| id.strip_prefix(&own).unwrap_or(id).to_owned())
            .collect()
    }

    pub fn content(&self) -> Arc<Content> {
        let read = || {
            let (content, _) = Content::from_sources(&self.sources());
            sources::media::register(&content);
            Arc::new(content)
        };
        Arc::clone(self.derived.content.get_or_init(read))
    }

    fn checked(&self) -> &Checked {
        self.derived.checked.get_or_init(|| {
            let library = RULESET.check(&self.sources());
            let ids_of = |name: &str| {
                (
                    name.to_owned(),
                    library
                        .ids(name)
                        .into_iter()
                        .map(String::from)
                        .chain(library.assets(name))
                        .collect(),
                )
            };
            Checked {
                errors: [self.open_errors(), &library.errors()].concat(),
                ids: library.id_names().into_iter().map(ids_of).collect(),
            }
        })
    }

    fn open_errors(&self) -> &[ContentError] {
        match &self.open_mod {
            Some(Err(errors)) => errors,
            _ => &[],
        }
    }

    fn sources(&self) -> Vec<&ContentSource> {
        [&self.base].into_iter().chain(self.usable_mod()).collect()
    }
}
