//! Generates the sky, which is a grid of chunks. What a chunk holds depends only on the world's
//! seed and the content.

mod placement;
mod planet;
mod starter;
pub mod terrain;
mod traffic;
mod weather;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use self::placement::Placements;
pub use self::planet::{ChartedPlanet, Planet, Sky};
pub use self::starter::starter_world;
pub use self::traffic::{Lane, ShipKind};
pub use self::weather::{Bank, BankKind, CURRENT_REACH, Current};
use crate::common::motion::{LEAGUE, Point};
use crate::common::unbounded::{Coordinates, Unbounded};

/// One square of the sky, a league on each side. It holds one planet at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Coordinates")]
pub struct Chunk {
    pub x: i64,
    pub y: i64,
}

/// The key that a planet's progress is saved under. It is not the name, because names are not
/// unique.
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
    /// The chunk where the fleet starts. It always has a planet.
    pub const START: Self = Self { x: 0, y: 0 };

    /// Returns the chunk that a point is in.
    pub fn containing(point: Point) -> Self {
        Self {
            x: point.x.div_euclid(LEAGUE),
            y: point.y.div_euclid(LEAGUE),
        }
    }

    /// Lists the square of chunks that reaches this far on every side.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        let row = move |y| (self.x - reach..=self.x + reach).map(move |x| Self { x, y });
        (self.y - reach..=self.y + reach).flat_map(row)
    }

    /// Returns the id of the planet in this chunk, whether or not there is one.
    pub fn planet_id(self) -> PlanetId {
        PlanetId(format!("chunk:{}:{}", self.x, self.y))
    }
}

impl PlanetId {
    /// Returns the planet's chunk, or `None` for an id that a script made up.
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
