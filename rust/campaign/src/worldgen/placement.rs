//! Where in the sky each hand-laid world is.
//!
//! One takes the place of a planet that the seed gives, so there is still a planet there when its
//! mod is switched off. It never takes the first planet, or one that is already charted.

use std::sync::OnceLock;

use super::{Chunk, Sky};
use crate::common::streams::Stream;
use crate::content::{PlanetKindId, WorldDef};

/// After this many misses, the search takes in the next ring of danger too.
const TRIES_PER_RING: i64 = 300;
const MOST_RINGS: i64 = 12;

/// The chunk of each of the content's worlds, once that has been worked out.
pub(crate) type Placements = OnceLock<Vec<Option<Chunk>>>;

impl<'a> Sky<'a, '_> {
    /// Lists each hand-laid world with its chunk.
    pub fn laid_worlds(self) -> Vec<(Chunk, &'a WorldDef)> {
        let worlds = &self.content.worlds;
        if worlds.is_empty() {
            return Vec::new();
        }
        let fresh = Placements::default();
        let chunks = self
            .placements
            .unwrap_or(&fresh)
            .get_or_init(|| self.place_worlds());
        let placed = chunks.iter().zip(worlds);
        Vec::from_iter(placed.filter_map(|(&chunk, world)| Some((chunk?, world))))
    }

    fn place_worlds(self) -> Vec<Option<Chunk>> {
        let mut placed: Vec<Option<Chunk>> = Vec::new();
        for world in &self.content.worlds {
            let is_free = |&chunk: &Chunk| {
                chunk != Chunk::START
                    && !placed.contains(&Some(chunk))
                    && self.planet_dice(chunk).is_some()
                    && !self.charted.contains_key(&chunk.planet_id())
            };
            let chunk = self
                .charted_chunk(world)
                .or_else(|| self.candidates(world).find(is_free));
            placed.push(chunk);
        }
        placed
    }

    /// Returns the hand-laid world in `chunk`, if there is one.
    pub(super) fn laid_world_in(self, chunk: Chunk) -> Option<&'a WorldDef> {
        let mut placed = self.laid_worlds().into_iter();
        placed.find_map(|(place, world)| (place == chunk).then_some(world))
    }

    fn charted_chunk(self, world: &WorldDef) -> Option<Chunk> {
        let kind = charted_kind(world);
        let (id, _) = self.charted.iter().find(|(_, known)| known.kind == kind)?;
        id.chunk()
    }

    /// Lists chunks of the world's danger in a seeded order, and then ever farther ones.
    fn candidates(self, world: &WorldDef) -> impl Iterator<Item = Chunk> {
        let letters = world.id.as_str().bytes();
        let key = letters.fold(0_i64, |key, letter| {
            key.wrapping_mul(31).wrapping_add(letter.into())
        });
        let (seed, least) = (self.seed(), i64::from(world.danger));
        (0..TRIES_PER_RING * MOST_RINGS).filter_map(move |attempt| {
            let most = least + attempt / TRIES_PER_RING;
            let reach = Chunk::reach_of_danger(most);
            let number = Stream::Placement.number_at(seed, [key, attempt]);
            let [x, y] = [number as u32, (number >> 32) as u32]
                .map(|half| i64::from(half) % (2 * reach + 1) - reach);
            Some(Chunk { x, y }).filter(|chunk| (least..=most).contains(&chunk.danger().into()))
        })
    }
}

/// Returns what a hand-laid world is charted as, in place of a kind of planet. That keeps it where
/// the company found it, however its mod is edited.
pub(super) fn charted_kind(world: &WorldDef) -> PlanetKindId {
    format!("world/{}", world.id).into()
}
