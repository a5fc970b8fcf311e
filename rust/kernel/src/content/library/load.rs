//! Loads the sources into a library. Every id is registered before any entry is read, so the order
//! of the files never matters.

use std::collections::HashMap;

use serde_json::Value;

use super::index::{Key, Scope};
use super::{Entry, Library, MOST_ENTRIES, Place};
use crate::content::kind::{PATCH, SCHEMA};
use crate::content::normalise::{self, Conformer};
use crate::content::source::id_problem;
use crate::content::{Layout, parse_value};
use crate::text;
use crate::text::Text;

/// An entry or a patch exactly as it is written in its file.
struct Written<'a> {
    kind: usize,
    place: Place<'a>,
    value: Value,
}

impl<'a> Library<'a> {
    pub(super) fn gather(&mut self) {
        let (mut entries, mut patches) = (Vec::new(), Vec::new());
        for source in self.sources.clone() {
            let mut room = MOST_ENTRIES;
            for (path, bytes) in &source.files {
                let Some(kind) = self.kinds.iter().position(|kind| kind.holds(path)) else {
                    continue;
                };
                let file = Place {
                    source,
                    path,
                    index: None,
                };
                let in_file = self.split(kind, file, bytes);
                let Some(room_left) = room.checked_sub(in_file.len()) else {
                    let problem = text!(
                        "brings its source to more than {limit} entries",
                        limit = MOST_ENTRIES
                    );
                    self.file_error(|| source.error_in(path, "", problem));
                    break;
                };
                room = room_left;
                for written in in_file {
                    let is_single = self.kinds[kind].layout == Layout::Single;
                    if written.value.get(PATCH).is_some() && !is_single
                        || is_single && !source.is_base()
                    {
                        patches.push(written);
                    } else {
                        entries.extend(self.register(&written).map(|key| (key, written)));
                    }
                }
            }
        }
        for (key, written) in entries {
            let id = self.shelves[key.0][key.1].id.clone();
            self.shelves[key.0][key.1].value =
                self.conform(key, written, false).map(|mut value| {
                    value
                        .get_mut("id")
                        .into_iter()
                        .for_each(|id_field| *id_field = id.as_str().into());
                    value
                });
        }
        patches.into_iter().for_each(|patch| self.patch(patch));
        self.tell_namesakes_apart();
    }

