//! What is remembered of a planet once it has been visited, and of what has been built.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::StructureId;
use crate::worldgen::Chunk;

/// The marks that the company has left on one planet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanetProgress {
    /// One for each capture point, and never empty.
    pub captured: Vec<bool>,
    /// The points whose guards are gone.
    pub(super) unguarded: BTreeSet<usize>,
    pub(super) strikes: BTreeMap<usize, u32>,
}

impl PlanetProgress {
    /// Whether the point is captured, if there is such a point.
    pub fn point(&self, index: i64) -> Option<bool> {
        self.captured.get(usize::try_from(index).ok()?).copied()
    }

    /// Whether whoever guarded the point is gone.
    pub(crate) fn is_unguarded(&self, point: usize) -> bool {
        self.unguarded.contains(&point) || self.captured.get(point) == Some(&true)
    }

    pub fn captured_count(&self) -> usize {
        self.captured.iter().filter(|&&taken| taken).count()
    }

    pub fn is_conquered(&self) -> bool {
        !self.captured.contains(&false)
    }

    pub fn strikes(&self) -> u64 {
        self.strikes.values().copied().map(u64::from).sum()
    }

    pub(crate) fn strikes_on(&self, rock: usize) -> u32 {
        self.strikes.get(&rock).copied().unwrap_or_default()
    }
}

/// A structure that has been built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuiltStructure {
    pub structure: StructureId,
    /// Nothing for one on the ship.
    pub site: Option<Chunk>,
}
