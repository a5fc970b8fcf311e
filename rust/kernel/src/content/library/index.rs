//! Finds the entry that a name refers to.

use std::collections::HashMap;

use crate::content::media::{self, MUSIC, PICTURES};
use crate::content::normalise::NameResolver;
use crate::content::shape::Reference;
use crate::content::{ContentSource, Kind, bare_id, did_you_mean};
use crate::text;
use crate::text::Text;

/// The index of an entry's kind, and the entry's index within that kind.
pub(super) type EntryKey = (usize, usize);

/// For each kind, the index of each entry by its id.
pub(super) struct IdIndex(Vec<HashMap<String, usize>>);

impl IdIndex {
    pub fn new(kinds: usize) -> Self {
        Self(vec![HashMap::new(); kinds])
    }

    pub fn key(&self, kind: usize, id: &str) -> Option<EntryKey> {
        Some((kind, *self.0[kind].get(id)?))
    }

    pub fn insert(&mut self, (kind, index): EntryKey, id: String) {
        self.0[kind].insert(id, index);
    }
}

/// Resolves the names in one source's files.
pub(super) struct SourceScope<'a> {
    pub kinds: &'a [Kind],
    pub index: &'a IdIndex,
    pub sources: &'a [&'a ContentSource],
    pub source: &'a ContentSource,
    /// The entries that the resolved references bring into play.
    pub gives: Vec<EntryKey>,
}

impl SourceScope<'_> {
    pub fn find(&self, kinds: &[usize], name: &str) -> Option<(EntryKey, String)> {
        let is_base = |id| {
            self.sources
                .iter()
                .any(|source| source.is_base() && source.manifest.id == id)
        };
        let known = |id: &str| {
            Some((
                kinds.iter().find_map(|&kind| self.index.key(kind, id))?,
                id.to_owned(),
            ))
        };
        let in_base = |id: &str| {
            known(id).or_else(|| {
                let mut merged = kinds.iter().flat_map(|&kind| self.kinds[kind].merged_ids);
                known(merged.find(|(old, _)| *old == id)?.1)
            })
        };
        match name.split_once(':') {
            Some((source, id)) if is_base(source) => in_base(id),
            Some(_) => known(name),
            None => {
                known(&[&self.source.manifest.id, ":", name].concat()).or_else(|| in_base(name))
            }
        }
    }

    pub fn not_found(&self, kinds: &[usize], name: &str) -> Text {
        let among = kinds
            .iter()
            .map(|&kind| Text::phrase(self.kinds[kind].id.replace('_', " ")))
            .reduce(|first, second| text!("{first} or {second}", first = first, second = second))
            .unwrap_or_default();
        match name.split_once(':') {
            Some((source, _)) if !self.sources.iter().any(|known| known.manifest.id == source) => {
                text!(
                    "refers to `{name}`, but the source `{source}` is not switched on",
                    name = Text::plain(name),
                    source = Text::plain(source)
                )
            }
            _ => {
                let own = format!("{}:", self.source.manifest.id);
                let ids = kinds.iter().flat_map(|&kind| self.index.0[kind].keys());
                let ids = ids.map(|id| {
                    if id.starts_with(&own) {
                        bare_id(id)
                    } else {
                        id
                    }
                });
                text!(
                    "refers to `{name}`, which is not among the {among}{nearest}",
                    name = Text::plain(name),
                    among = among,
                    nearest = did_you_mean(name, ids)
                )
            }
        }
    }
}

impl NameResolver for SourceScope<'_> {
    fn resolve_entry(&mut self, reference: &Reference, name: &str) -> Result<String, Text> {
        let is_allowed = |&kind: &usize| {
            reference
                .kinds
                .iter()
                .any(|kind_name| self.kinds[kind].is_named(kind_name))
        };
        let kinds = Vec::from_iter((0..self.kinds.len()).filter(is_allowed));
        match self.find(&kinds, name) {
            Some((key, id)) => {
                self.gives.extend(reference.gives.then_some(key));
                Ok(id)
            }
            None if reference.must_exist => Err(self.not_found(&kinds, name)),
            None => Ok(name.to_owned()),
        }
    }

    fn resolve_asset(&self, folder: &str, name: &str) -> Result<String, Text> {
        let (owner, file) = name
            .split_once(':')
            .unwrap_or((&self.source.manifest.id, name));
        let owner = self
            .sources
            .iter()
            .find(|source| source.manifest.id == owner);
        if let Some((owner, checked)) =
            owner.and_then(|owner| Some((owner, owner.media.check(folder, file)?)))
        {
            return checked.map(|()| format!("{}:{file}", owner.manifest.id));
        }
        match asset_names(self.sources, folder) {
            Some(known) if !known.iter().any(|asset| asset == name) => {
                let place = match folder {
                    MUSIC | PICTURES => folder.to_owned(),
                    _ => format!("assets/{folder}"),
                };
                let known = known
                    .iter()
                    .map(String::as_str)
                    .chain(self.source.media.names(folder));
                Err(text!(
                    "{name} is not in {folder}{nearest}{advice}",
                    folder = Text::plain(place),
                    name = Text::quoted(name),
                    nearest = did_you_mean(name, known),
                    advice = if self.source.is_base() {
                        Text::default()
                    } else {
                        media::advice(folder)
                    }
                ))
            }
            _ => Ok(name.to_owned()),
        }
    }
}

/// Returns the game's own assets in `folder`, or `None` if names there go unchecked.
pub(super) fn asset_names<'a>(sources: &[&'a ContentSource], folder: &str) -> Option<&'a [String]> {
    let listed = sources.iter().find_map(|source| source.assets.get(folder));
    listed
        .map(Vec::as_slice)
        .or(matches!(folder, MUSIC | PICTURES).then_some(&[]))
}