    /// Parses a file into its entries and patches.
    fn split(&mut self, kind: usize, file: Place<'a>, bytes: &[u8]) -> Vec<Written<'a>> {
        let written = |index, mut value: Value| {
            value
                .as_object_mut()
                .map(|object| object.shift_remove(SCHEMA));
            Written {
                kind,
                place: Place { index, ..file },
                value,
            }
        };
        match (
            parse_value(&file.source.label(file.path), bytes),
            self.kinds[kind].layout,
        ) {
            (Err(error), _) => self.file_error(|| error),
            (Ok(Value::Array(items)), Layout::List) => {
                return items
                    .into_iter()
                    .take(MOST_ENTRIES + 1)
                    .enumerate()
                    .map(|(index, item)| written(Some(index), item))
                    .collect();
            }
            (Ok(_), Layout::List) => self.fault(
                file,
                "",
                "",
                text!("must be a list in [ ], even of one entry"),
            ),
            (Ok(value), _) => return vec![written(None, value)],
        }
        Vec::new()
    }

    /// Reserves the entry's id. Reports an error and returns `None` if the id is invalid or taken.
    fn register(&mut self, written: &Written<'a>) -> Option<Key> {
        let &Written { kind, place, .. } = written;
        let id = self
            .id_of(written)
            .map_err(|problem| self.fault(place, "", "id", problem))
            .ok()?;
        if self.index.key(kind, &id).is_some() {
            self.fault(
                place,
                &id,
                "",
                text!(
                    "is defined twice; to change an entry, write \"{patch}\" in place of \"id\"",
                    patch = Text::plain(PATCH)
                ),
            );
            return None;
        }
        let key = (kind, self.shelves[kind].len());
        self.index.insert(key, id.clone());
        self.shelves[kind].push(Entry {
            id,
            value: None,
            home: place,
            patches: Vec::new(),
        });
        Some(key)
    }

    fn id_of(&self, Written { kind, place, value }: &Written) -> Result<String, Text> {
        let kind = &self.kinds[*kind];
        if kind.layout == Layout::Single {
            return Ok(String::new());
        }
        let id = normalise::name(
            value["id"]
                .as_str()
                .ok_or(text!("is missing, or is not text in quotes"))?,
        );
        id_problem(&id).map_or(Ok(()), Err)?;
        let stem = place
            .path
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .trim_end_matches(".json");
        if kind.layout == Layout::Folder && stem != id {
            return Err(text!(
                "is `{id}`, but the file's name says `{stem}`",
                id = Text::plain(&id),
                stem = Text::plain(stem)
            ));
        }
        Ok(if place.source.is_base() || kind.has_shared_ids {
            id
        } else {
            format!("{}:{id}", place.source.manifest.id)
        })
    }

    /// Tidies an entry and resolves its references. Returns `None` if it can't be deserialised.
    fn conform(
        &mut self,
        key: Key,
        Written {
            kind,
            place,
            mut value,
        }: Written<'a>,
        is_patch: bool,
    ) -> Option<Value> {
        // Finding the nearest name is slow, and nothing more would be listed.
        if self.has_more_errors {
            return None;
        }
        let mut scope = self.scope(place);
        let mut conformer = Conformer::new(&mut scope);
        conformer.conform(self.kinds[kind].shape(), &mut value, is_patch);
        let Conformer {
            faults,
            is_readable,
            ..
        } = conformer;
        let gifts = scope.gifts;
        self.gifts.entry(key).or_default().extend(gifts);
        let id = self.shelves[key.0][key.1].id.clone();
        faults
            .into_iter()
            .for_each(|(field, problem)| self.fault(place, &id, &field, problem));
        is_readable.then_some(value)
    }

    fn patch(&mut self, mut written: Written<'a>) {
        let Written { kind, place, .. } = written;
        let target = written
            .value
            .as_object_mut()
            .and_then(|object| object.shift_remove(PATCH));
        let name = target
            .map(|target| {
                target
                    .as_str()
                    .map_or_else(|| target.to_string(), normalise::name)
            })
            .unwrap_or_default();
        let Some((key, id)) = self.scope(place).find(&[kind], &name) else {
            let problem = if self.has_more_errors {
                Text::default()
            } else {
                self.scope(place).not_found(&[kind], &name)
            };
            return self.fault(place, "", PATCH, problem);
        };
        if written.value.get("id").is_some() {
            return self.fault(place, &id, "id", text!("can't be changed by a patch"));
        }
        let patch = self.conform(key, written, true);
        let entry = &mut self.shelves[key.0][key.1];
        if let Some((value, patch)) = entry.value.as_mut().zip(patch) {
            entry.patches.push((
                place,
                patch
                    .as_object()
                    .into_iter()
                    .flat_map(|object| object.keys().cloned())
                    .collect(),
            ));
            normalise::merge(self.kinds[kind].shape(), value, patch);
        }
    }

    /// Adds the source's name to entries from different sources that share a kind and a name.
    fn tell_namesakes_apart(&mut self) {
        for shelf in self.shelves.iter_mut().filter(|_| self.sources.len() > 1) {
            let mut namesakes: HashMap<String, Vec<(&mut Value, Place)>> = HashMap::new();
            for entry in shelf {
                if let Some(name) = entry.value.as_mut().and_then(|value| value.get_mut("name")) {
                    namesakes
                        .entry(normalise::name(name.as_str().unwrap_or_default()))
                        .or_default()
                        .push((name, entry.home));
                }
            }
            let collides = |all: &Vec<(&mut Value, Place)>| {
                all.iter()
                    .any(|(_, home)| home.source.location != all[0].1.source.location)
            };
            for (name, home) in namesakes
                .into_iter()
                .filter(|(name, all)| !name.is_empty() && collides(all))
                .flat_map(|(_, all)| all)
            {
                *name = format!(
                    "{} ({})",
                    name.as_str().unwrap_or_default(),
                    home.source.manifest.name
                )
                .into();
            }
        }
    }

    fn scope(&self, place: Place<'a>) -> Scope<'_> {
        Scope {
            kinds: self.kinds,
            index: &self.index,
            sources: &self.sources,
            source: place.source,
            gifts: Vec::new(),
        }
    }
}
