//! Which chunks have a planet, and what it is like.

use std::collections::BTreeMap;

use kernel::text::Text;
use serde::{Deserialize, Serialize};

use super::{Chunk, PlanetId};
use crate::common::motion::{LEAGUE, MAX_COORDINATE, Point, UNIT};
use crate::common::streams::Stream;
use crate::common::tables::{MAX_DANGER, MAX_PARTY_SIZE};
use crate::content::{Content, PlanetKind, PlanetKindId};

const PLANET_CHANCE: u32 = 55;
/// The fleet is over a planet when it is this near its edge.
const ORBIT: i64 = 70 * UNIT;
/// Keeps every orbit inside its own chunk.
const CHUNK_MARGIN: i32 = 180;
const LEAGUES_PER_DANGER: i64 = 2;
const YIELD_PERCENT_PER_DANGER: u32 = 15;
const MAX_ROLLED_POINTS: u32 = 7;
const THREAT_PER_DANGER: u32 = 3;

/// Generates the planets of one world.
#[derive(Clone, Copy)]
pub struct Sky<'a, 'state> {
    content: &'a Content,
    seed: i64,
    charted: &'state BTreeMap<PlanetId, ChartedPlanet>,
}

/// A planet's kind and name when the company first learned of it. Mods change what a seed
/// generates, and this keeps a known planet as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartedPlanet {
    pub kind: PlanetKindId,
    pub name: String,
}

/// A generated planet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planet<'a> {
    pub chunk: Chunk,
    pub name: String,
    pub kind: &'a PlanetKind,
    pub position: Point,
    pub radius: i64,
    pub capture_points: u32,
    pub danger: u32,
}

impl<'a, 'state> Sky<'a, 'state> {
    /// Makes the sky of a seed, with no planet charted yet.
    pub fn new(content: &'a Content, seed: i64) -> Self {
        static NONE: BTreeMap<PlanetId, ChartedPlanet> = BTreeMap::new();
        Self {
            content,
            seed,
            charted: &NONE,
        }
    }

    pub(crate) fn with_charted(self, charted: &'state BTreeMap<PlanetId, ChartedPlanet>) -> Self {
        Self { charted, ..self }
    }

    pub(super) fn seed(self) -> i64 {
        self.seed
    }

    /// Returns the planet in `chunk`, or `None` if it is empty or out of bounds.
    pub fn planet(self, chunk: Chunk) -> Option<Planet<'a>> {
        if !chunk.is_in_bounds() {
            return None;
        }
        let mut dice = Stream::Planet.dice_at(self.seed, &[chunk.x, chunk.y]);
        let is_start = chunk == Chunk::START;
        if !dice.chance(PLANET_CHANCE) && !is_start {
            return None;
        }

        let (corner, danger) = (chunk.corner(), chunk.danger());
        let kinds = self.content.planet_kinds.iter();
        let kinds: Vec<_> = kinds
            .filter(|kind| u32::from(kind.least_danger) <= danger)
            .collect();
        let kind = *dice.pick(&kinds)?;
        let names = &self.content.planet_names;
        let name = [dice.pick(&names.heads), dice.pick(&names.tails)];
        let name = || join_name(name.map(|part| part.map_or("", String::as_str)));
        // A kind whose mod is off gives way to the seed's, until it is back.
        let charted = self.charted.get(&chunk.planet_id());
        let charted_kind = charted.and_then(|charted| {
            self.content
                .planet_kinds
                .iter()
                .find(|kind| kind.id == charted.kind)
        });

        let mut inside = || dice.between(CHUNK_MARGIN, (LEAGUE / UNIT) as i32 - CHUNK_MARGIN);
        // The first planet is in sight of the start on any screen.
        let offset = if is_start {
            Point::units(240, 170)
        } else {
            Point::units(inside(), inside())
        };
        let extra_points = if is_start {
            1
        } else {
            dice.roll(3) - 1 + danger / 3
        };
        Some(Planet {
            chunk,
            name: charted.map_or_else(name, |charted| charted.name.clone()),
            kind: charted_kind.unwrap_or(kind),
            position: corner + offset,
            radius: dice.between(62, 96) * UNIT,
            capture_points: MAX_ROLLED_POINTS.min(2 + extra_points),
            danger,
        })
    }

    /// Returns the planet whose orbit contains `point`, or `None` in open sky.
    pub fn planet_under(self, point: Point) -> Option<Planet<'a>> {
        let planet = self.planet(Chunk::containing(point))?;
        (planet.position.distance(point) <= planet.orbit()).then_some(planet)
    }
}

impl Chunk {
    /// Returns the danger level, which is 1 at the start and rises with distance.
    pub fn danger(self) -> u32 {
        MAX_DANGER.min(1 + self.corner().length() / LEAGUE / LEAGUES_PER_DANGER) as u32
    }

    /// Returns how far from the start the middle of the ring of this danger is.
    pub(crate) fn distance_of_danger(danger: u32) -> i64 {
        (2 * i64::from(danger) - 1) * LEAGUES_PER_DANGER * LEAGUE / 2
    }

    /// Whether the chunk is inside the edge of the sky.
    pub(crate) fn is_in_bounds(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) < (MAX_COORDINATE / LEAGUE) as u64
    }

    /// Returns its top left corner.
    pub fn corner(self) -> Point {
        Point {
            x: self.x * LEAGUE,
            y: self.y * LEAGUE,
        }
    }
}

impl Planet<'_> {
    /// Returns the key that its progress is saved under.
    pub fn id(&self) -> PlanetId {
        self.chunk.planet_id()
    }

    /// Returns the kind and name to record when it becomes known.
    pub fn charted(&self) -> ChartedPlanet {
        ChartedPlanet {
            kind: self.kind.id.clone(),
            name: self.name.clone(),
        }
    }

    /// Returns its name for display.
    pub fn title(&self) -> Text {
        Text::verbatim(&self.name)
    }

    /// Returns the distance from its centre within which the fleet is over it.
    pub fn orbit(&self) -> i64 {
        self.radius + ORBIT
    }

    /// Returns the percentage that its danger adds to its yield.
    pub(crate) fn danger_percent(&self) -> u32 {
        (self.danger - 1) * YIELD_PERCENT_PER_DANGER
    }

    /// Returns the percentage that scales all ore from it.
    pub fn yield_percent(&self) -> u64 {
        u64::from(self.kind.ore.percent) * u64::from(100 + self.danger_percent()) / 100
    }

    /// Returns the recommended size of a landing party, when its guards are of this danger.
    pub(crate) fn party_needed(&self, danger: u32) -> u32 {
        if self.chunk == Chunk::START {
            1
        } else {
            (danger + 1).min(MAX_PARTY_SIZE as u32)
        }
    }

    /// Returns the total threat of the foes at an ordinary site, before any lieutenant has fallen.
    pub fn garrison(&self) -> u32 {
        self.garrison_at(self.danger)
    }

    /// As [`Self::garrison`], when its guards are of this danger.
    pub fn garrison_at(&self, danger: u32) -> u32 {
        u32::from(self.kind.garrison.size) + (danger - 1) * THREAT_PER_DANGER
    }
}

/// Joins the halves of a name. A letter that would be doubled at the join is written once.
fn join_name([head, tail]: [&str; 2]) -> String {
    let last = head.chars().next_back();
    head.to_owned()
        + last
            .and_then(|letter| tail.strip_prefix(letter))
            .unwrap_or(tail)
}
