use campaign::common::motion::{LEAGUE, UNIT};
use campaign::worldgen::{Chunk, Planet, Sky};
use godot::prelude::*;

use crate::boundary;
use crate::sources::shipped_content;

/// Generates the endless sky. Each chunk depends only on the world's seed and its own coordinates.
#[derive(GodotClass)]
#[class(no_init, tool)]
struct WorldGen;

#[godot_api]
impl WorldGen {
    /// The side of a chunk, in the units of [member GameState.fleet_position].
    #[constant]
    const CHUNK_SIZE: i64 = LEAGUE / UNIT;

    /// Returns the chunk's planet as `{planet_id, name, position, radius, capture_points, kind,
    /// danger, yield_percent, garrison}`, or `{}` if the chunk is empty. Only `planet_id` is
    /// unique.
    #[func]
    fn planet_data_at_chunk(world_seed: i64, x: i64, y: i64) -> VarDictionary {
        planet_data(Sky::new(&shipped_content(), world_seed).planet(Chunk { x, y }))
    }
}

/// Converts a planet to the dictionary that scripts see. No planet gives an empty one.
pub fn planet_data(planet: Option<Planet>) -> VarDictionary {
    let Some(planet) = planet else {
        return VarDictionary::new();
    };
    boundary::dictionary([
        ("planet_id", planet.id().0.to_variant()),
        ("name", planet.name.to_variant()),
        ("position", boundary::vector(planet.position).to_variant()),
        ("radius", (planet.radius / UNIT).to_variant()),
        ("capture_points", planet.capture_points.to_variant()),
        ("kind", planet.kind.id.as_str().to_variant()),
        ("danger", planet.danger.to_variant()),
        (
            "yield_percent",
            (planet.yield_percent() as i64).to_variant(),
        ),
        ("garrison", planet.garrison().to_variant()),
    ])
}
