//! Which chunks have a planet, and what it is like.

use std::collections::BTreeMap;

use kernel::dice::Dice;
use kernel::text::Text;
use serde::{Deserialize, Serialize};

use super::{Chunk, Placements, PlanetId, placement};
use crate::common::motion::{LEAGUE, MAX_COORDINATE, Point, UNIT};
use crate::common::streams::Stream;
use crate::common::tables::{MAX_DANGER, MAX_PARTY_SIZE};
use crate::content::{Content, Definition, PlanetKind, PlanetKindId, WorldDef};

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
    pub(super) content: &'a Content,
    seed: i64,
    pub(super) charted: &'state BTreeMap<PlanetId, ChartedPlanet>,
    pub(super) placements: Option<&'state Placements>,
}

/// A planet's kind and name when the company first learned of it. Mods change what a seed
/// generates, and this keeps a known planet as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartedPlanet {
    /// Its kind, or for a hand-laid world `world/` and its id.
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
    /// Its ground, if that is laid out by hand.
    pub layout: Option<&'a WorldDef>,
}

impl<'a, 'state> Sky<'a, 'state> {
    /// Makes the sky of a seed, with no planet charted yet.
    pub fn new(content: &'a Content, seed: i64) -> Self {
        static NONE: BTreeMap<PlanetId, ChartedPlanet> = BTreeMap::new();
        Self {
            content,
            seed,
            charted: &NONE,
            placements: None,
        }
    }

    pub(crate) fn with_charted(
        self,
        charted: &'state BTreeMap<PlanetId, ChartedPlanet>,
        placements: &'state Placements,
    ) -> Self {
        Self {
            charted,
            placements: Some(placements),
            ..self
        }
    }

    pub(super) fn seed(self) -> i64 {
        self.seed
    }

    /// Returns the planet in `chunk`, or `None` if it is empty or out of bounds.
    pub fn planet(self, chunk: Chunk) -> Option<Planet<'a>> {
        let planet = self.generated_planet(chunk)?;
        let Some(world) = self.laid_world_in(chunk) else {
            return Some(planet);
        };
        let mut kinds = self.content.planet_kinds.iter();
        Some(Planet {
            name: world.written_name().to_owned(),
            kind: kinds
                .find(|kind| kind.id == world.planet)
                .unwrap_or(planet.kind),
            capture_points: world.sites.len() as u32,
            layout: Some(world),
            ..planet
        })
    }

    /// Returns the dice that make the planet in `chunk`, or `None` if it has none.
    pub(super) fn planet_dice(self, chunk: Chunk) -> Option<Dice> {
        let mut dice = Stream::Planet.dice_at(self.seed, &[chunk.x, chunk.y]);
        let is_there = dice.chance(PLANET_CHANCE) || chunk == Chunk::START;
        (is_there && chunk.is_in_bounds()).then_some(dice)
    }

    fn generated_planet(self, chunk: Chunk) -> Option<Planet<'a>> {
        let mut dice = self.planet_dice(chunk)?;
        let is_start = chunk == Chunk::START;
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
            layout: None,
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

    /// Returns how many chunks from the start the ring of this danger ends.
    pub(super) fn reach_of_danger(danger: i64) -> i64 {
        danger * LEAGUES_PER_DANGER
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

impl<'a> Planet<'a> {
    /// Returns its hand-laid ground, unless a script has given it another number of points.
    pub fn layout_with(&self, points: usize) -> Option<&'a WorldDef> {
        self.layout.filter(|world| world.sites.len() == points)
    }

    /// Returns the key that its progress is saved under.
    pub fn id(&self) -> PlanetId {
        self.chunk.planet_id()
    }

    /// Returns the kind and name to record when it becomes known.
    pub fn charted(&self) -> ChartedPlanet {
        ChartedPlanet {
            kind: self
                .layout
                .map_or_else(|| self.kind.id.clone(), placement::charted_kind),
            name: self.name.clone(),
        }
    }

    /// Returns its name for display.
    pub fn title(&self) -> Text {
        Text::verbatim(&self.name)
    }

    /// Returns its description.
    pub fn blurb(&self) -> Text {
        let usual = || Text::phrase(self.kind.blurb.clone());
        self.layout.map_or_else(usual, Definition::blurb)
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
