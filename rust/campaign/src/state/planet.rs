//! What is remembered of a planet once it has been visited, and of what has been built.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::PersonId;
use crate::content::{Approach, StructureId};
use crate::worldgen::Chunk;

/// What the company has captured and mined on one planet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanetProgress {
    /// Whether each capture point is taken. It is never empty.
    pub captured: Vec<bool>,
    /// The points whose guards are gone.
    pub(super) unguarded: BTreeSet<usize>,
    /// How often each rock has been struck, by its index.
    pub(super) strikes: BTreeMap<usize, u32>,
    /// The sites that know that the party is about.
    pub alerted: BTreeSet<usize>,
    /// The ways that have been tried at each site, and have failed.
    pub botched: BTreeSet<(usize, Approach)>,
    /// Whoever was freed here, and fights at the keep.
    pub ally: Option<PersonId>,
}

impl PlanetProgress {
    /// Returns whether a point is captured, or `None` if there is no such point.
    pub fn point(&self, index: i64) -> Option<bool> {
        self.captured.get(usize::try_from(index).ok()?).copied()
    }

    /// Changes the number of points, which must be one or more. A world that is held stays held.
    /// Otherwise the sites that come first keep their progress, and the keep stands.
    pub(super) fn recount(&mut self, total: usize) {
        let (is_held, kept) = (self.is_conquered(), self.captured.len().min(total) - 1);
        self.captured.truncate(kept);
        self.captured.resize(total, is_held);
        self.unguarded.retain(|&point| point < kept);
        self.alerted.retain(|&point| point < kept);
        self.botched.retain(|&(point, _)| point < kept);
    }

    /// Whether whoever guarded the point is gone.
    pub(crate) fn is_unguarded(&self, point: usize) -> bool {
        self.unguarded.contains(&point) || self.captured.get(point) == Some(&true)
    }

    /// Whether the guards of any point have been beaten or bribed.
    pub(crate) fn has_lost_guards(&self) -> bool {
        !self.unguarded.is_empty()
    }

    /// Returns how many points are captured.
    pub fn captured_count(&self) -> usize {
        self.captured.iter().filter(|&&taken| taken).count()
    }

    /// Whether every point is captured.
    pub fn is_conquered(&self) -> bool {
        !self.captured.contains(&false)
    }

    /// Returns how often the planet's rocks have been struck in all.
    pub fn strikes(&self) -> u64 {
        self.strikes.values().copied().map(u64::from).sum()
    }

    /// Returns how often one rock has been struck.
    pub(crate) fn strikes_on(&self, rock: usize) -> u32 {
        self.strikes.get(&rock).copied().unwrap_or_default()
    }
}

/// A structure that has been built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuiltStructure {
    pub structure: StructureId,
    /// The chunk of the planet that it stands on, or `None` if it is on the ship.
    pub site: Option<Chunk>,
}
