//! What races and callings have in common: an order, a limit, and a stand-in for a missing one.

use std::borrow::Borrow;
use std::ops::{Deref, DerefMut};

use kernel::content::{Library, bare_id};
use kernel::text::Text;
use serde::de::DeserializeOwned;

use super::{Catalogue, Definition};

/// A race or a calling.
pub trait Playable: Definition + DeserializeOwned {
    /// The folder of its files.
    const FOLDER: &str;
    /// The most that the game and its mods may have together.
    const MOST: usize;

    /// Returns the entry that stands in for one whose mod is missing.
    fn stand_in() -> Self;
    /// Returns its place among the others, where a lower number is earlier.
    fn order(&self) -> i16;
    /// Returns its part of a new character's story, as it is written.
    fn written_fragment(&self) -> &str;

    /// Returns its part of a new character's story, or its blurb if it has none.
    fn fragment(&self) -> Text {
        match self.written_fragment().trim() {
            "" => self.blurb(),
            words => Text::phrase(words.to_owned()),
        }
    }

    /// Whether a mod added it.
    fn is_from_a_mod(&self) -> bool {
        bare_id(self.id()) != self.id()
    }
}

/// All the races or all the callings, in the order that creation offers them.
#[derive(Clone, Debug)]
pub struct Playables<T> {
    entries: Vec<T>,
    stand_in: T,
}

impl<T: Playable> Playables<T> {
    pub(super) fn read(library: &mut Library) -> Self {
        let mut entries: Vec<T> = library.all(T::FOLDER);
        entries.sort_by_key(|entry| (entry.is_from_a_mod(), entry.order()));
        Self {
            entries,
            ..Self::default()
        }
    }

    /// Returns the entry with this id, or a plain stand-in if there is none, as when a save has lost
    /// its mod.
    pub fn or_stand_in(&self, id: &T::Id) -> &T {
        self.by_id(id).unwrap_or(&self.stand_in)
    }

    /// Returns the name of the entry with this id, or the id as words if there is none.
    pub fn name(&self, id: &T::Id) -> Text {
        let words = || Text::verbatim(bare_id(id.borrow()).replace('_', " ")).capitalised();
        self.by_id(id).map_or_else(words, T::name)
    }
}

impl<T: Playable> Default for Playables<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            stand_in: T::stand_in(),
        }
    }
}

impl<T> Deref for Playables<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}

impl<T> DerefMut for Playables<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }
}
