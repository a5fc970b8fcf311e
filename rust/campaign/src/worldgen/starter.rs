//! A first layout for a designer to work on.

use super::terrain::{Terrain, flaws};
use super::{Chunk, Planet, Sky};
use crate::common::streams::Stream;
use crate::content::{Content, PlanetKindId, WorldDef};

/// As many sites as a generated world may have.
const SITES: (usize, usize) = (1, 7);
const TRIES: i64 = 20;

/// Copies a generated world that has no flaw. It is on the first kind of planet if there is no
/// `planet`, and is `None` if the content has no planets or no keep.
pub fn starter_world(
    content: &Content,
    planet: &PlanetKindId,
    sites: usize,
    seed: i64,
) -> Option<WorldDef> {
    let kinds = &content.planet_kinds;
    let kind = kinds
        .iter()
        .find(|kind| kind.id == *planet)
        .or(kinds.first())?;
    let planet = Planet {
        kind,
        ..Sky::new(content, seed).planet(Chunk::START)?
    };
    let (keeps, mut others): (Vec<_>, Vec<_>) = content.sites.iter().partition(|site| site.is_keep);
    let mut dice = Stream::Sites.dice(seed);
    others.sort_by_cached_key(|_| dice.roll(1000));
    others.truncate(sites.clamp(SITES.0, SITES.1) - 1);
    others.push(keeps.first()?);
    let mut copies = (0..TRIES).map(|attempt| {
        let seed = Stream::Placement.number_at(seed, [attempt, 0]) as i64;
        let mut world = WorldDef::empty_on(kind);
        world.copy_from(&Terrain::generate(seed, &planet, others.len()), &others);
        world
    });
    copies.find(|world| flaws(content, world).is_empty())
}
