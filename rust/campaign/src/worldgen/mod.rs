//! The sky: an unbounded grid of chunks, each a pure function of the world's seed.

mod planet;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::planet::{ChartedPlanet, Planet, Sky};
use crate::common::motion::{LEAGUE, Point};
use crate::common::unbounded::{Coordinates, Unbounded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Coordinates")]
pub struct Chunk {
    pub x: i64,
    pub y: i64,
}

/// What a planet's progress is kept under. Names are not unique, so it is never the name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlanetId(pub String);

impl From<Chunk> for Coordinates {
    fn from(chunk: Chunk) -> Self {
        Self {
            x: Unbounded(chunk.x),
            y: Unbounded(chunk.y),
        }
    }
}

impl Chunk {
    pub const START: Self = Self { x: 0, y: 0 };

    pub fn containing(point: Point) -> Self {
        Self {
            x: point.x.div_euclid(LEAGUE),
            y: point.y.div_euclid(LEAGUE),
        }
    }

    /// The square of chunks that reaches this far on every side.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        let row = move |y| (self.x - reach..=self.x + reach).map(move |x| Self { x, y });
        (self.y - reach..=self.y + reach).flat_map(row)
    }

    pub fn planet_id(self) -> PlanetId {
        PlanetId(format!("chunk:{}:{}", self.x, self.y))
    }
}

impl PlanetId {
    /// Nothing for a key that a script made up.
    pub fn chunk(&self) -> Option<Chunk> {
        let (x, y) = self.0.strip_prefix("chunk:")?.split_once(':')?;
        Some(Chunk {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
        })
        .filter(|chunk| chunk.planet_id() == *self)
    }
}

impl fmt::Display for PlanetId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
